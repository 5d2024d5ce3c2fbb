package ail.mas;

import ail.mas.scheduling.ActionScheduler;
import ail.semantics.AILAgent;
import ail.syntax.Action;
import ail.syntax.Message;
import ail.syntax.Predicate;
import ail.syntax.SendAction;
import ail.syntax.Unifier;
import ail.util.AILConfig;
import ail.util.AILexception;
import ajpf.MCAPLScheduler;
import ajpf.PerceptListener;
import ajpf.util.VerifyMap;
import ajpf.util.VerifySet;
import doxa.lang.Model;
import doxa.mcapl.DefaultActions;
import doxa.mcapl.Platform;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import monitor.Monitorable;

/**
 * Two things follow a change of percepts: an agent is no longer up to date, so that it looks again,
 * and listeners are told, which wakes it. MCAPL's methods differ in which they do, and so do these.
 */
public class DefaultEnvironment implements AILEnv {
  protected VerifySet<Predicate> percepts = new VerifySet<Predicate>();
  protected Map<String, VerifySet<Predicate>> agPercepts =
      new VerifyMap<String, VerifySet<Predicate>>();
  protected Map<String, VerifySet<Message>> agMessages =
      new VerifyMap<String, VerifySet<Message>>();
  protected VerifySet<String> uptodateAgs = new VerifySet<String>();
  public Map<String, AILAgent> agentmap = new VerifyMap<String, AILAgent>();
  protected MCAPLScheduler scheduler;
  protected MAS mas;
  /** These two are kept only if the program asks for them. */
  public String lastAgent;

  public Action lastAction;

  /** All environments share them, so one that another delegates to wakes the agents too. */
  private static ArrayList<PerceptListener> listeners = new ArrayList<PerceptListener>();

  public DefaultEnvironment() {
    setup_scheduler(this, new ActionScheduler());
  }

  public static void setup_scheduler(AILEnv environment, MCAPLScheduler chosen) {
    environment.setScheduler(chosen);
    environment.addPerceptListener(chosen);
  }

  @Override
  public void configure(AILConfig config) {}

  @Override
  public void init_before_adding_agents() {}

  @Override
  public void addAgent(AILAgent agent) {
    String name = agent.getAgName();
    agentmap.put(name, agent);
    if (!agMessages.containsKey(name)) {
      agMessages.put(name, new VerifySet<Message>());
      addMessage(name, new Message());
      agMessages.get(name).clear();
    }
    setOf(agPercepts, name);
  }

  @Override
  public void init_after_adding_agents() {}

  @Override
  public void setMAS(MAS system) {
    mas = system;
  }

  @Override
  public void begin() {}

  @Override
  public boolean done() {
    return true;
  }

  @Override
  public void cleanup() {}

  @Override
  public List<AILAgent> getAgents() {
    return new ArrayList<AILAgent>(agentmap.values());
  }

  @Override
  public MCAPLScheduler getScheduler() {
    return scheduler;
  }

  @Override
  public void setScheduler(MCAPLScheduler chosen) {
    scheduler = chosen;
  }

  public void stopagents() {
    for (String name : getScheduler().getActiveJobberNames()) {
      getScheduler().notActive(name);
    }
  }

  @Override
  public void addPerceptListener(PerceptListener listener) {
    listeners.add(listener);
  }

  public void removePerceptListener(PerceptListener listener) {
    listeners.remove(listener);
  }

  @Override
  public void notifyListeners() {
    for (int i = 0; i < listeners.size(); i++) {
      listeners.get(i).perceptChanged("perception changed");
    }
  }

  @Override
  public void notifyListeners(String agent) {
    for (int i = 0; i < listeners.size(); i++) {
      String name = listeners.get(i).getListenerName();
      if (name.equals(agent) || name.equals("scheduler")) {
        listeners.get(i).perceptChanged(agent);
      }
    }
  }

  @Override
  public Unifier actionResult(String agent, Action action) {
    return null;
  }

  @Override
  public boolean executing(String agent, Action action) {
    return false;
  }

  @Override
  public Unifier executeAction(String agent, Action action) throws AILexception {
    if (this instanceof Monitorable) {
      throw Model.unsupported("a run-time monitor, which is a Prolog program");
    }
    decidetostop(agent, action);
    if (Platform.keepsLastAction() && !action.getFunctor().equals("print")) {
      lastAgent = agent;
      lastAction = action;
    }
    if (action instanceof SendAction) {
      executeSendAction(agent, (SendAction) action);
    }
    return DefaultActions.perform(action);
  }

  /** A step ends after each action anyway. */
  public void decidetostop(String agent, Action action) {}

  public void executeSendAction(String agent, SendAction action) {
    Message message = action.getMessage(agent);
    addMessage(message.getReceiver(), message);
  }

  @Override
  public Action lastAction() {
    return lastAction;
  }

  @Override
  public String lastActionby() {
    return lastAgent;
  }

