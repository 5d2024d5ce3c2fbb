package jason.environment.grid;

import java.io.Serializable;

public final class Area implements Serializable {
  public final Location tl;
  public final Location br;

  public Area(int left, int top, int right, int bottom) {
    this(new Location(left, top), new Location(right, bottom));
  }

  public Area(Location topLeft, Location bottomRight) {
    tl = topLeft;
    br = bottomRight;
  }

  public boolean contains(Location cell) {
    return cell.isInArea(tl, br);
  }

  public Location center() {
    return new Location((tl.x + br.x) / 2, (tl.y + br.y) / 2);
  }

  public int distanceMaxBorder(Location cell) {
    return chebyshevDistanceToBorder(cell);
  }

  /** From outside it is the distance to the nearest corner, as in Jason. */
  public int chebyshevDistanceToBorder(Location cell) {
    return contains(cell) ? 0 : Math.max(nearer(cell.x, tl.x, br.x), nearer(cell.y, tl.y, br.y));
  }

  private static int nearer(int from, int one, int other) {
    return Math.min(Math.abs(one - from), Math.abs(other - from));
  }

  public int hashCode() {
    return 31 * (31 + tl.x + tl.y) + br.x + br.y;
  }

  public boolean equals(Object other) {
    return other instanceof Area area && tl.equals(area.tl) && br.equals(area.br);
  }

  public Object clone() {
    return new Area(tl.x, tl.y, br.x, br.y);
  }

  public String toString() {
    return tl + ":" + br;
  }
}
