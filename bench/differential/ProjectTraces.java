// Runs one project as Jason's own launcher does, and tells what its agents do, in order.
//
// usage: ProjectTraces PROJECT RECORD LINES SECONDS PACE
//
// The project is not changed: each agent gets one more architecture, next to the infrastructure's.
// A cycle or an action starts late with the probability PACE. The file RECORD gets a trace in the
// form that bench/admits.cpp reads, which ends after LINES lines, SECONDS seconds or a long
// silence. Its lines that start with "note" are Jason's warnings.

import jason.architecture.AgArch;
import jason.asSemantics.*;
import jason.asSyntax.*;
import jason.infra.local.RunLocalMAS;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import java.util.logging.*;

public class ProjectTraces extends RunLocalMAS {
  static final int QUIET_SECONDS = 3;
  /** Held from an observation's place in the record until its effect, so that the orders agree. */
  static final ReentrantLock ORDER = new ReentrantLock(true);
  static final List<Entry> RECORD = new CopyOnWriteArrayList<>();
  static final List<String> NOTES = new CopyOnWriteArrayList<>();
  static final Map<String, Probe> PROBES = new ConcurrentHashMap<>();
  static final Semaphore WRITTEN = new Semaphore(0);
  static double pace;

  /** A cycle takes its place when it senses, and can tell only later which plan it has chosen. */
  static class Entry {
    final List<String> lines = new CopyOnWriteArrayList<>();
    volatile boolean isOpen;
  }

