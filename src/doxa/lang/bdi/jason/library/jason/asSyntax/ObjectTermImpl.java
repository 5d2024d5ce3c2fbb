package jason.asSyntax;

import doxa.lang.Model;

public class ObjectTermImpl extends DefaultTerm implements ObjectTerm {
  private final Object object;

  public ObjectTermImpl(Object object) {
    this.object = object;
  }

  public Object getObject() {
    return object;
  }

  /** Jason finds a public clone() by reflection. Other objects are shared. */
  public ObjectTerm clone() {
    if (object instanceof Cloneable && Model.arrayLength(object) < 0) {
      throw Model.unsupported("copying an ObjectTerm whose object is Cloneable");
    }
    return this;
  }

  public boolean equals(Object other) {
    return object != null && other instanceof ObjectTermImpl term && object.equals(term.object);
  }

  protected int calcHashCode() {
    return object.hashCode();
  }

  public String toString() {
    return object.toString();
  }
}
