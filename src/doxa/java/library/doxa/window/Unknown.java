package doxa.window;

import doxa.lang.Model;

/** An object of which nothing is known. A cast, an instanceof or a comparison stops the run. */
@Inert
public final class Unknown {
  private Unknown() {}

  public boolean equals(Object other) {
    throw Relevance.decides();
  }

  public int hashCode() {
    throw Relevance.decides();
  }

  public String toString() {
    return Model.opaque("<window>");
  }
}
