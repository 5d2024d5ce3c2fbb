import cartago.Artifact;
import cartago.OPERATION;
import cartago.OpFeedbackParam;
import cartago.Tuple;
import jason.asSyntax.ASSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

public class Probe extends Artifact {
  @OPERATION
  void kind(Object value, OpFeedbackParam<String> name) {
    name.set(value instanceof Object[] ? "array" : value.getClass().getSimpleName() + " " + value);
  }

  @OPERATION
  private void whole(int value, OpFeedbackParam<Integer> same) {
    same.set(value);
  }

  @OPERATION
  protected void real(double value, OpFeedbackParam<Double> same) {
    same.set(value);
  }

  @OPERATION
  public void boxed(Integer value, OpFeedbackParam<Integer> same) {
    same.set(value);
  }

  @OPERATION
  void truth(boolean value, OpFeedbackParam<Boolean> other) {
    other.set(!value);
  }

  @OPERATION
  void words(String[] all, OpFeedbackParam<Integer> size) {
    size.set(all.length);
  }

  @OPERATION
  void count(OpFeedbackParam<Integer> size, Object... rest) {
    size.set(rest.length);
  }

  @OPERATION
  void give(int which, OpFeedbackParam<Object> result) {
    TreeMap<String, Integer> map = new TreeMap<>();
    map.put("b", 2);
    map.put("a", 1);
    Object[] all = {
      0.1f, 7L, "text", 'c', new Object[] {1, "x", new double[] {0.5}}, map,
      new Tuple("pair", 1, "y"), new Tuple("alone"), ASSyntax.createAtom("plain"),
      new ArrayList<>(List.of(4)), 1e21
    };
    result.set(all[which]);
  }

  @OPERATION
  void size(List<Integer> list, OpFeedbackParam<Integer> size) {
    size.set(list.size());
  }

  @OPERATION
  void two(OpFeedbackParam<Integer> first, OpFeedbackParam<Integer> second) {
    first.set(1);
    second.set(2);
  }

  @OPERATION
  void silent(OpFeedbackParam<Integer> unset) {}
}
