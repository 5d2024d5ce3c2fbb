package java.awt;

import doxa.lang.Model;
import java.io.Serializable;

public class Rectangle implements Serializable {
  public int x;
  public int y;
  public int width;
  public int height;

  public Rectangle() {}

  public Rectangle(int width, int height) {
    this(0, 0, width, height);
  }

  public Rectangle(int x, int y, int width, int height) {
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
  }

  public Rectangle(Rectangle other) {
    this(other.x, other.y, other.width, other.height);
  }

  public Rectangle(Point corner, Dimension size) {
    this(corner.x, corner.y, size.width, size.height);
  }

  public double getX() {
    return x;
  }

  public double getY() {
    return y;
  }

  public double getWidth() {
    return width;
  }

  public double getHeight() {
    return height;
  }

  public double getCenterX() {
    return x + width / 2.0;
  }

  public double getCenterY() {
    return y + height / 2.0;
  }

  public Point getLocation() {
    return new Point(x, y);
  }

  public void setLocation(int x, int y) {
    this.x = x;
    this.y = y;
  }

  public void setSize(int width, int height) {
    this.width = width;
    this.height = height;
  }

  public void setBounds(int x, int y, int width, int height) {
    setLocation(x, y);
    setSize(width, height);
  }

  public boolean isEmpty() {
    return width <= 0 || height <= 0;
  }

  public boolean contains(int column, int row) {
    return column >= x && row >= y && column < (long) x + width && row < (long) y + height;
  }

  public boolean contains(Point point) {
    return contains(point.x, point.y);
  }

  public boolean intersects(Rectangle other) {
    return !isEmpty()
        && !other.isEmpty()
        && x < (long) other.x + other.width
        && other.x < (long) x + width
        && y < (long) other.y + other.height
        && other.y < (long) y + height;
  }

  public boolean equals(Object other) {
    return other instanceof Rectangle box
        && box.x == x
        && box.y == y
        && box.width == width
        && box.height == height;
  }

  public int hashCode() {
    throw Model.unsupported("Rectangle.hashCode()");
  }

  public String toString() {
    return getClass().getName() + "[x=" + x + ",y=" + y + ",width=" + width + ",height=" + height
        + "]";
  }
}
