package eass.mas;

import ail.mas.AILEnv;
import ail.syntax.Literal;
import ajpf.MCAPLJobber;

public interface EASSEnv extends AILEnv, MCAPLJobber {
  void addAbstractionEngine(String engine, String agent);

  String rationalName(String engine);

  void addSharedBelief(String agent, Literal belief);

  boolean removeSharedBelief(String agent, Literal belief);

  boolean removeUnifiesShared(String agent, Literal pattern);

  void notifySharedListeners(String agent);

  void eachrun();
}