  public static void main(String[] words) throws jason.JasonException {
    int most = Integer.parseInt(words[2]);
    pace = Double.parseDouble(words[4]);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> finish(Path.of(words[1]), most)));
    ProjectTraces launcher = new ProjectTraces();
    launcher.init(new String[] {words[0], "--no-net"});
    project.getAgents().forEach(agent -> agent.addArchClass(Probe.class.getName()));
    launcher.create();
    launcher.slowActions();
    launcher.start();
    try {
      long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.parseLong(words[3]));
      int count = 0;
      while (count < most && System.nanoTime() < end
          && WRITTEN.tryAcquire(QUIET_SECONDS, TimeUnit.SECONDS)) {
        count++;
      }
    } catch (InterruptedException early) {
      // The trace is only shorter.
    }
    System.exit(0);
  }

  /** Now and then it is 25 times as long. */
  static void pause(int nanoseconds) {
    var random = ThreadLocalRandom.current();
    if (random.nextDouble() < pace) {
      LockSupport.parkNanos(random.nextInt(nanoseconds * (random.nextInt(16) == 0 ? 25 : 1)));
    }
  }

  /** Gives the environment a pool of the same size, whose threads pause before an action. */
  void slowActions() {
    try {
      var field = Traces.hidden(jason.environment.Environment.class, "executor");
      if (pace > 0 && env != null
          && field.get(env.getUserEnvironment()) instanceof ThreadPoolExecutor pool) {
        int size = pool.getCorePoolSize();
        field.set(env.getUserEnvironment(),
            new ThreadPoolExecutor(size, size, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>()) {
              @Override
              protected void beforeExecute(Thread thread, Runnable task) {
                pause(30_000_000);
              }
            });
      }
    } catch (ReflectiveOperationException problem) {
      throw new IllegalStateException(problem);
    }
  }

  @Override
  public synchronized void setupLogger(String ignored) {
    LogManager.getLogManager().reset();
    Logger.getLogger("").addHandler(new Traces.Listener() {
      @Override
      public void publish(LogRecord entry) {
        Probe speaker = PROBES.get(lastPart(entry.getLoggerName()));
        if (speaker != null && Traces.PRINTERS.contains(lastPart(entry.getSourceClassName()))) {
          speaker.note(entry.getMessage());
        } else if (entry.getLevel().intValue() >= Level.WARNING.intValue()) {
          NOTES.add("note " + Traces.escaped("[" + lastPart(entry.getLoggerName()) + "] "
              + entry.getMessage() + (entry.getThrown() == null ? "" : " " + entry.getThrown())));
        }
      }
    });
  }

  static void finish(Path file, int most) {
    List<String> lines = new ArrayList<>(RECORD.stream().takeWhile(entry -> !entry.isOpen)
        .flatMap(entry -> entry.lines.stream()).limit(most).toList());
    lines.addAll(NOTES);
    lines.add("end cut");
    try {
      Files.write(file, lines);
    } catch (java.io.IOException problem) {
      problem.printStackTrace();
    }
    Runtime.getRuntime().halt(0);
  }

  @SuppressWarnings("serial")
  public static class Probe extends AgArch {
    Set<String> beliefs;
    Option chosen;
    Entry sensing;

    @Override
    public void init() {
      PROBES.put(getAgName(), this);
    }

    @Override
    public void reasoningCycleStarting() {
      pause(2_000_000);
      beliefs = beliefs == null ? believed() : beliefs;
      ORDER.lock();
      sensing = new Entry();
      sensing.isOpen = true;
      RECORD.add(sensing);
      super.reasoningCycleStarting();
    }

    @Override
    public void checkMail() {
      super.checkMail();
      Runnable sensed = () -> {
        noteBeliefs(sensing);
        release();
      };
      if (getTS().getC().hasMsg()) {
        // Reading it may change a belief. This task runs right after that, before any deed.
        getTS().runAtBeginOfNextCycle(sensed::run);
      } else {
        sensed.run();
      }
    }

    @Override
    public void reasoningCycleFinished() {
      ORDER.lock();
      endSensing();
      Entry changes = new Entry();
      noteBeliefs(changes);
      if (!changes.lines.isEmpty()) {
        RECORD.add(changes);
      }
      release();
      super.reasoningCycleFinished();
    }

    @Override
    public void act(ActionExec action) {
      ORDER.lock();
      try {
        note("> does " + text(action.getActionTerm()));
        super.act(action);
      } finally {
        ORDER.unlock();
      }
    }

    @Override
    public void sendMsg(Message message) throws Exception {
      ORDER.lock();
      try {
        super.sendMsg(message);
        Object content = message.getPropCont();
        note("> sends " + message.getReceiver() + " " + message.getIlForce() + " "
            + (content instanceof Term term ? text(term) : content));
      } finally {
        ORDER.unlock();
      }
    }

    static void release() {
      while (ORDER.isHeldByCurrentThread()) {
        ORDER.unlock();
      }
    }

    void note(String text) {
      ORDER.lock();
      endSensing();
      Entry entry = new Entry();
      write(entry, text);
      RECORD.add(entry);
      ORDER.unlock();
    }

    void write(Entry entry, String text) {
      entry.lines.add("line " + Traces.escaped("[" + getAgName() + "] " + text));
      WRITTEN.release();
    }

    void endSensing() {
      if (sensing == null) {
        return;
      }
      Option option = getTS().getC().getSelectedOption();
      if (option != null && option != chosen) {
        chosen = option;
        SourceInfo place = option.getPlan().getTrigger().getSrcInfo();
        boolean isOwn = place != null && place.getSrcFile() != null
            && !place.getSrcFile().contains("kqmlPlans");
        write(sensing, "> takes a plan" + (isOwn ? " on line " + place.getSrcLine() : ""));
      }
      sensing.isOpen = false;
      if (sensing.lines.isEmpty()) {
        RECORD.remove(sensing);
      }
      sensing = null;
    }

    /** Without the names of variables. Jason leaves the sign of a parsed -1 as an expression. */
    static String text(Term term) {
      Map<VarTerm, Integer> variables = new HashMap<>();
      term.countVars(variables);
      Unifier blanks = new Unifier();
      variables.keySet().forEach(each -> blanks.unifies(each, new Atom("_")));
      return term.capply(blanks).toString();
    }

    Set<String> believed() {
      Set<String> all = new TreeSet<>();
      for (Literal belief : getTS().getAg().getBB()) {
        if (!belief.isRule() && !belief.getNS().getFunctor().equals("kqml")) {
          all.add(text(belief).replaceFirst("\\[source\\(self\\)]$", ""));
        }
      }
      return all;
    }

    void noteBeliefs(Entry entry) {
      Set<String> before = beliefs;
      beliefs = believed();
      StringBuilder changes = new StringBuilder();
      before.stream().filter(each -> !beliefs.contains(each))
          .forEach(each -> changes.append(" -" + each));
      beliefs.stream().filter(each -> !before.contains(each))
          .forEach(each -> changes.append(" +" + each));
      if (!changes.isEmpty()) {
        write(entry, "> believes" + changes);
      }
    }
  }
}
