package ail.syntax.ast;

import ail.syntax.Term;

/** MCAPL's pool of ground terms, which only saves memory. */
public class GroundPredSets {
  public static void clear() {}

  public static <T extends Term> T check(T term) {
    return term;
  }

  public static <T extends Term> T check_add(T term) {
    return term;
  }

  public static <T extends Term> T check_add_percept(T term) {
    return term;
  }
}
