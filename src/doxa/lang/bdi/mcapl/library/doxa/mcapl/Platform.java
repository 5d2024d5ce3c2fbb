package doxa.mcapl;

import ail.mas.AILEnv;
import ail.mas.MAS;
import ail.mas.scheduling.ActionScheduler;
import ail.mas.scheduling.NActionScheduler;
import ail.mas.scheduling.SingleAgentScheduler;
import ail.semantics.AILAgent;
import ail.syntax.Message;
import ail.syntax.Predicate;
import ail.util.AILConfig;
import ajpf.MCAPLAgent;
import ajpf.MCAPLJobber;
import ajpf.MCAPLScheduler;
import doxa.lang.Model;
import doxa.terms.Host;
import eass.semantics.EASSAgent;
import goal.semantics.GOALAgent;
import gwendolen.semantics.GwendolenAgent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * MCAPL's main loop, turned inside out: doxa runs the agents, and calls this between their steps.
 * Each call that ends a step answers (movers, yields). The movers are the numbers of the agents
 * that may go next, with the number of agents for the environment; none once the run has ended.
 * The commonest step changes nothing of that and does not yield, and answers Host.none().
 */
public final class Platform {
  // The options of start(), as in java_environment.cpp.
  private static final int OBEYS_SCHEDULER = 1;
  private static final int KEEPS_MOVER = 2;
  private static final int HAS_OWN_END = 4;
  private static final int KEEPS_LAST_ACTION = 8;
  private static final int KEEPS_SLEEPERS = 16;
  private static final int CHANGES_TERMS = 32;

  private static int options;
  private static AILEnv environment;
  /** The one that the environment had when the agents were added. */
  private static MCAPLScheduler scheduler;

  private static AILAgent[] agents;
  private static MCAPLAgent[] jobbers;
  private static boolean isStopped;
  /** The jobs that are no agents, and may go next. */
  private static List<MCAPLJobber> jobs;
  /** While it is not null, the next step only asks whether the run is over. It moved last. */
  private static MCAPLJobber beforeEnd;

  private Platform() {}

  /** Comes before the environment is made. Each member is (name, number of its McaplClass). */
  public static void prepare(int members, int chosen) {
    // A class that is initialised only in some runs would tell equal worlds apart.
    Object[] touched = {System.out, Boolean.TRUE};
    options = chosen;
    agents = new AILAgent[Host.arity(members)];
    jobbers = new MCAPLAgent[agents.length];
    for (int i = 0; i < agents.length; i++) {
      String name = Host.text(Host.argument(Host.argument(members, i), 0));
      double language = Host.value(Host.argument(Host.argument(members, i), 1));
      if (language == 0) {
        agents[i] = new GwendolenAgent(name);
      } else {
        agents[i] = language == 3 ? new GOALAgent(name) : new EASSAgent(name);
      }
      if (language == 2) {
        ((EASSAgent) agents[i]).setAbstraction(name.substring("abstraction_".length()));
      }
    }
  }

  public static int start(AILEnv made, int settings) {
    environment = made;
    AILConfig config = new AILConfig();
    for (int i = 0; i < Host.arity(settings); i += 2) {
      config.put(Host.text(Host.argument(settings, i)), Host.text(Host.argument(settings, i + 1)));
    }
    made.configure(config);
    made.init_before_adding_agents();
    String[] names = new String[agents.length];
    for (int i = 0; i < names.length; i++) {
      names[i] = agents[i].getAgName();
    }
    Arrays.sort(names);
    for (String name : names) {
      made.addAgent(agentOf(name));
    }
    scheduler = made.getScheduler();
    for (String name : names) {
      MCAPLAgent jobber = new MCAPLAgent(name, scheduler);
      jobbers[numberOf(name)] = jobber;
      made.addPerceptListener(jobber);
      scheduler.addJobber(jobber);
    }
    made.init_after_adding_agents();
    made.setMAS(new MAS());
    made.begin();
    return goOn(null);
  }

  /** The class of the environment's scheduler, if that decides and narrows who moves. */
  public static int schedulerName() {
    boolean isFree =
        scheduler.getClass() == NActionScheduler.class
            || scheduler.getClass() == SingleAgentScheduler.class && agents.length == 1;
    return dictates() && !isFree ? Host.atom(scheduler.getClass().getSimpleName()) : Host.none();
  }

  /** What an ActionScheduler does is left to doxa's scheduler on-change, which knows fairness. */
  private static boolean dictates() {
    return has(OBEYS_SCHEDULER) && scheduler.getClass() != ActionScheduler.class;
  }

  private static boolean has(int option) {
    return (options & option) != 0;
  }

  /**
   * Gwendolen sleeps through news that comes between its look and a wait. Where that is only due to
   * doxa's freer scheduling, the agent stays awake.
   */
  public static int endStep(int agent, boolean hasLooked, boolean sleeps) {
    MCAPLAgent mover = jobbers[agent];
    boolean staysAwake = mover.isCalled$ && !hasLooked;
    mover.isInCycle$ = false;
    mover.isCalled$ = false;
    if (sleeps && !staysAwake) {
      String name = mover.getName();
      try {
        scheduler.notActive(name);
        if (!isOver()) {
          scheduler.notActive(name);
        }
      } catch (RuntimeException caught) {
        noteCaught(caught);
      }
    }
    boolean isSettled =
        scheduler.getClass() == ActionScheduler.class
            && ((ActionScheduler) scheduler).keeps$(mover.getName())
            && !isStopped;
    int answer = isSettled ? Host.none() : afterStep(mover);
    boolean yields = !isSettled && Host.value(Host.argument(answer, 1)) != 0;
    mover.isInCycle$ = hasLooked && !yields && agents[agent] instanceof GwendolenAgent;
    return answer;
  }

