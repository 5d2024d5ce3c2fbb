package ail.syntax;

public interface NumberTerm extends Term {
  double solve();

  int eqcompareTo(NumberTerm other);
}
