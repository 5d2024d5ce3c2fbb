package eass.mas.socket;

import ail.util.AILConfig;
import ail.util.AILSocketClient;
import doxa.lang.Model;
import eass.mas.DefaultEASSEnvironment;

/** It runs only with {@code connectedtosocket = false}. */
public abstract class EASSSocketClientEnvironment extends DefaultEASSEnvironment {
  protected AILSocketClient socket;
  protected boolean connectedtosocket = true;
  protected int portnumber = 6253;

  public EASSSocketClientEnvironment() {}

  public EASSSocketClientEnvironment(int port) {
    portnumber = port;
  }

  public abstract void readPredicatesfromSocket();

  public void debuggingPredicates() {}

  public boolean connectedToSocket() {
    return connectedtosocket;
  }

  public AILSocketClient getSocket() {
    return socket;
  }

  public void notConnectedToSocket() {
    connectedtosocket = false;
  }

  @Override
  public void configure(AILConfig config) {
    String value = config.getProperty("connectedtosocket");
    connectedtosocket = value == null ? connectedtosocket : !value.equals("false");
  }

  @Override
  public void init_after_adding_agents() {
    refuseSocket();
  }

  @Override
  public void do_job() {
    refuseSocket();
    debuggingPredicates();
  }

  private void refuseSocket() {
    if (connectedtosocket) {
      throw Model.unsupported("a socket to another program");
    }
  }

  @Override
  public boolean done() {
    return done;
  }
}