  public static int turn() {
    if (beforeEnd != null) {
      MCAPLJobber last = beforeEnd;
      beforeEnd = null;
      Model.note("is asked whether the run is over");
      return goOn(last);
    }
    MCAPLJobber job = jobs.get(Model.choose(jobs.size()));
    jobs = null;
    job.do_job();
    return afterStep(job);
  }

  /** A user's done() may change fields, so properties must see the state before it too. */
  private static int afterStep(MCAPLJobber last) {
    jobs = null;
    if (!has(HAS_OWN_END) || isStopped || hasActiveAgent()) {
      return goOn(last);
    }
    beforeEnd = last;
    return answer(new int[] {Host.number(agents.length)}, true);
  }

  private static boolean hasActiveAgent() {
    List<String> active = scheduler.getActiveJobberNames();
    int i = 0;
    while (i < jobbers.length && !active.contains(jobbers[i].getName())) {
      i++;
    }
    return i < jobbers.length;
  }

  private static boolean isOver() {
    if (isStopped) {
      return true;
    }
    if (hasActiveAgent() || !environment.done()) {
      return false;
    }
    for (AILAgent agent : agents) {
      agent.getEnv().getScheduler().doNotSchedule(agent.getAgName());
    }
    return true;
  }

  private static int goOn(MCAPLJobber last) {
    if (isOver()) {
      return answer(new int[0], true);
    }
    boolean isPlain = scheduler.getClass() == ActionScheduler.class;
    List<MCAPLJobber> offered =
        isPlain || dictates() ? scheduler.getAvailableJobbers() : scheduler.getActiveJobbers();
    boolean keepsMover = isPlain && offered.isEmpty();
    if (keepsMover) {
      offered = scheduler.getActiveJobbers();
    }
    // With nobody on offer the last one goes again, even if it sleeps.
    if (offered.isEmpty() || keepsMover && has(KEEPS_MOVER) && !offered.contains(last)) {
      if (last == null) {
        throw new NullPointerException("the scheduler offers nobody for the first step");
      }
      offered = new ArrayList<MCAPLJobber>(offered);
      offered.add(last);
    }
    boolean[] moves = new boolean[agents.length + 1];
    for (int i = 0; i < offered.size(); i++) {
      MCAPLJobber jobber = offered.get(i);
      int number = jobber instanceof MCAPLAgent ? numberOf(jobber.getName()) : agents.length;
      moves[number] = true;
      boolean isOvertaken = keepsMover && has(KEEPS_MOVER) && isJob(last) && jobber != last;
      if (number == agents.length && !isOvertaken) {
        jobs = jobs == null ? new ArrayList<MCAPLJobber>() : jobs;
        jobs.add(jobber);
      }
    }
    int[] movers = new int[0];
    for (int number = 0; number < moves.length; number++) {
      if (moves[number]) {
        movers = Arrays.copyOf(movers, movers.length + 1);
        movers[movers.length - 1] = Host.number(number);
      }
    }
    return answer(movers, !keepsMover);
  }

  private static boolean isJob(MCAPLJobber jobber) {
    return !(jobber instanceof MCAPLAgent);
  }

  private static int answer(int[] movers, boolean yields) {
    return Host.tupleOf(Host.tuple(movers), Host.number(yields ? 1 : 0));
  }

  private static int numberOf(String name) {
    int number = agents.length - 1;
    while (number >= 0 && !agents[number].getAgName().equals(name)) {
      number--;
    }
    return number;
  }

  static AILAgent agent(int number) {
    return agents[number];
  }

  public static AILAgent agentOf(String name) {
    return numberOf(name) < 0 ? null : agents[numberOf(name)];
  }

  public static MCAPLAgent jobberOf(String name) {
    return numberOf(name) < 0 ? null : jobbers[numberOf(name)];
  }

  public static AILEnv environment() {
    return environment;
  }

  public static MCAPLScheduler scheduler() {
    return scheduler;
  }

  public static void stop() {
    isStopped = true;
  }

  public static boolean keepsLastAction() {
    return has(KEEPS_LAST_ACTION);
  }

  public static boolean keepsSleepers() {
    return has(KEEPS_SLEEPERS);
  }

  public static boolean changesTerms() {
    return has(CHANGES_TERMS);
  }

  public static void noteChange(String verb, Predicate percept, String agent) {
    if (Model.isRecorded()) {
      Model.note(verb + " the percept " + percept + (agent == null ? "" : " for " + agent));
    }
  }

  /** Tells of a message that a user's code posts. The story already has an agent's own. */
  public static void notePost(Message message, String receiver) {
    if (Model.isRecorded() && message.getPropCont() != null) {
      Model.note("\n" + message.getSender() + "\n" + receiver + "\n" + Agents.textOf(message));
    }
  }

  public static void noteCaught(Exception caught) {
    if (Model.isRecorded()) {
      Model.note("throws " + caught + ", which MCAPL catches");
    }
  }
}
