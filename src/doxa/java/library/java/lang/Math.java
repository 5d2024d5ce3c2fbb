package java.lang;

import doxa.lang.Model;

/** What can be done by comparisons and casts is, so that it works on a lazy random number. */
public final class Math {
  public static final double E = 2.718281828459045;
  public static final double PI = 3.141592653589793;

  /** From here on every double is whole. */
  private static final double WHOLE = 4503599627370496.0;

  private Math() {}

  public static double random() {
    return Model.uniformDouble();
  }

  public static native double sqrt(double x);

  public static native double cbrt(double x);

  public static native double sin(double x);

  public static native double cos(double x);

  public static native double tan(double x);

  public static native double asin(double x);

  public static native double acos(double x);

  public static native double atan(double x);

  public static native double sinh(double x);

  public static native double cosh(double x);

  public static native double tanh(double x);

  public static native double exp(double x);

  public static native double expm1(double x);

  public static native double log(double x);

  public static native double log10(double x);

  public static native double log1p(double x);

  public static native double rint(double x);

  public static native double pow(double a, double b);

  public static native double atan2(double a, double b);

  public static native double hypot(double a, double b);

  public static int abs(int x) {
    return x < 0 ? -x : x;
  }

  public static int min(int a, int b) {
    return a < b ? a : b;
  }

  public static int max(int a, int b) {
    return a > b ? a : b;
  }

  public static int floorDiv(int a, int b) {
    return a % b != 0 && (a ^ b) < 0 ? a / b - 1 : a / b;
  }

  public static int floorMod(int a, int b) {
    int rest = a % b;
    return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
  }

  public static int addExact(int a, int b) {
    if ((a + b < a) != (b < 0)) {
      throw new ArithmeticException("integer overflow");
    }
    return a + b;
  }

  public static int subtractExact(int a, int b) {
    if ((a - b > a) != (b < 0)) {
      throw new ArithmeticException("integer overflow");
    }
    return a - b;
  }

  public static int multiplyExact(int a, int b) {
    if (b == -1 ? a == Integer.MIN_VALUE : b != 0 && a * b / b != a) {
      throw new ArithmeticException("integer overflow");
    }
    return a * b;
  }

  public static int negateExact(int x) {
    return subtractExact(0, x);
  }

  public static int incrementExact(int x) {
    return addExact(x, 1);
  }

  public static int decrementExact(int x) {
    return subtractExact(x, 1);
  }

  public static long abs(long x) {
    return x < 0 ? -x : x;
  }

  public static long min(long a, long b) {
    return a < b ? a : b;
  }

  public static long max(long a, long b) {
    return a > b ? a : b;
  }

  public static long floorDiv(long a, long b) {
    return a % b != 0 && (a ^ b) < 0 ? a / b - 1 : a / b;
  }

  public static long floorMod(long a, long b) {
    long rest = a % b;
    return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
  }

  public static long addExact(long a, long b) {
    if ((a + b < a) != (b < 0)) {
      throw new ArithmeticException("long overflow");
    }
    return a + b;
  }

  public static long subtractExact(long a, long b) {
    if ((a - b > a) != (b < 0)) {
      throw new ArithmeticException("long overflow");
    }
    return a - b;
  }

  public static long multiplyExact(long a, long b) {
    if (b == -1 ? a == Long.MIN_VALUE : b != 0 && a * b / b != a) {
      throw new ArithmeticException("long overflow");
    }
    return a * b;
  }

  public static long negateExact(long x) {
    return subtractExact(0, x);
  }

  public static long incrementExact(long x) {
    return addExact(x, 1);
  }

  public static long decrementExact(long x) {
    return subtractExact(x, 1);
  }

  public static float abs(float x) {
    return x > 0 ? x : 0 - x;
  }

  public static float signum(float x) {
    return x > 0 ? 1 : x < 0 ? -1 : x;
  }

  public static float min(float a, float b) {
    return a < b ? a : a > b ? b : a != b ? a + b : a == 0 ? -(-a - b) : a;
  }

  public static float max(float a, float b) {
    return a > b ? a : a < b ? b : a != b || a == 0 ? a + b : a;
  }

  public static double abs(double x) {
    return x > 0 ? x : 0 - x;
  }

  public static double signum(double x) {
    return x > 0 ? 1 : x < 0 ? -1 : x;
  }

  public static double min(double a, double b) {
    return a < b ? a : a > b ? b : a != b ? a + b : a == 0 ? -(-a - b) : a;
  }

  public static double max(double a, double b) {
    return a > b ? a : a < b ? b : a != b || a == 0 ? a + b : a;
  }

  public static int floorMod(long a, int b) {
    return (int) floorMod(a, (long) b);
  }

  public static int toIntExact(long x) {
    if ((int) x != x) {
      throw new ArithmeticException("integer overflow");
    }
    return (int) x;
  }

  public static double floor(double x) {
    if (x >= 0 && x < WHOLE) {
      double whole = (long) x;
      return whole == 0 ? x * 0 : whole;
    }
    if (x < 0 && x > -WHOLE) {
      double whole = (long) x;
      return x < whole ? whole - 1 : whole;
    }
    return x;
  }

  public static double ceil(double x) {
    return -floor(x * -1);
  }

  public static long round(double x) {
    if (!(x > -WHOLE && x < WHOLE)) {
      return (long) x;
    }
    long whole = (long) x;
    return x >= whole + 0.5 ? whole + 1 : x < whole - 0.5 ? whole - 1 : whole;
  }

  public static int round(float x) {
    return (int) (double) round((double) x);
  }

  public static double toRadians(double degrees) {
    return degrees * (PI / 180);
  }

  public static double toDegrees(double radians) {
    return radians * (180 / PI);
  }

  public static double nextUp(double x) {
    if (!(x < Double.POSITIVE_INFINITY)) {
      return x;
    }
    return Double.longBitsToDouble(Double.doubleToLongBits(x + 0.0) + (x >= 0 ? 1 : -1));
  }

  public static float nextUp(float x) {
    if (!(x < Float.POSITIVE_INFINITY)) {
      return x;
    }
    return Float.intBitsToFloat(Float.floatToIntBits(x + 0.0f) + (x >= 0 ? 1 : -1));
  }

  public static double nextDown(double x) {
    return -nextUp(-x);
  }

  public static float nextDown(float x) {
    return -nextUp(-x);
  }
}
