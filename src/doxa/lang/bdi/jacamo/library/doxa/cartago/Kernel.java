package doxa.cartago;

import cartago.AgentId;
import cartago.ArtifactId;
import cartago.CartagoException;
import cartago.OperationException;
import cartago.OperationFailedException;
import cartago.Tuple;
import doxa.jason.Platform;
import doxa.lang.Model;
import doxa.lang.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * What runs an artifact. A step of an operation goes on until it has told somebody something, and
 * then as far as it can without telling more, since nobody can see inside while it has the lock.
 */
public final class Kernel {
  public final ArtifactId id;
  public final Workspace workspace;
  public final PropertyTable properties = new PropertyTable();
  final Reflected artifact;
  final Monitor monitor = new Monitor();

  /** The one that has the lock. */
  Operation current;

  /** Pairs of an outport's name and an ArtifactId. */
  private List<Object> links;

  /** The thread of an external session, with how often it has begun one. */
  private Thread guest;

  boolean isDisposed;
  private int visits;
  private boolean hasSpoken;
  private boolean isStarting;

  Kernel(Workspace workspace, Reflected artifact, ArtifactId id) {
    this.workspace = workspace;
    this.artifact = artifact;
    this.id = id;
    artifact.kernel$ = this;
  }

  /** Whether init() has gone well. */
  boolean start(Object[] arguments) {
    monitor.enter(monitor.approach());
    isStarting = true;
    try {
      if (!artifact.init$(arguments) && arguments.length > 0) {
        throw new Reflected.Mismatch();
      }
      commit();
      return true;
    } catch (Reflected.Mismatch unfit) {
      String text = "no init of " + id.getArtifactType() + " takes " + Values.typesOf(arguments);
      Model.warn(Platform.EXCEPTION, text, null);
    } catch (Exception | AssertionError thrown) {
      Model.warn(Platform.EXCEPTION, "the artifact " + id + " starts with " + thrown, thrown);
    } finally {
      isStarting = false;
      unlock();
    }
    return false;
  }

  /** The key of the operation that takes so many arguments, or null. */
  String keyOf(String name, int arguments, boolean isVariadic) {
    String key = name + "/" + (isVariadic ? "_" : String.valueOf(arguments));
    return artifact.parameters$(key) < 0 ? null : key;
  }

  /** Others may move between two things that they can see. Tells whether they have had a turn. */
  boolean beforeSpeaking() {
    if (!hasSpoken) {
      return false;
    }
    hasSpoken = false;
    Threads.pause();
    return true;
  }

  /** It makes no difference when beliefs come that no program reads. */
  void afterSpeaking() {
    hasSpoken = !(artifact instanceof Delegate) || Node.arePlacesWatched;
  }

  void unlock() {
    hasSpoken = false;
    current = null;
    monitor.leave();
  }

  /** Wakes the guards and lets go. */
  void finish() {
    wakeGuards();
    unlock();
  }

  /** Whoever has just been told something can ask for an operation before they wake. */
  private void wakeGuards() {
    if (monitor.hasWaiters()) {
      beforeSpeaking();
    }
    monitor.signalAll();
  }

  /** Does the work of an operation on the caller's thread. */
  void runAlone(Runnable work) {
    monitor.enter(monitor.approach());
    work.run();
    commit();
    unlock();
  }

  public void commit() {
    if (properties.hasChanges()) {
      publish(null, null);
    }
  }

  /** With a target, the other observers miss the changes too. */
  public void publish(AgentId target, Tuple signal) {
    if (!observers(target).isEmpty()) {
      beforeSpeaking();
    }
    PropertyTable.Changes changes = properties.commit();
    for (Focus each : observers(target)) {
      each.tell(signal, changes);
      afterSpeaking();
    }
    if (Model.isRecorded() && !isStarting && !(artifact instanceof Delegate)) {
      Model.note(signal == null ? "commits " + id : "signals " + signal.getLabel() + " on " + id);
    }
    wakeGuards();
  }

  List<Focus> observers(AgentId only) {
    List<Focus> found = new ArrayList<Focus>();
    for (Session each : Node.sessions) {
      Focus focus = each.focusOn(this);
      if (focus != null && focus.isObserving && (only == null || each.is(only))) {
        found.add(focus);
      }
    }
    return found;
  }

