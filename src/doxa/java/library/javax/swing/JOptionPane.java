package javax.swing;

import doxa.lang.Model;
import doxa.lang.Threads;
import doxa.window.Lacking;
import doxa.window.Unknown;
import java.awt.Component;

/** A message does nothing. A question can be given any answer, or none, after any time. */
public class JOptionPane extends JComponent {
  public static final int DEFAULT_OPTION = -1;
  public static final int YES_NO_OPTION = 0;
  public static final int YES_NO_CANCEL_OPTION = 1;
  public static final int OK_CANCEL_OPTION = 2;
  public static final int YES_OPTION = 0;
  public static final int NO_OPTION = 1;
  public static final int CANCEL_OPTION = 2;
  public static final int OK_OPTION = 0;
  public static final int CLOSED_OPTION = -1;
  public static final int ERROR_MESSAGE = 0;
  public static final int INFORMATION_MESSAGE = 1;
  public static final int WARNING_MESSAGE = 2;
  public static final int QUESTION_MESSAGE = 3;
  public static final int PLAIN_MESSAGE = -1;

  private JOptionPane() {}

  public static native void showMessageDialog();

  /** The index of the answer, or CLOSED_OPTION. */
  private static int ask(Object message, Object... answers) {
    if (!(message instanceof Unknown)
        && (message instanceof Component || message instanceof Object[])) {
      throw Model.unsupported("a question with controls of its own");
    }
    Threads.pause();
    int answer = Model.choose(answers.length + 1) - 1;
    if (Model.isRecorded()) {
      String question = "'" + doxa.lang.Hashing.textToShow(message) + "'";
      Model.note(
          answer == CLOSED_OPTION
              ? "a person dismisses " + question
              : "a person answers '" + doxa.lang.Hashing.textToShow(answers[answer]) + "' to "
                  + question);
    }
    return answer;
  }

  public static int showConfirmDialog(Component parent, Object message) {
    return showConfirmDialog(parent, message, null, YES_NO_CANCEL_OPTION);
  }

  public static int showConfirmDialog(Component parent, Object message, String title, int options) {
    return switch (options) {
      case YES_NO_OPTION -> ask(message, "Yes", "No");
      case YES_NO_CANCEL_OPTION -> ask(message, "Yes", "No", "Cancel");
      case OK_CANCEL_OPTION -> {
        int answer = ask(message, "OK", "Cancel");
        yield answer == 1 ? CANCEL_OPTION : answer;
      }
      default -> ask(message, "OK");
    };
  }

  public static int showConfirmDialog(
      Component parent, Object message, String title, int options, int kind) {
    return showConfirmDialog(parent, message, title, options);
  }

  public static int showConfirmDialog(
      Component parent, Object message, String title, int options, int kind, Icon icon) {
    return showConfirmDialog(parent, message, title, options);
  }

  public static int showOptionDialog(
      Component parent,
      Object message,
      String title,
      int options,
      int kind,
      Icon icon,
      Object[] answers,
      Object first) {
    return answers == null
        ? showConfirmDialog(parent, message, title, options)
        : ask(message, answers);
  }

  public static String showInputDialog(Object message) {
    return Lacking.text("text that a person types");
  }

  public static String showInputDialog(Object parentOrMessage, Object messageOrFirst) {
    return showInputDialog(null);
  }

  public static String showInputDialog(Component parent, Object message, Object first) {
    return showInputDialog(null);
  }

  public static String showInputDialog(Component parent, Object message, String title, int kind) {
    return showInputDialog(null);
  }

  public static Object showInputDialog(
      Component parent,
      Object message,
      String title,
      int kind,
      Icon icon,
      Object[] answers,
      Object first) {
    if (answers == null) {
      return showInputDialog(null);
    }
    int answer = ask(message, answers);
    return answer == CLOSED_OPTION ? null : answers[answer];
  }
}
