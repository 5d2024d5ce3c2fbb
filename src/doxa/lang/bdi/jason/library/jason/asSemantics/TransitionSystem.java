package jason.asSemantics;

import doxa.jason.Mind;
import jason.architecture.AgArch;
import jason.runtime.Settings;
import java.util.logging.Logger;

/** What joins the Java objects of one agent. The cycle itself is doxa's. */
public class TransitionSystem {
  private final Mind mind;
  private final Agent agent;
  private final Settings settings;
  private final Circumstance circumstance;
  private AgArch outermost;

  public TransitionSystem(Mind mind, Agent agent, Settings settings, AgArch architecture) {
    this.mind = mind;
    this.agent = agent;
    this.settings = settings;
    circumstance = new Circumstance(mind);
    outermost = architecture;
    agent.setTS(this);
    architecture.setTS(this);
  }

  public Mind mind() {
    return mind;
  }

  public Agent getAg() {
    return agent;
  }

  public Circumstance getC() {
    return circumstance;
  }

  public Settings getSettings() {
    return settings;
  }

  public void setAgArch(AgArch architecture) {
    outermost = architecture;
  }

  public AgArch getAgArch() {
    return outermost;
  }

  public AgArch getUserAgArch() {
    return outermost;
  }

  public Logger getLogger() {
    return Logger.getLogger("jason.asSemantics.TransitionSystem." + mind.name);
  }

  public void updateEvents(Event event) {
    circumstance.addEvent(event);
  }

  @Override
  public String toString() {
    return "TS of agent " + mind.name;
  }
}
