import jason.architecture.AgArch;
import jason.asSemantics.ActionExec;

public class Counting extends AgArch {
  @Override
  public void act(ActionExec action) {
    if (action.getActionTerm().getFunctor().equals("own")) {
      action.setResult(true);
      actionExecuted(action);
    } else {
      super.act(action);
    }
  }
}
