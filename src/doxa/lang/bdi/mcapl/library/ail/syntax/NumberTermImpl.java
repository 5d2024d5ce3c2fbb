package ail.syntax;

public final class NumberTermImpl extends DefaultTerm implements NumberTerm {
  private final double number;

  public NumberTermImpl() {
    number = 0;
  }

  public NumberTermImpl(double value) {
    number = value;
  }

  public NumberTermImpl(NumberTermImpl original) {
    number = original.number;
  }

  /** What is no number counts as 0. */
  public NumberTermImpl(String text) {
    number = parse(text);
  }

  private static double parse(String text) {
    try {
      return Double.parseDouble(text);
    } catch (RuntimeException noNumber) {
      return 0;
    }
  }

  @Override
  public double solve() {
    return number;
  }

  @Override
  public int eqcompareTo(NumberTerm other) {
    return number < other.solve() ? -1 : number > other.solve() ? 1 : 0;
  }

  @Override
  public boolean isNumeric() {
    return true;
  }

  @Override
  public NumberTerm clone() {
    return this;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof NumberTerm
        && !((NumberTerm) other).isVar()
        && Double.compare(number, ((NumberTerm) other).solve()) == 0;
  }

  @Override
  public int hashCode() {
    return (int) number * 37;
  }

  @Override
  public String toString() {
    long whole = (long) number;
    return whole == number ? String.valueOf(whole) : String.valueOf(number);
  }
}
