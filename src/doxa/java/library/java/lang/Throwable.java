package java.lang;

import doxa.lang.Arrays;
import doxa.lang.Model;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Serializable;
import java.util.Objects;

public class Throwable implements Serializable {
  private final String message;
  /** This very object, until a cause is given. */
  private Throwable cause = this;
  private Throwable[] suppressed;

  public Throwable() {
    message = null;
  }

  public Throwable(String message) {
    this.message = message;
  }

  public Throwable(String message, Throwable cause) {
    this.message = message;
    this.cause = cause;
  }

  public Throwable(Throwable cause) {
    this(cause == null ? null : cause.toString(), cause);
  }

  public String getMessage() {
    return message;
  }

  public String getLocalizedMessage() {
    return getMessage();
  }

  public Throwable getCause() {
    return cause == this ? null : cause;
  }

  public Throwable initCause(Throwable given) {
    if (cause != this) {
      throw new IllegalStateException(
          "Can't overwrite cause with " + Objects.toString(given, "a null"), this);
    }
    if (given == this) {
      throw new IllegalArgumentException("Self-causation not permitted", this);
    }
    cause = given;
    return this;
  }

  public final void addSuppressed(Throwable other) {
    if (other == this) {
      throw new IllegalArgumentException("Self-suppression not permitted", other);
    }
    Objects.requireNonNull(other, "Cannot suppress a null exception.");
    Throwable[] before = getSuppressed();
    suppressed = (Throwable[]) Arrays.resized(before, before.length + 1);
    suppressed[before.length] = other;
  }

  public final Throwable[] getSuppressed() {
    return suppressed == null ? new Throwable[0] : suppressed.clone();
  }

  public Throwable fillInStackTrace() {
    return this;
  }

  public void printStackTrace() {
    if (Model.isRecorded()) {
      Model.note("prints the stack trace of " + summary$());
    }
  }

  public void printStackTrace(PrintStream stream) {
    printStackTrace();
  }

  public void printStackTrace(PrintWriter writer) {
    writer.println(toString() + Model.opaque("\n<stack trace>"));
  }

  /** For doxa's own classes: as toString(), but it runs none of the users' code. */
  public final String summary$() {
    return message == null ? getClass().getName() : getClass().getName() + ": " + message;
  }

  public String toString() {
    String text = getLocalizedMessage();
    return text == null ? getClass().getName() : getClass().getName() + ": " + text;
  }
}