  protected String printAction(Action action) {
    if (!(action instanceof SendAction)) {
      return action.toString();
    }
    SendAction send = (SendAction) action;
    return "send(" + ilfString(send.getILF()) + send.getContent() + ", " + send.getReceiver() + ")";
  }

  protected String ilfString(int force) {
    return force + ":";
  }

  @Override
  public boolean agentIsUpToDate(String agent) {
    return uptodateAgs.contains(agent) && agMessages.get(agent).isEmpty();
  }

  @Override
  public Set<Predicate> getPercepts(String agent, boolean update) {
    if (uptodateAgs.contains(agent)) {
      return null;
    }
    if (update) {
      uptodateAgs.add(agent);
    }
    return storedPercepts$(agent);
  }

  /** Names that end in $ are not MCAPL's, and so no class can override them by chance. */
  protected final Set<Predicate> storedPercepts$(String agent) {
    Set<Predicate> all = new HashSet<Predicate>();
    for (Predicate percept : percepts) {
      all.add(percept.clone());
    }
    Set<Predicate> own = agPercepts.get(agent);
    if (own != null) {
      all.addAll(own);
    }
    return all;
  }

  public final void outdate$(String agent) {
    uptodateAgs.remove(agent);
  }

  public final Set<Message> unread$(String agent) {
    return agMessages.get(agent);
  }

  public void addPercept(Predicate percept) {
    if (percept != null && percepts.add(percept)) {
      uptodateAgs.clear();
      Platform.noteChange("adds", percept, null);
    }
    notifyListeners();
  }

  public void addPercept(String agent, Predicate percept) {
    if (percept != null && agent != null && setOf(agPercepts, agent).add(percept)) {
      uptodateAgs.remove(agent);
      Platform.noteChange("adds", percept, agent);
    }
    notifyListeners(agent);
  }

  public boolean removePercept(Predicate percept) {
    return percept != null && removeShared(percept);
  }

  public boolean removeUnifiesPercept(Predicate pattern) {
    return pattern != null && removeShared(lastLike$(pattern, percepts));
  }

  private boolean removeShared(Predicate percept) {
    uptodateAgs.clear();
    boolean removed = remove$(percept, percepts, null);
    notifyListeners();
    return removed;
  }

  public boolean removePercept(String agent, Predicate percept) {
    Set<Predicate> own = percept == null ? null : touched(agent);
    notifyListeners(agent);
    return own != null && remove$(percept, own, agent);
  }

  public boolean removeUnifiesPercept(String agent, Predicate pattern) {
    Set<Predicate> own = pattern == null ? null : touched(agent);
    Predicate found = own == null ? null : lastLike$(pattern, own);
    if (found != null) {
      notifyListeners(agent);
    }
    return remove$(found, own, agent);
  }

  public void clearPercepts() {
    if (!percepts.isEmpty()) {
      uptodateAgs.clear();
      percepts.clear();
    }
  }

  public void clearPercepts(String agent) {
    Set<Predicate> own = touched(agent);
    if (own != null) {
      own.clear();
    }
  }

  /** The agent's own percepts, if it has a set of them; it will then look again. */
  private Set<Predicate> touched(String agent) {
    Set<Predicate> own = agPercepts.get(agent);
    if (own != null) {
      uptodateAgs.remove(agent);
    }
    return own;
  }

  protected static boolean remove$(Predicate percept, Set<Predicate> from, String agent) {
    boolean removed = percept != null && from.remove(percept);
    if (removed) {
      Platform.noteChange("removes", percept, agent);
    }
    return removed;
  }

  protected static <T extends Predicate> T lastLike$(Predicate pattern, Iterable<T> candidates) {
    T found = null;
    for (T candidate : candidates) {
      found = candidate.unifies(pattern, new Unifier()) ? candidate : found;
    }
    return found;
  }

  private static <T extends Comparable<? super T>> VerifySet<T> setOf(
      Map<String, VerifySet<T>> sets, String agent) {
    VerifySet<T> set = sets.get(agent);
    if (set == null) {
      set = new VerifySet<T>();
      sets.put(agent, set);
    }
    return set;
  }

  public void addMessage(String agent, Message message) {
    if (message != null && agent != null) {
      VerifySet<Message> mailbox = setOf(agMessages, agent);
      boolean isNew = true;
      for (Message unread : mailbox) {
        isNew &= unread.compareTo(message) != 0;
      }
      if (isNew && mailbox.add(message)) {
        Platform.notePost(message, agent);
      }
    }
    notifyListeners(agent);
  }

  @Override
  public Set<Message> getMessages(String agent) {
    VerifySet<Message> mail = new VerifySet<Message>();
    VerifySet<Message> mailbox = agMessages.get(agent);
    if (!mailbox.isEmpty()) {
      mail.addAll(mailbox);
      mailbox.clear();
    }
    return mail;
  }

  @Override
  public String toString() {
    throw Model.unsupported("the method ail.mas.DefaultEnvironment.toString");
  }
}
