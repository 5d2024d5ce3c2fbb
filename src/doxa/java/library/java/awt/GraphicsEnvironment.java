package java.awt;

import doxa.window.Inert;

@Inert
public abstract class GraphicsEnvironment {
  public static boolean isHeadless() {
    return false;
  }
}
