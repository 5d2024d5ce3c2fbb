package java.awt;

import java.awt.geom.Point2D;
import java.io.Serializable;

public class Point extends Point2D implements Serializable {
  public int x;
  public int y;

  public Point() {}

  public Point(int x, int y) {
    this.x = x;
    this.y = y;
  }

  public Point(Point other) {
    this(other.x, other.y);
  }

  public double getX() {
    return x;
  }

  public double getY() {
    return y;
  }

  public Point getLocation() {
    return new Point(x, y);
  }

  public void setLocation(int x, int y) {
    move(x, y);
  }

  public void setLocation(double x, double y) {
    move((int) Math.floor(x + 0.5), (int) Math.floor(y + 0.5));
  }

  public void setLocation(Point other) {
    move(other.x, other.y);
  }

  public void move(int x, int y) {
    this.x = x;
    this.y = y;
  }

  public void translate(int dx, int dy) {
    move(x + dx, y + dy);
  }

  public String toString() {
    return getClass().getName() + "[x=" + x + ",y=" + y + "]";
  }
}
