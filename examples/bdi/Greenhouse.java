import jason.asSyntax.Literal;
import jason.asSyntax.Structure;
import jason.environment.Environment;

/** A bed that needs some cans of water, and a heater that is always on. */
public class Greenhouse extends Environment {
  private int cansNeeded;

  @Override
  public void init(String[] args) {
    cansNeeded = Integer.parseInt(args[0]);
    updatePercepts();
  }

  @Override
  public boolean executeAction(String agent, Structure action) {
    if (!action.getFunctor().equals("water")) {
      return false;
    }
    cansNeeded = Math.max(cansNeeded - 1, 0);
    updatePercepts();
    return true;
  }

  private void updatePercepts() {
    clearPercepts();
    addPercept(Literal.parseLiteral("heater(on)"));
    addPercept(Literal.parseLiteral(cansNeeded > 0 ? "soil(dry)" : "soil(wet)"));
  }
}
