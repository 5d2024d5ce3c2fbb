package doxa.cartago;

import cartago.AgentId;
import cartago.OperationFailedException;
import cartago.Tuple;
import doxa.jason.Platform;
import doxa.lang.Model;
import doxa.lang.Threads;
import doxa.lang.Untraced;
import java.util.Arrays;

/** One execution of an operation, on a thread of its own. */
public final class Operation implements Runnable {
  /** An agent, or an artifact that is linked to this one. */
  interface Caller {
    default void begin() {}

    void succeed(Object[] arguments);

    void fail(String message, Tuple reason);
  }

  /** Both are null for an internal operation. */
  final AgentId agent;

  Caller caller;

  /** Null until it has had the lock. */
  Thread thread;

  private final String name;
  private final Object[] arguments;
  private Kernel kernel;
  private Monitor.Turn turn;
  private boolean hasFailed;
  private String message;
  private Tuple reason;

  Operation(String name, Object[] arguments, AgentId agent, Caller caller) {
    this.name = name;
    this.arguments = arguments;
    this.agent = agent;
    this.caller = caller;
  }

  Thread submit(Kernel target, String key) {
    kernel = target;
    turn = target.monitor.approach();
    return Threads.spawn(key, this);
  }

  /** Whether it has had the lock, or never will. */
  @Untraced
  public boolean hasBegun() {
    return turn == null;
  }

  void setFailed(String text, Tuple description) {
    hasFailed = true;
    message = text;
    reason = description;
  }

  @Override
  public void run() {
    Kernel present = kernel.present();
    if (present != kernel) {
      kernel.monitor.withdraw(turn);
      turn = present == null ? null : present.monitor.approach();
    }
    if (present == null) {
      if (caller != null) {
        String text = name + " never returns, since " + kernel.id + " has been disposed of";
        Model.warn(Platform.EXCEPTION, "the operation " + text, null);
      }
      return;
    }
    kernel = present;
    kernel.monitor.enter(turn);
    turn = null;
    thread = Thread.currentThread();
    kernel.current = this;
    perform();
    if (caller != null && hasFailed) {
      beforeAnswering();
      caller.fail(message, reason);
      kernel.afterSpeaking();
    } else if (caller != null) {
      succeedNow();
    }
    kernel.finish();
  }

  private void beforeAnswering() {
    if (kernel.beforeSpeaking() && Model.isRecorded()) {
      Model.note("gives " + agent + " the result of " + name);
    }
  }

  /** Some of CArtAgO's own operations answer before they commit. */
  void succeedNow() {
    beforeAnswering();
    caller.succeed(arguments);
    caller = null;
    kernel.afterSpeaking();
  }

  /** Only failed() undoes changes, and only for a caller. Otherwise the next commit has them. */
  private void perform() {
    String exact = kernel.keyOf(name, arguments.length, false);
    String key = exact != null ? exact : kernel.keyOf(name, 0, true);
    if (key == null) {
      warnOfUnknown(kernel.id + " has no operation " + name + "/" + arguments.length);
      String text = "Unknown operation " + name + " on artifact " + kernel.id;
      text += " (type " + kernel.id.getArtifactType() + ")";
      setFailed(text, new Tuple("unknown_operation", kernel.id, name));
      return;
    }
    int count = kernel.artifact.parameters$(key);
    String signature = name + "/" + count;
    if (arguments.length < count - 1) {
      String text = "the operation " + name + " never returns, since it has too few arguments";
      Model.warn(Platform.EXCEPTION, text, null);
      caller = null;
      return;
    }
    Object[] actual = exact != null ? arguments : gathered(count);
    if (passesGuard(key, actual, signature)) {
      invoke(key, actual, signature);
    }
  }

  private Object[] gathered(int count) {
    Object[] actual = Arrays.copyOf(arguments, count);
    actual[count - 1] = Arrays.copyOfRange(arguments, count - 1, arguments.length);
    return actual;
  }

  private boolean isPermitted(String key, Object[] actual) {
    try {
      return kernel.artifact.permits$(key, actual);
    } catch (RuntimeException thrown) {
      throw thrown;
    } catch (Exception thrown) {
      throw new IllegalStateException(thrown);
    }
  }

  private boolean passesGuard(String key, Object[] actual, String signature) {
    try {
      kernel.awaitTruth(() -> isPermitted(key, actual));
      return true;
    } catch (Reflected.Mismatch unfit) {
      warnOfArguments();
    } catch (RuntimeException thrown) {
      Model.warn(Platform.EXCEPTION, "the guard of " + name + " throws " + thrown, thrown);
    }
    setFailed("Artifact internal error", new Tuple("internal_error", signature));
    return false;
  }

  private void invoke(String key, Object[] actual, String signature) {
    if (caller != null) {
      caller.begin();
    } else if (Model.isRecorded()) {
      Model.note("starts " + name + " on " + kernel.id);
    }
    try {
      try {
        kernel.artifact.operate$(key, actual);
        kernel.commit();
      } catch (OperationFailedException expected) {
        if (Model.isRecorded()) {
          Model.note("lets " + name + " fail: " + message);
        }
      }
      if (hasFailed && caller != null) {
        kernel.properties.rollBack();
      }
    } catch (Reflected.Mismatch unfit) {
      warnOfArguments();
      String text = "Wrong operation arguments: operation " + name + " on artifact " + kernel.id;
      text += " (type: " + kernel.id.getArtifactType() + ")";
      setFailed(text, new Tuple("wrong_op_arguments", kernel.id, signature));
    } catch (Exception | AssertionError thrown) {
      Model.warn(Platform.EXCEPTION, "the operation " + name + " throws " + thrown, thrown);
      setFailed("Generic Error in Op execution", new Tuple("operation_error", signature));
    }
  }

  private void warnOfArguments() {
    String text = "the operation " + name + " of " + kernel.id + " does not take ";
    warnOfUnknown(text + Values.typesOf(arguments));
  }

  private void warnOfUnknown(String text) {
    if (caller != null) {
      caller.begin();
    }
    Model.warn(Platform.UNKNOWN_ACTION, text, null);
  }
}
