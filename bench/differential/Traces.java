// Runs many projects on Jason's local infrastructure in one JVM, and tells what they print.
//
// A request is one line: the number of runs, a space, and the path of a .mas2j file. A world.env
// beside that file is the environment. The answer has, for each run, lines that start with "line",
// "sent" or "note", then "end complete", "end cut" or "end rejected". It closes with "done open" if
// timing had a say, and otherwise with "done fixed", after a single run.

import jason.asSemantics.*;
import jason.asSyntax.*;
import jason.asSyntax.directives.*;
import jason.environment.Environment;
import jason.infra.local.*;
import jason.mas2j.AgentParameters;
import jason.pl.PlanLibrary;
import jason.runtime.RuntimeServicesFactory;
import jason.util.Config;
import java.io.*;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.*;
import java.util.regex.*;

public class Traces {
  static final int MAX_LINES = 100;
  static final int MAX_BUSY_CYCLES = 1500;
  static final int MAX_SECONDS = 20;
  /** An idle cycle can still raise an event, such as +jag_sleeping. */
  static final int IDLE_CYCLES_AT_REST = 3;
  static final Set<String> PRINTERS =
      Set.of("println", "printf", "puts", "log", "list_plans", "list_rules");

  static volatile Run current;

  public static void main(String[] arguments) throws Exception {
    var out = new PrintStream(new BufferedOutputStream(System.out), false, StandardCharsets.UTF_8);
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    System.setErr(System.out);
    Config.get().put(Config.START_WEB_MI, "false");
    Config.get().fix(); // The defaults that RunLocalMAS starts with.
    LogManager.getLogManager().reset();
    Logger.getLogger("").addHandler(new Listener());

    var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String request; (request = in.readLine()) != null; ) {
      String[] words = request.split(" ", 2);
      boolean isOpen = false;
      for (int i = 0; i < Integer.parseInt(words[0]) && (i == 0 || isOpen); i++) {
        current = new Run(i);
        current.perform(Path.of(words[1])).forEach(out::println);
        isOpen |= current.isOpen;
        if (current.isStuck) { // Nothing else ends a thread that never leaves its cycle.
          out.println("done open last");
          out.flush();
          Runtime.getRuntime().halt(0);
        }
      }
      out.println(isOpen ? "done open" : "done fixed");
      out.flush();
    }
    Runtime.getRuntime().halt(0);
  }

  static Field hidden(Class<?> owner, String name) throws ReflectiveOperationException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  static String escaped(String text) {
    return text.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r");
  }

  /** Agents print through their loggers. */
  static class Listener extends Handler {
    static String lastPart(String name) {
      return name == null ? "" : name.substring(name.lastIndexOf('.') + 1);
    }

    @Override
    public void publish(LogRecord entry) {
      String agent = lastPart(entry.getLoggerName());
      String message = String.valueOf(entry.getMessage());
      if (message.startsWith("*** ERROR in the transition system")) {
        current.note("an exception escaped the cycle of " + agent + ": " + entry.getThrown());
      } else if (PRINTERS.contains(lastPart(entry.getSourceClassName()))) {
        current.print("[" + agent + "] " + message);
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }

  /** One run of a project. Its monitor guards the record and all that tells whether it rests. */
  static class Run extends RunLocalMAS {
    final List<String> record = new ArrayList<>();
    final List<Arch> started = new ArrayList<>();
    final List<LocalAgArch> doomed = new ArrayList<>();
    final CountDownLatch over = new CountDownLatch(1);
    final Timers timers = new Timers(this);
    final int number;
    volatile boolean isOpen;
    volatile boolean hasJitter;
    boolean isStuck;
    int lines;
    int busyCycles;
    /** Timers and actions that have yet to finish. */
    int outstanding;

    Run(int number) {
      this.number = number;
    }

    List<String> perform(Path file) throws Exception {
      // Keys of hash tables hold these counters, so they start as in a fresh JVM.
      ((AtomicInteger) hidden(Intention.class, "idCount").get(null)).set(0);
      ((AtomicInteger) hidden(Message.class, "idCount").get(null)).set(0);
      ((AtomicInteger) hidden(UnnamedVar.class, "varCont").get(null)).set(0);
      ((AtomicInteger) hidden(PlanLibrary.class, "lastPlanLabel").get(null)).set(0);
      hidden(Agent.class, "scheduler").set(null, timers);
      RuntimeServicesFactory.set(new Services(this));
      try {
        load(file);
      } catch (Exception | Error problem) {
        note(problem.toString());
        end("rejected");
        return record;
      }
      isOpen = createdAgents.size() > 1 || env != null;
      hasJitter = isOpen || number > 0;
      isRunning = true;
      synchronized (this) {
        createdAgents.forEach(agent -> launch((Arch) agent));
      }
      if (!over.await(MAX_SECONDS, TimeUnit.SECONDS)) {
        note("no end in " + MAX_SECONDS + " seconds");
        end("cut");
      }
      clearAway();
      return record;
    }

    void load(Path file) throws Exception {
      project = new jason.mas2j.parser.mas2j(new StringReader(Files.readString(file))).mas();
      project.setupDefault();
      project.getSourcePaths().addPath(file.getParent().toString());
      ((Include) DirectiveProcessor.getDirective("include"))
          .setSourcePath(project.getSourcePaths());
      project.fixAgentsSrc();
      Path rules = file.resolveSibling("world.env");
      if (Files.exists(rules)) {
        env = new LocalEnvironment(null, this);
        env.setUserEnvironment(new World(this, Files.readAllLines(rules)));
        env.getUserEnvironment().setEnvironmentInfraTier(env);
      }
      for (AgentParameters each : project.getAgents()) {
        Arch agent = new Arch(this);
        agent.setAgName(each.name);
        agent.setEnvInfraTier(env);
        agent.createArchs(each.getAgArchClasses(), each.agClass.getClassName(), each.getBBClass(),
            each.getSource().toString(), each.getAsSetts(false, false));
        addAg(agent);
        createdAgents.add(agent);
      }
    }

    synchronized void launch(Arch agent) {
      if (over.getCount() > 0) {
        started.add(agent);
        agent.setThread(new Thread(agent));
        agent.startThread();
      }
    }

    void clearAway() throws InterruptedException {
      timers.shutdownNow();
      LocalEnvironment world = env;
      if (world != null) {
        world.stop();
      }
      started.forEach(Arch::wake);
      for (Arch agent : started) {
        agent.getThread().join(5000);
        isStuck |= agent.getThread().isAlive();
      }
    }

    synchronized void add(String kind, String text) {
      if (over.getCount() > 0) {
        record.add(kind + " " + escaped(text));
      }
    }

    void note(String text) {
      add("note", text);
    }

    synchronized void print(String text) {
      add("line", text);
      if (++lines == MAX_LINES) {
        end("cut");
      }
    }

    synchronized void end(String how) {
      add("end", how);
      over.countDown();
    }

    synchronized void endIfAtRest() {
      if (outstanding == 0 && !isRunningFinish.get()
          && doomed.stream().noneMatch(ags::containsValue)
          && started.stream().allMatch(Arch::rests)) {
        end("complete");
      }
    }

    synchronized void expect(int change) {
      isOpen = true;
      outstanding += change;
      endIfAtRest();
    }

    /** Mostly nothing, so that threads also run in bursts. `pace` differs between threads. */
    void jitter(double pace) {
      var random = ThreadLocalRandom.current();
      if (!hasJitter || random.nextDouble() >= pace) {
        return;
      }
      if (random.nextInt(4) == 0) {
        Thread.yield();
      } else {
        LockSupport.parkNanos(random.nextInt(random.nextInt(16) == 0 ? 2_000_000 : 100_000));
      }
    }

    static double somePace() {
      return Math.pow(ThreadLocalRandom.current().nextDouble(0.1, 0.9), 2);
    }

    @Override
    public void finish(int deadline, boolean stopsJvm, int status) {
      expect(1);
      super.finish(deadline, false, status);
      Thread.startVirtualThread(() -> {
        while (isRunningFinish.get()) {
          LockSupport.parkNanos(200_000);
        }
        expect(-1);
      });
    }
  }

  /** Jason's scheduler, but with a count of what is still to come. */
  static class Timers extends ScheduledThreadPoolExecutor {
    final Run run;

    Timers(Run run) {
      super(3, new DiscardPolicy());
      this.run = run;
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
      run.expect(1);
      return super.schedule(() -> {
        try {
          run.jitter(0.3);
          task.run();
        } finally {
          run.expect(-1);
        }
      }, delay, unit);
    }
  }

  static class Services extends LocalRuntimeServices {
    final Run run;

    Services(Run run) {
      super(run);
      this.run = run;
    }

    @Override
    protected LocalAgArch newAgInstance() {
      run.isOpen = true;
      return new Arch(run);
    }

    @Override
    public void startAgent(String name) {
      run.launch((Arch) Objects.requireNonNull(run.getAg(name)));
    }

    @Override
    public boolean killAgent(String name, String killer, int deadline) {
      LocalAgArch victim = run.getAg(name);
      boolean dies = super.killAgent(name, killer, deadline);
      synchronized (run) {
        run.isOpen = true;
        if (dies && victim != null) {
          run.doomed.add(victim);
        }
      }
      return dies;
    }
  }

  /** Jason's agent thread, with jitter, and with naps in place of sleeps of 50 ms and more. */
  @SuppressWarnings("serial")
  static class Arch extends LocalAgArch {
    static class Over extends Error {}

    final Run run;
    final double pace = Run.somePace();
    final Semaphore alarm = new Semaphore(0);
    int idleCycles;
    boolean hasEnded;

    Arch(Run run) {
      this.run = run;
    }

    boolean rests() {
      return hasEnded || idleCycles >= IDLE_CYCLES_AT_REST;
    }

    @Override
    public void run() {
      try {
        super.run();
      } catch (Over over) {
        return;
      } catch (RuntimeException | Error problem) {
        run.note("the thread of " + getAgName() + " died: " + problem);
      }
      synchronized (run) {
        hasEnded = true;
      }
      // Whoever kills an agent takes it off the list only after it has stopped.
      do {
        run.endIfAtRest();
        LockSupport.parkNanos(1_000_000);
        Thread.interrupted();
      } while (run.over.getCount() > 0);
    }

    @Override
    protected void reasoningCycle() {
      if (run.over.getCount() == 0) {
        throw new Over();
      }
      run.jitter(pace);
      noteWork();
      // The order of these hash tables depends on counters that the whole JVM shares.
      Circumstance c = getTS().getC();
      if (Math.max(c.getPendingIntentions().size(), c.getPendingEvents().size()) > 1) {
        run.isOpen = true;
      }
      super.reasoningCycle();
      noteWork();
      synchronized (run) {
        if (idleCycles++ == 0 && ++run.busyCycles >= MAX_BUSY_CYCLES) {
          run.end("cut");
        }
        run.endIfAtRest();
      }
    }

    void noteWork() {
      if (!getTS().canSleep()) {
        synchronized (run) {
          idleCycles = 0;
        }
      }
    }

    @Override
    protected void deliberate() {
      noteWork();
      run.jitter(pace / 4);
      super.deliberate();
    }

    @Override
    protected void act() {
      noteWork();
      run.jitter(pace / 4);
      super.act();
    }

    @Override
    public void checkMail() {
      run.jitter(pace / 4);
      super.checkMail();
    }

    @Override
    public void sendMsg(Message message) throws jason.ReceiverNotFoundException {
      run.jitter(pace);
      super.sendMsg(message);
    }

    @Override
    public void receiveMsg(Message message) {
      synchronized (run) {
        if (!message.getSender().equals(getAgName()) && !message.getSender().equals("df")) {
          run.add("sent", message.getSender() + " " + getAgName());
        }
        super.receiveMsg(message);
      }
    }

    @Override
    public void sleep() {
      try {
        if (run.isOpen && run.over.getCount() > 0) {
          alarm.tryAcquire(idleCycles < IDLE_CYCLES_AT_REST ? 200 : 4000, TimeUnit.MICROSECONDS);
          alarm.drainPermits();
        }
      } catch (InterruptedException stopped) {
        // The loop of cycles sees that the agent no longer runs.
      }
    }

    @Override
    public void wake() {
      synchronized (run) {
        idleCycles = 0;
      }
      alarm.release();
    }

    /** A new agent inherits these by name, and Jason's class loader cannot see this class. */
    @Override
    public List<String> getAgArchClassesChain() {
      return List.of(LocalAgArch.class.getName());
    }
  }

  /** Runs the part of the .env language that the generators write: no spaces inside terms. */
  static class World extends Environment {
    static final Pattern ACTION = Pattern.compile("action (\\S+) by A(?: if (.*?))? do (.*);");

    record Clause(Literal head, List<String> tests, List<String> effects) {}

    final Run run;
    final double pace = Run.somePace();
    final List<Literal> facts = new ArrayList<>();
    final List<Literal> visible = new ArrayList<>();
    final List<Clause> clauses = new ArrayList<>();
    final Map<String, Literal> parsed = new HashMap<>();

    World(Run run, List<String> lines) {
      this.run = run;
      for (String line : lines) {
        Matcher action = ACTION.matcher(line);
        String[] words = line.replace(";", "").split(" ");
        if (action.matches()) {
          clauses.add(new Clause(literal(action.group(1)), items(action.group(2)),
              items(action.group(3))));
        } else if (words[0].equals("facts")) {
          Arrays.stream(words).skip(1).map(this::literal).distinct().forEach(facts::add);
        } else if (words[0].equals("percept") && words.length == 2) {
          visible.add(literal(words[1]));
        } else if (!line.isBlank() && !line.equals("percept P to A if sees(A,P);")) {
          throw new IllegalArgumentException("the driver cannot read: " + line);
        }
      }
      facts.forEach(fact -> show(fact, true));
    }

    static List<String> items(String text) {
      return text == null ? List.of() : List.of(text.split(", "));
    }

    Literal literal(String text) {
      try {
        if (!parsed.containsKey(text)) {
          parsed.put(text, ASSyntax.parseLiteral(text));
        }
        return parsed.get(text);
      } catch (jason.asSyntax.parser.ParseException problem) {
        throw new IllegalArgumentException(text, problem);
      }
    }

    void show(Literal fact, boolean holds) {
      if (fact.getFunctor().equals("sees")) {
        String agent = fact.getTerm(0).toString();
        Literal percept = literal(fact.getTerm(1).toString());
        if (holds) {
          addPercept(agent, percept);
        } else {
          removePercept(agent, percept);
        }
      } else if (visible.stream().anyMatch(shape -> new Unifier().unifies(shape, fact))) {
        if (holds) {
          addPercept(fact);
        } else {
          removePercept(fact);
        }
      }
    }

    @Override
    public synchronized Collection<Literal> getPercepts(String agent) {
      return super.getPercepts(agent);
    }

    @Override
    public void scheduleAction(String agent, Structure action, Object data) {
      run.expect(1);
      super.scheduleAction(agent, action, data);
    }

    {
      executor = new ThreadPoolExecutor(4, 4, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(),
          new ThreadPoolExecutor.DiscardPolicy()) {
        @Override
        protected void afterExecute(Runnable task, Throwable problem) {
          informAgsEnvironmentChanged();
          run.expect(-1);
        }
      };
    }

    @Override
    public boolean executeAction(String agent, Structure action) {
      run.jitter(pace);
      boolean succeeds = apply(agent, action);
      run.jitter(pace);
      return succeeds;
    }

    /** Tests are ground once the head is bound. */
    synchronized boolean apply(String agent, Structure action) {
      for (Clause clause : clauses) {
        Unifier values = new Unifier();
        values.unifies(new VarTerm("A"), new Atom(agent));
        if (values.unifies(clause.head, action)
            && clause.tests.stream().allMatch(test -> holds(test, values))) {
          return clause.effects.stream().allMatch(effect -> bringAbout(effect, values));
        }
      }
      return false;
    }

    boolean holds(String test, Unifier values) {
      return test.startsWith("~") ? !holds(test.substring(1), values)
                                  : !matching(test, values).isEmpty();
    }

    List<Literal> matching(String pattern, Unifier values) {
      return facts.stream().filter(fact -> values.clone().unifies(literal(pattern), fact)).toList();
    }

    boolean bringAbout(String effect, Unifier values) {
      if (effect.startsWith("-")) {
        for (Literal fact : matching(effect.substring(1), values)) {
          facts.remove(fact);
          show(fact, false);
        }
      } else if (effect.startsWith("+") && !holds(effect.substring(1), values)) {
        Literal fact = literal(literal(effect.substring(1)).capply(values).toString());
        facts.add(fact);
        show(fact, true);
      }
      return !effect.equals("fail");
    }
  }
}
