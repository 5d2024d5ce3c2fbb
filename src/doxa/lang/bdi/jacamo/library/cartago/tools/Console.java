package cartago.tools;

import cartago.Artifact;
import cartago.OPERATION;
import doxa.cartago.Values;

public class Console extends Artifact {
  private static String joined(Object[] items) {
    String text = "";
    for (Object each : items) {
      text += Values.text(each);
    }
    return text;
  }

  @OPERATION
  void print(Object... items) {
    System.out.print(joined(items));
  }

  @OPERATION
  void println(Object... items) {
    System.out.println(joined(items));
  }

  @OPERATION
  void printWithAgName(Object... items) {
    print("[" + getOpUserName() + "] ", joined(items));
  }

  @OPERATION
  void printlnWithAgName(Object... items) {
    println("[" + getOpUserName() + "] ", joined(items));
  }
}
