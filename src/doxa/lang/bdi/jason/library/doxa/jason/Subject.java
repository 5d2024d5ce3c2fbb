package doxa.jason;

import doxa.terms.Host;
import doxa.terms.Inspector;
import jason.asSyntax.Term;
import jason.environment.grid.Location;

/** What properties and stories read of a Jason project: the fields of its environment. */
public final class Subject implements Inspector.Subject {
  @Override
  public Object root() {
    return Platform.environment();
  }

  @Override
  public boolean isTerm(Object object) {
    return object instanceof Term || object instanceof Location;
  }

  @Override
  public int termOf(Object object) {
    if (object instanceof Location) {
      Location place = (Location) object;
      return Views.term("Location", Host.number(place.x), Host.number(place.y));
    }
    return Codec.encode((Term) object);
  }
}