  private Operation operation() {
    if (current == null && isStarting) {
      throw new NullPointerException("there is no current operation in init");
    }
    if (current == null) {
      throw Model.unsupported("using the current operation of an artifact outside an operation");
    }
    return current;
  }

  public AgentId agent() {
    return operation().agent;
  }

  public void fail(String message, Tuple reason) {
    operation().setFailed(message, reason);
    throw new OperationFailedException();
  }

  public void awaitGuard(String name, Object[] arguments) {
    operation();
    commit();
    awaitTruth(() -> holds(name, arguments));
  }

  private boolean holds(String guard, Object[] arguments) {
    try {
      return artifact.guard$(guard + "/" + arguments.length, arguments);
    } catch (Exception thrown) {
      throw new IllegalArgumentException("Exception in await " + guard, thrown);
    }
  }

  void awaitTruth(BooleanSupplier guard) {
    Operation own = current;
    current = null;
    try {
      if (!guard.getAsBoolean()) {
        hasSpoken = false;
        monitor.await(guard);
      }
    } finally {
      current = own;
    }
  }

  /** Commits, and does something without the lock. */
  public void outside(Runnable errand) {
    Operation own = operation();
    commit();
    unlock();
    Monitor.Turn turn = monitor.approach();
    try {
      errand.run();
    } finally {
      monitor.enter(turn);
      current = own;
    }
  }

  /** The artifact that has its name now, or null. */
  Kernel present() {
    return isDisposed ? workspace.find(id.getName()) : this;
  }

  public boolean isPresent() {
    return present() != null;
  }

  public Operation startInternal(String name, Object[] arguments) {
    if (!isPresent()) {
      throw new IllegalArgumentException("Error in executing internal op.");
    }
    Operation operation = new Operation(name, arguments, null, null);
    operation.submit(this, id + " " + name);
    return operation;
  }

  void link(String port, ArtifactId target) throws CartagoException {
    if (!artifact.hasPort$(port)) {
      throw new CartagoException("Invalid out port: " + port);
    }
    links = links == null ? new ArrayList<Object>() : links;
    links.add(port);
    links.add(target);
  }

  public List<ArtifactId> linkedTo(String port) {
    List<ArtifactId> targets = new ArrayList<ArtifactId>();
    for (int i = 0; links != null && i < links.size(); i += 2) {
      if (links.get(i).equals(port)) {
        targets.add((ArtifactId) links.get(i + 1));
      }
    }
    return targets;
  }

  private static final class Link implements Operation.Caller {
    private boolean isOver;
    private boolean hasFailed;

    boolean awaitSuccess() {
      Threads.await(() -> isOver);
      return !hasFailed;
    }

    @Override
    public void succeed(Object[] arguments) {
      isOver = true;
    }

    @Override
    public void fail(String message, Tuple reason) {
      isOver = true;
      hasFailed = true;
    }
  }

  /** The targets are sought by name in this artifact's own workspace. Tells whether all succeed. */
  public boolean callLinked(List<ArtifactId> targets, String name, Object[] arguments)
      throws OperationException {
    List<Link> calls = new ArrayList<Link>();
    for (ArtifactId each : targets) {
      Kernel target = workspace.find(each.getName());
      if (target == null) {
        throw new OperationException("execLinkedOp failed cartago.ArtifactNotAvailableException");
      }
      Link call = new Link();
      calls.add(call);
      new Operation(name, arguments, agent(), call).submit(target, each + " " + name);
    }
    boolean[] isWell = new boolean[1];
    outside(() -> isWell[0] = calls.stream().allMatch(each -> each.awaitSuccess()));
    return isWell[0];
  }

  /** For a thread of the user's own, which may have the lock already. */
  public void beginVisit() {
    Thread own = Thread.currentThread();
    if (guest != own && (current == null || current.thread != own) && !isStarting) {
      Monitor.Turn turn = monitor.approach();
      Threads.pause();
      monitor.enter(turn);
      guest = own;
    }
    visits += guest == own ? 1 : 0;
  }

  public void endVisit() {
    if (guest == Thread.currentThread() && --visits == 0) {
      guest = null;
      finish();
    } else {
      monitor.signalAll();
    }
  }
}
