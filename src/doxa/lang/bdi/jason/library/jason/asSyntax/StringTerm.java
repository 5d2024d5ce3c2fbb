package jason.asSyntax;

public interface StringTerm extends Term {
  String getString();

  int length();
}
