package eass.mas;

import ail.mas.DefaultEnvironment;
import ail.semantics.AILAgent;
import ail.syntax.Action;
import ail.syntax.Literal;
import ail.syntax.Message;
import ail.syntax.Predicate;
import ail.syntax.StringTerm;
import ail.syntax.Unifier;
import ail.syntax.VarTerm;
import ail.util.AILexception;
import ajpf.MCAPLJobber;
import ajpf.MCAPLScheduler;
import ajpf.util.VerifyMap;
import doxa.mcapl.Platform;
import eass.semantics.EASSAgent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Only abstraction engines see percepts. An engine and its agent both see the beliefs that either
 * shares, of which each has a list of its own.
 */
public class DefaultEASSEnvironment extends DefaultEnvironment implements EASSEnv {
  protected HashMap<String, Predicate> values = new HashMap<String, Predicate>();
  protected List<String> abstractionenginelist = new ArrayList<String>();
  /** From each engine to its agent, and back. */
  protected Map<String, String> abstractionengines = new HashMap<String, String>();

  protected boolean done;
  protected int control;

  private final Map<String, Map<String, Predicate>> uniquePercepts =
      new VerifyMap<String, Map<String, Predicate>>();
  private final Map<String, ArrayList<Literal>> shared =
      new VerifyMap<String, ArrayList<Literal>>();

  public static void scheduler_setup(EASSEnv environment, MCAPLScheduler chosen) {
    chosen.addJobber(environment);
    setup_scheduler(environment, chosen);
  }

  @Override
  public String getName() {
    return "Default EASS Environment";
  }

  @Override
  public int compareTo(MCAPLJobber other) {
    return other.getName().compareTo(getName());
  }

  @Override
  public void do_job() {
    eachrun();
  }

  @Override
  public void eachrun() {}

  public void setDone(boolean isDone) {
    done = isDone;
  }

  public void stopRunning() {}

  @Override
  public String rationalName(String engine) {
    int prefix = "abstraction_".length();
    return engine.length() > prefix ? engine.substring(prefix) : engine;
  }

  @Override
  public void addAgent(AILAgent agent) {
    super.addAgent(agent);
    EASSAgent member = (EASSAgent) agent;
    if (member.isAbstractionEngine()) {
      addAbstractionEngine(member.getAgName(), member.getEngineFor());
      uniquePercepts.put(member.getAgName(), new VerifyMap<String, Predicate>());
    }
  }

  @Override
  public void addAbstractionEngine(String engine, String agent) {
    abstractionenginelist.add(engine);
    abstractionengines.put(agent, engine);
    abstractionengines.put(engine, agent);
  }

  @Override
  public Unifier executeAction(String agent, Action action) throws AILexception {
    switch (action.getFunctor()) {
      case "assert_shared":
        addSharedBelief(agent, beliefIn(action));
        break;
      case "remove_shared":
        removeSharedBelief(agent, beliefIn(action));
        break;
      case "remove_shared_unifies":
        removeUnifiesShared(agent, beliefIn(action));
        break;
      case "perf":
      case "query":
        Predicate request = (Predicate) action.getTerm(0);
        addMessage(abstractionengines.get(agent), new Message(2, agent, "abstraction", request));
        break;
      case "append_string_pred":
        // MCAPL joins the two, and then loses the result.
        ((StringTerm) action.getTerm(0)).getString();
        ((VarTerm) action.getTerm(2)).isVar();
        break;
      default:
        break;
    }
    return super.executeAction(agent, action);
  }

  private static Literal beliefIn(Action action) {
    return new Literal(true, (Predicate) action.getTerm(0));
  }

  @Override
  public Set<Predicate> getPercepts(String agent, boolean update) {
    if (update && uptodateAgs.contains(agent)) {
      return null;
    }
    Set<Predicate> seen = new TreeSet<Predicate>();
    if (abstractionenginelist.contains(agent)) {
      Set<Predicate> sensed = super.getPercepts(agent, update);
      if (sensed != null) {
        seen.addAll(sensed);
      }
    } else if (update) {
      uptodateAgs.add(agent);
    }
    if (shared.containsKey(agent)) {
      seen.addAll(shared.get(agent));
    }
    return seen;
  }

  /** An overload, so it is taken only where the argument is declared as a literal. */
  public void addPercept(Literal percept) {
    if (percept != null && percepts.add(percept)) {
      uptodateAgs.clear();
      Platform.noteChange("adds", percept, null);
    }
    notifyPerceptListeners();
  }

  public boolean removePercept(Literal percept) {
    if (percept != null) {
      uptodateAgs.clear();
    }
    boolean removed = remove$(percept, percepts, null);
    notifyPerceptListeners();
    return removed;
  }

  public void notifyPerceptListeners() {
    for (String agent : agentmap.keySet()) {
      if (abstractionenginelist.contains(agent)) {
        super.notifyListeners(agent);
      }
    }
    notifyListeners("scheduler");
  }

  public void addUniquePercept(String key, Predicate percept) {
    Predicate old = values.put(key.toLowerCase(), percept);
    if (old != null) {
      removePercept(old);
    }
    addPercept(percept);
  }

  public void addUniquePercept(String agent, String key, Predicate percept) {
    Map<String, Predicate> latest = uniquePercepts.get(agent);
    Predicate old = latest == null ? null : latest.put(key.toLowerCase(), percept);
    if (old != null) {
      removePercept(agent, old);
    }
    addPercept(agent, percept);
  }

  @Override
  public void addSharedBelief(String agent, Literal belief) {
    if (belief != null && agent != null) {
      share(agent, belief);
      share(abstractionengines.get(agent), belief);
    }
    notifySharedListeners(agent);
  }

  private void share(String agent, Literal belief) {
    if (agent == null) {
      return;
    }
    if (!shared.containsKey(agent)) {
      shared.put(agent, new ArrayList<Literal>());
    }
    if (!shared.get(agent).contains(belief)) {
      uptodateAgs.remove(agent);
      Literal.add_literal_to_sorted(belief, shared.get(agent));
    }
  }

  @Override
  public boolean removeSharedBelief(String agent, Literal belief) {
    boolean removed = false;
    if (belief != null && agent != null) {
      boolean own = isBare(agent) || unshare(agent, belief);
      removed = unshare(abstractionengines.get(agent), belief) && own;
    }
    notifySharedListeners(agent);
    return removed;
  }

  private boolean isBare(String agent) {
    return !shared.containsKey(agent) || shared.get(agent).isEmpty();
  }

  private boolean unshare(String agent, Literal belief) {
    if (isBare(agent)) {
      return false;
    }
    uptodateAgs.remove(agent);
    return shared.get(agent).remove(belief);
  }

  /** As in MCAPL, up to two beliefs leave the agent's own list, none the partner's. */
  @Override
  public boolean removeUnifiesShared(String agent, Literal pattern) {
    List<Literal> own = null;
    if (pattern != null) {
      uptodateAgs.remove(agent);
      own = shared.get(agent);
    }
    if (own == null) {
      notifySharedListeners(agent);
      return false;
    }
    uptodateAgs.remove(abstractionengines.get(agent));
    own.remove(lastLike$(pattern, own));
    return own.remove(lastLike$(pattern, own));
  }

  @Override
  public void notifySharedListeners(String agent) {
    super.notifyListeners(agent);
    super.notifyListeners(abstractionengines.get(agent));
  }
}
