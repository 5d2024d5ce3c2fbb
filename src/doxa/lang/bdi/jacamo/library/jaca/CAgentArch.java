package jaca;

import doxa.cartago.Node;
import doxa.jason.Platform;
import jason.architecture.AgArch;
import jason.asSemantics.ActionExec;

public class CAgentArch extends AgArch {
  @Override
  public void init() throws Exception {
    Node.open(Platform.mind(getAgName()));
  }

  @Override
  public void act(ActionExec action) {
    Node.open(Platform.mind(getAgName())).act(action);
  }
}
