package doxa.util;

/** A sum of doubles with Kahan's compensation, as streams make it. */
public final class Sum {
  private double high;
  private double error;
  private double plain;
  private long count;

  public void add(double value) {
    double corrected = value - error;
    double next = high + corrected;
    error = (next - high) - corrected;
    high = next;
    plain += value;
    count++;
  }

  public double total() {
    double total = high - error;
    return Double.isNaN(total) && Double.isInfinite(plain) ? plain : total;
  }

  public long count() {
    return count;
  }
}
