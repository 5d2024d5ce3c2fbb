package java.awt.geom;

import java.io.Serializable;

public abstract class Point2D implements Cloneable {
  protected Point2D() {}

  public static class Double extends Point2D implements Serializable {
    public double x;
    public double y;

    public Double() {}

    public Double(double x, double y) {
      this.x = x;
      this.y = y;
    }

    public double getX() {
      return x;
    }

    public double getY() {
      return y;
    }

    public void setLocation(double x, double y) {
      this.x = x;
      this.y = y;
    }

    public String toString() {
      return "Point2D.Double[" + x + ", " + y + "]";
    }
  }

  public abstract double getX();

  public abstract double getY();

  public abstract void setLocation(double x, double y);

  public void setLocation(Point2D other) {
    setLocation(other.getX(), other.getY());
  }

  public static double distanceSq(double x1, double y1, double x2, double y2) {
    return (x1 - x2) * (x1 - x2) + (y1 - y2) * (y1 - y2);
  }

  public double distanceSq(double x, double y) {
    return distanceSq(x, y, getX(), getY());
  }

  public double distanceSq(Point2D other) {
    return distanceSq(other.getX(), other.getY());
  }

  public static double distance(double x1, double y1, double x2, double y2) {
    return Math.sqrt(distanceSq(x1, y1, x2, y2));
  }

  public double distance(double x, double y) {
    return Math.sqrt(distanceSq(x, y));
  }

  public double distance(Point2D other) {
    return Math.sqrt(distanceSq(other));
  }

  public Object clone() {
    try {
      return super.clone();
    } catch (CloneNotSupportedException impossible) {
      throw new Error(impossible);
    }
  }

  public boolean equals(Object other) {
    return other instanceof Point2D point && point.getX() == getX() && point.getY() == getY();
  }

  public int hashCode() {
    return Long.hashCode(
        java.lang.Double.doubleToLongBits(getX()) ^ 31 * java.lang.Double.doubleToLongBits(getY()));
  }
}
