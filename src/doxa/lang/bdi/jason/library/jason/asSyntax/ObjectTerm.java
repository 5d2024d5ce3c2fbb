package jason.asSyntax;

public interface ObjectTerm extends Term {
  Object getObject();
}
