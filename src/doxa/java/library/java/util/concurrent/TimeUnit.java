package java.util.concurrent;

public enum TimeUnit {
  NANOSECONDS,
  MICROSECONDS,
  MILLISECONDS,
  SECONDS,
  MINUTES,
  HOURS,
  DAYS;

  private long nanoseconds() {
    return switch (ordinal()) {
      case 0 -> 1L;
      case 1 -> 1_000L;
      case 2 -> 1_000_000L;
      case 3 -> 1_000_000_000L;
      case 4 -> 60_000_000_000L;
      case 5 -> 3_600_000_000_000L;
      default -> 86_400_000_000_000L;
    };
  }

  public long convert(long duration, TimeUnit from) {
    if (from.ordinal() <= ordinal()) {
      return duration / (nanoseconds() / from.nanoseconds());
    }
    long factor = from.nanoseconds() / nanoseconds();
    if (duration > Long.MAX_VALUE / factor) {
      return Long.MAX_VALUE;
    }
    return duration < -(Long.MAX_VALUE / factor) ? Long.MIN_VALUE : duration * factor;
  }

  public long toNanos(long duration) {
    return NANOSECONDS.convert(duration, this);
  }

  public long toMicros(long duration) {
    return MICROSECONDS.convert(duration, this);
  }

  public long toMillis(long duration) {
    return MILLISECONDS.convert(duration, this);
  }

  public long toSeconds(long duration) {
    return SECONDS.convert(duration, this);
  }

  public long toMinutes(long duration) {
    return MINUTES.convert(duration, this);
  }

  public long toHours(long duration) {
    return HOURS.convert(duration, this);
  }

  public long toDays(long duration) {
    return DAYS.convert(duration, this);
  }

  /** For doxa's own classes: how long to wait, in whole milliseconds. */
  public long toLimit(long duration) {
    return duration <= 0 ? 0 : Math.max(1, toMillis(duration));
  }

  public void sleep(long duration) throws InterruptedException {
    if (duration > 0) {
      Thread.sleep(toLimit(duration));
    }
  }
}
