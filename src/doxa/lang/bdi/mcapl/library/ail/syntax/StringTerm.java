package ail.syntax;

public interface StringTerm extends Term {
  String getString();

  int length();
}
