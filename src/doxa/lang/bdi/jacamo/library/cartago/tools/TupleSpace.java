package cartago.tools;

import cartago.Artifact;
import cartago.GUARD;
import cartago.OPERATION;
import cartago.OpFeedbackParam;
import cartago.Tuple;
import java.util.ArrayList;
import java.util.List;

public class TupleSpace extends Artifact {
  /** The oldest first. */
  private final List<Tuple> tuples = new ArrayList<Tuple>();

  @OPERATION
  void out(String label, Object... contents) {
    tuples.add(new Tuple(label, contents));
  }

  @OPERATION
  void in(String label, Object... template) {
    await("holds", label, template);
    inp(label, template);
  }

  @OPERATION
  void rd(String label, Object... template) {
    await("holds", label, template);
    rdp(label, template);
  }

  @OPERATION
  void inp(String label, Object... template) {
    Tuple taken = find(label, template);
    rdp(label, template);
    tuples.remove(taken);
  }

  @OPERATION
  void rdp(String label, Object... template) {
    Tuple found = find(label, template);
    if (found == null) {
      failed("no_match");
    }
    for (int i = 0; i < template.length; i++) {
      if (template[i] instanceof OpFeedbackParam) {
        ((OpFeedbackParam<Object>) template[i]).set(found.getContent(i));
      }
    }
  }

  @GUARD
  boolean holds(String label, Object[] template) {
    return find(label, template) != null;
  }

  private Tuple find(String label, Object[] template) {
    for (Tuple each : tuples) {
      boolean fits = each.getLabel().equals(label) && each.getNArgs() == template.length;
      for (int i = 0; fits && i < template.length; i++) {
        Object wanted = template[i];
        boolean isOpen = wanted == null || wanted instanceof OpFeedbackParam;
        fits = isOpen || each.getContent(i) == null || wanted.equals(each.getContent(i));
      }
      if (fits) {
        return each;
      }
    }
    return null;
  }
}
