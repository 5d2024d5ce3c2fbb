package doxa.util;

import doxa.lang.Model;
import java.util.ConcurrentModificationException;

/**
 * Stands for one shape of a collection, in the place of a count of changes. The collection holds it
 * weakly and drops it when it changes, so it is part of a state only while an iterator is.
 */
public final class Stamp {
  /** Whether Java notices the change that ended it depends on what is not modelled. */
  public boolean isDoubtful;

  /** What to throw on finding that the collection has changed. */
  public RuntimeException failure() {
    if (isDoubtful) {
      throw doubt();
    }
    return new ConcurrentModificationException();
  }

  public static Error doubt() {
    return Model.unsupported("changing this kind of collection while it is traversed");
  }
}
