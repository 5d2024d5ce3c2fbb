package ajpf.util;

import doxa.lang.Model;
import java.util.Collections;
import java.util.List;

public class AJPFCollections {
  public static void shuffle(List<?> list) {
    for (int rest = list.size(); rest > 1; rest--) {
      swap(list, rest - 1, Model.uniform(rest));
    }
  }

  public static void swap(List<?> list, int one, int other) {
    Collections.swap(list, one, other);
  }
}
