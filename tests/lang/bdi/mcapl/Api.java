import ail.mas.DefaultEnvironment;
import ail.mas.scheduling.ActionScheduler;
import ail.mas.scheduling.NActionScheduler;
import ail.mas.scheduling.RoundRobinScheduler;
import ail.syntax.Action;
import ail.syntax.ListTermImpl;
import ail.syntax.Literal;
import ail.syntax.Message;
import ail.syntax.NumberTermImpl;
import ail.syntax.Predicate;
import ail.syntax.SendAction;
import ail.syntax.StringTermImpl;
import ail.syntax.Term;
import ail.syntax.Unifier;
import ail.syntax.VarTerm;
import ajpf.MCAPLJobber;
import ajpf.MCAPLScheduler;
import ajpf.PerceptListener;
import ajpf.util.VerifyList;
import ajpf.util.VerifyMap;
import ajpf.util.VerifySet;
import eass.mas.DefaultEASSEnvironment;
import eass.semantics.EASSAgent;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/** Seeded random use of MCAPL's API. Api.out is what it prints with MCAPL's own classes. */
public class Api {
  static final String[] AGENTS = {"abstraction_ann", "ann", "bob"};
  static Random random = new Random(7);
  static int digest;
  static boolean isVerbose;

  static void see(Object value) {
    String text = String.valueOf(value);
    digest = 31 * digest + text.hashCode();
    if (isVerbose) {
      System.out.println(text);
    }
  }

  static Term term(int depth, boolean isOpen) {
    switch (random.nextInt(depth == 0 ? 4 : 6)) {
      case 0:
        return new NumberTermImpl(random.nextInt(5) * 2.5 - 2.5);
      case 1:
        return new StringTermImpl(random.nextBoolean() ? "a" : "b c");
      case 2:
        return isOpen ? new VarTerm(random.nextBoolean() ? "X" : "Y") : new Literal("a");
      case 3:
        return new Predicate(random.nextBoolean() ? "a" : "b");
      case 4:
        ListTermImpl list = new ListTermImpl();
        for (int i = random.nextInt(3); i > 0; i--) {
          list.add(term(0, isOpen));
        }
        return list;
      default:
        return predicate(depth - 1, isOpen);
    }
  }

  static Predicate predicate(int depth, boolean isOpen) {
    String name = random.nextBoolean() ? "p" : "q";
    Predicate made = random.nextBoolean() ? new Literal(name) : new Predicate(name);
    for (int i = random.nextInt(3); i > 0; i--) {
      made.addTerm(term(depth, isOpen));
    }
    return made;
  }

  static void terms() {
    Predicate pattern = predicate(1, true);
    Predicate ground = predicate(1, false);
    see(pattern + " " + ground + " " + pattern.isGround() + " " + ground.getPredicateIndicator());
    see(pattern.hashCode() + " " + pattern.equals(ground) + " " + (pattern.compareTo(ground) < 0));
    see(ground.unifies(pattern, new Unifier()) + " " + pattern.unifies(ground, new Unifier()));
    Unifier bindings = new Unifier();
    if (bindings.unifies(pattern, ground)) {
      see(bindings + " " + bindings.get("X"));
      pattern.apply(bindings);
      see(pattern + " " + pattern.equals(ground) + " " + ground.equals(pattern));
      for (Term part : pattern.getTermsArray()) {
        see(part.getFunctor() + " " + part.getTermsSize() + " " + part.isNumeric() + part.isList());
      }
    }
    Message one = message();
    Message other = message();
    see(one + " " + one.hashCode() + " " + one.equals(other) + Math.signum(one.compareTo(other)));
  }

  static String agent() {
    return AGENTS[random.nextInt(AGENTS.length)];
  }

  static Message message() {
    return new Message(1 + random.nextInt(3), agent(), agent(), predicate(0, false));
  }

  static Predicate percept(boolean isOpen) {
    Predicate made = random.nextBoolean() ? new Literal("at") : new Predicate("at");
    made.addTerm(isOpen ? new VarTerm("X") : new NumberTermImpl(random.nextInt(4) * 4));
    return made;
  }

  static class Listener implements PerceptListener, MCAPLJobber {
    final String name;
    Set<String> woken;

    Listener(String name, Set<String> woken) {
      this.name = name;
      this.woken = woken;
    }

    public void perceptChanged() {
      woken.add(name);
    }

    public void perceptChanged(String agent) {
      woken.add(name);
    }

    public String getListenerName() {
      return name;
    }

    public String getName() {
      return name;
    }

    public void do_job() {}

    public int compareTo(MCAPLJobber other) {
      return other.getName().compareTo(name);
    }

    public String toString() {
      return name;
    }
  }

