package ail.mas;

import ail.semantics.AILAgent;
import ail.syntax.Action;
import ail.syntax.Message;
import ail.syntax.Predicate;
import ail.syntax.Unifier;
import ail.util.AILConfig;
import ail.util.AILexception;
import ajpf.MCAPLScheduler;
import ajpf.PerceptListener;
import java.util.List;
import java.util.Set;

public interface AILEnv {
  // The start, in this order.
  void configure(AILConfig config);

  void init_before_adding_agents();

  void addAgent(AILAgent agent);

  void init_after_adding_agents();

  void setMAS(MAS system);

  void begin();

  // What agents call.
  boolean agentIsUpToDate(String agent);

  Set<Predicate> getPercepts(String agent, boolean update);

  Set<Message> getMessages(String agent);

  Unifier actionResult(String agent, Action action);

  Unifier executeAction(String agent, Action action) throws AILexception;

  boolean executing(String agent, Action action);

  // The rest.
  List<AILAgent> getAgents();

  MCAPLScheduler getScheduler();

  void setScheduler(MCAPLScheduler scheduler);

  void addPerceptListener(PerceptListener listener);

  void notifyListeners();

  void notifyListeners(String agent);

  Action lastAction();

  String lastActionby();

  boolean done();

  void cleanup();
}
