package jason.asSyntax;

import jason.NoValueException;

public interface NumberTerm extends Term {
  double solve() throws NoValueException;
}
