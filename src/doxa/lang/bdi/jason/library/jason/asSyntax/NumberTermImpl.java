package jason.asSyntax;

import doxa.lang.Model;

public final class NumberTermImpl extends DefaultTerm implements NumberTerm {
  private final double value;

  public NumberTermImpl() {
    value = 0;
  }

  public NumberTermImpl(double value) {
    this.value = value;
  }

  public NumberTermImpl(NumberTermImpl other) {
    value = other.value;
  }

  public NumberTermImpl(String text) {
    value = valueOrZero(text);
  }

  private static double valueOrZero(String text) {
    try {
      return Double.parseDouble(text);
    } catch (RuntimeException e) {
      return 0;
    }
  }

  public double solve() {
    return value;
  }

  public NumberTerm clone() {
    return this;
  }

  public boolean isNumeric() {
    return true;
  }

  public boolean equals(Object other) {
    return other == this || other instanceof NumberTermImpl number && number.value == value;
  }

  protected int calcHashCode() {
    return 37 * (int) value;
  }

  public int compareTo(Term other) {
    if (other instanceof NumberTermImpl number) {
      return value < number.value ? -1 : value > number.value ? 1 : 0;
    }
    return -1;
  }

  public String toString() {
    String drawn = Model.randomText(value);
    if (drawn != null) {
      return drawn;
    }
    long whole = Math.round(value);
    return whole == value ? Long.toString(whole) : Double.toString(value);
  }
}