  static void environment(DefaultEnvironment world) throws Exception {
    Set<String> woken = new TreeSet<>();
    for (String name : AGENTS) {
      EASSAgent member = new EASSAgent(name);
      if (name.startsWith("abstraction_")) {
        member.setAbstraction("ann");
      }
      world.addAgent(member);
      world.addPerceptListener(new Listener(name, woken));
    }
    for (int step = 0; step < 60; step++) {
      woken.clear();
      change(world);
      see(woken);
      String who = agent();
      see(world.agentIsUpToDate(who));
      if (random.nextBoolean()) {
        see(world.getPercepts(who, random.nextInt(4) > 0) + " " + world.getMessages(who));
      }
    }
  }

  static void change(DefaultEnvironment world) throws Exception {
    String[] shared = {"assert_shared", "remove_shared", "remove_shared_unifies", "perf"};
    int kind = random.nextInt(18);
    see("change " + kind);
    if (kind == 0 || kind == 1) {
      world.addPercept(percept(false));
    } else if (kind == 2 || kind == 3) {
      world.addPercept(agent(), percept(false));
    } else if (kind == 4) {
      see(world.removePercept(percept(false)));
    } else if (kind == 5) {
      see(world.removePercept(agent(), percept(false)));
    } else if (kind == 6) {
      see(world.removeUnifiesPercept(percept(true)));
    } else if (kind == 7) {
      see(world.removeUnifiesPercept(agent(), percept(true)));
    } else if (kind == 8) {
      world.clearPercepts();
    } else if (kind == 9) {
      world.clearPercepts(agent());
    } else if (kind == 10) {
      world.addMessage(agent(), message());
    } else if (kind == 11) {
      see(world.executeAction(agent(), new SendAction(new Predicate(agent()), 1, percept(false))));
    } else if (kind == 12) {
      Action sum = new Action(random.nextBoolean() ? "minus" : "div");
      sum.addTerm(new NumberTermImpl(random.nextInt(9)));
      sum.addTerm(new NumberTermImpl(2));
      sum.addTerm(new VarTerm("Z"));
      see(world.executeAction(agent(), sum));
    } else if (kind == 13 && world instanceof DefaultEASSEnvironment) {
      ((DefaultEASSEnvironment) world).addUniquePercept(agent(), "At", percept(false));
      ((DefaultEASSEnvironment) world).addUniquePercept("at", percept(false));
    } else {
      Action action = new Action(shared[random.nextInt(6) % 4]);
      action.addTerm(percept(action.getFunctor().endsWith("unifies")));
      see(world.executeAction(agent(), action));
    }
  }

  static void scheduler(MCAPLScheduler scheduler) {
    for (String name : AGENTS) {
      scheduler.addJobber(new Listener(name, null));
    }
    for (int step = 0; step < 30; step++) {
      int kind = random.nextInt(5);
      if (kind == 0) {
        scheduler.notActive(agent());
      } else if (kind == 1) {
        scheduler.isActive(agent());
      } else if (kind == 2) {
        scheduler.perceptChanged();
      }
      try {
        see(scheduler.getAvailableJobbers() + " " + scheduler.getActiveJobberNames());
        see(scheduler.getActiveJobbers());
      } catch (IndexOutOfBoundsException lost) {
        see("the turn is lost");
        return;
      }
    }
  }

  static void collections() {
    VerifyList<Integer> list = new VerifyList<>();
    VerifySet<Integer> set = new VerifySet<>();
    VerifyMap<Integer, String> map = new VerifyMap<>();
    for (int step = 0; step < 30; step++) {
      Integer key = random.nextInt(8);
      if (random.nextInt(3) > 0) {
        see(list.add(key) + " " + set.add(key) + " " + map.put(key, "v" + step));
      } else {
        see(list.remove(key) + " " + set.remove(key) + " " + map.remove(key));
      }
      List<Object> entries = new ArrayList<>(map.entrySet());
      see(list + " " + set + " " + map + " " + map.keySet() + " " + map.values() + " " + entries);
    }
  }

  static void run(int part) throws Exception {
    for (int i = 0; i < 40; i++) {
      terms();
    }
    environment(part % 2 == 0 ? new DefaultEnvironment() : new DefaultEASSEnvironment());
    scheduler(new ActionScheduler());
    scheduler(new NActionScheduler(3));
    scheduler(new RoundRobinScheduler());
    collections();
    System.out.println(digest);
  }

  /** With an argument it prints all that goes into the digests. */
  public static void main(String[] arguments) throws Exception {
    isVerbose = arguments.length > 0;
    for (int part = 0; part < 40; part++) {
      run(part);
    }
  }
}
