package java.awt;

import java.io.Serializable;

public class Dimension implements Serializable {
  public int width;
  public int height;

  public Dimension() {}

  public Dimension(int width, int height) {
    this.width = width;
    this.height = height;
  }

  public Dimension(Dimension other) {
    this(other.width, other.height);
  }

  public double getWidth() {
    return width;
  }

  public double getHeight() {
    return height;
  }

  public void setSize(int width, int height) {
    this.width = width;
    this.height = height;
  }

  public void setSize(double width, double height) {
    setSize((int) Math.ceil(width), (int) Math.ceil(height));
  }

  public boolean equals(Object other) {
    return other instanceof Dimension size && size.width == width && size.height == height;
  }

  public int hashCode() {
    return (width + height) * (width + height + 1) / 2 + width;
  }

  public String toString() {
    return getClass().getName() + "[width=" + width + ",height=" + height + "]";
  }
}
