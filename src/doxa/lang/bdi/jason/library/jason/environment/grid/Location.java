package jason.environment.grid;

import java.io.Serializable;

public final class Location implements Serializable {
  public int x;
  public int y;

  public Location(int x, int y) {
    this.x = x;
    this.y = y;
  }

  private int across(Location other) {
    return Math.abs(x - other.x);
  }

  private int down(Location other) {
    return Math.abs(y - other.y);
  }

  public int distanceManhattan(Location other) {
    return across(other) + down(other);
  }

  public int distance(Location other) {
    return distanceManhattan(other);
  }

  public double distanceEuclidean(Location other) {
    double across = across(other);
    double down = down(other);
    return Math.sqrt(across * across + down * down);
  }

  public int distanceChebyshev(Location other) {
    return Math.max(across(other), down(other));
  }

  public int maxBorder(Location other) {
    return distanceChebyshev(other);
  }

  public boolean isInArea(Location topLeft, Location bottomRight) {
    return topLeft.x <= x && x <= bottomRight.x && topLeft.y <= y && y <= bottomRight.y;
  }

  public boolean isInArea(Area area) {
    return isInArea(area.tl, area.br);
  }

  /** So Jason spells it. A cell is its own neighbour. */
  public boolean isNeigbour(Location other) {
    return distanceChebyshev(other) <= 1;
  }

  public int hashCode() {
    return 31 * (31 + x) + y;
  }

  public boolean equals(Object other) {
    return other instanceof Location cell && cell.x == x && cell.y == y;
  }

  public Object clone() {
    return new Location(x, y);
  }

  public String toString() {
    return x + "," + y;
  }
}
