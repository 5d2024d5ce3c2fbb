package javax.swing;

import doxa.window.EventThread;
import doxa.window.Inert;
import java.awt.event.MouseEvent;

@Inert
public class SwingUtilities implements SwingConstants {
  private SwingUtilities() {}

  public static void invokeLater(Runnable work) {
    EventThread.post(work);
  }

  public static void invokeAndWait(Runnable work) {
    EventThread.postAndWait(work);
  }

  public static boolean isEventDispatchThread() {
    return EventThread.isCurrent();
  }

  public static boolean isLeftMouseButton(MouseEvent event) {
    return event.held$() == MouseEvent.BUTTON1;
  }

  public static boolean isMiddleMouseButton(MouseEvent event) {
    return event.held$() == MouseEvent.BUTTON2;
  }

  public static boolean isRightMouseButton(MouseEvent event) {
    return event.held$() == MouseEvent.BUTTON3;
  }
}
