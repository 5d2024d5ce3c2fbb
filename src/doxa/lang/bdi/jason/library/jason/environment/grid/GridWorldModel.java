package jason.environment.grid;

import doxa.lang.Model;
import java.util.Random;

/** Subclasses override these methods freely, so each calls the same others as in Jason. */
public class GridWorldModel {
  public static final int CLEAN = 0;
  public static final int AGENT = 2;
  public static final int OBSTACLE = 4;

  private static final int DRAWS_PER_CELL = 5;

  protected int width;
  protected int height;
  protected int[][] data;
  protected Location[] agPos;
  protected GridWorldView view;
  protected Random random = new Random();

  protected GridWorldModel(int width, int height, int agents) {
    this.width = width;
    this.height = height;
    data = new int[width][height];
    agPos = new Location[agents];
    for (int agent = 0; agent < agents; agent++) {
      agPos[agent] = new Location(-1, -1);
    }
  }

  public void setView(GridWorldView view) {
    this.view = view;
  }

  public int getWidth() {
    return width;
  }

  public int getHeight() {
    return height;
  }

  public int getNbOfAgs() {
    return agPos.length;
  }

  public boolean inGrid(Location cell) {
    return inGrid(cell.x, cell.y);
  }

  public boolean inGrid(int x, int y) {
    return 0 <= x && x < width && 0 <= y && y < height;
  }

  private boolean holds(int things, int x, int y) {
    return (data[x][y] & things) != 0;
  }

  public boolean hasObject(int things, Location cell) {
    return inGrid(cell.x, cell.y) && holds(things, cell.x, cell.y);
  }

  public boolean hasObject(int things, int x, int y) {
    return inGrid(x, y) && holds(things, x, y);
  }

  public int countObjects(int things) {
    int count = 0;
    for (int cell = 0; cell < width * height; cell++) {
      count += hasObject(things, cell / height, cell % height) ? 1 : 0;
    }
    return count;
  }

  private void show(int x, int y) {
    if (view != null) {
      view.update(x, y);
    }
  }

  public void set(int things, int x, int y) {
    data[x][y] = things;
    show(x, y);
  }

  public void add(int things, Location cell) {
    add(things, cell.x, cell.y);
  }

  public void add(int things, int x, int y) {
    data[x][y] |= things;
    show(x, y);
  }

  public void addWall(int left, int top, int right, int bottom) {
    for (int x = left; x <= right; x++) {
      for (int y = top; y <= bottom; y++) {
        add(OBSTACLE, x, y);
      }
    }
  }

  public void remove(int things, Location cell) {
    remove(things, cell.x, cell.y);
  }

  public void remove(int things, int x, int y) {
    data[x][y] &= ~things;
    show(x, y);
  }

  public void removeAll(int things) {
    for (int cell = 0; cell < width * height; cell++) {
      remove(things, cell / height, cell % height);
    }
  }

  /** The cell that it leaves loses its mark even if another agent is there. */
  public void setAgPos(int agent, Location cell) {
    Location left = getAgPos(agent);
    if (left != null) {
      remove(AGENT, left.x, left.y);
    }
    agPos[agent] = cell;
    add(AGENT, cell.x, cell.y);
  }

  public void setAgPos(int agent, int x, int y) {
    setAgPos(agent, new Location(x, y));
  }

  /** A copy; null if there is no such agent or it is nowhere. */
  public Location getAgPos(int agent) {
    Location cell = agPos != null && agent >= 0 && agent < agPos.length ? agPos[agent] : null;
    return cell == null || cell.x == -1 ? null : new Location(cell.x, cell.y);
  }

  public int getAgAtPos(Location cell) {
    return getAgAtPos(cell.x, cell.y);
  }

  public int getAgAtPos(int x, int y) {
    int agent = 0;
    while (agent < agPos.length && (agPos[agent].x != x || agPos[agent].y != y)) {
      agent++;
    }
    return agent < agPos.length ? agent : -1;
  }

  public boolean isFree(Location cell) {
    return isFree(cell.x, cell.y);
  }

  public boolean isFree(int x, int y) {
    return inGrid(x, y) && !holds(OBSTACLE | AGENT, x, y);
  }

  public boolean isFree(int things, Location cell) {
    return inGrid(cell.x, cell.y) && !holds(things, cell.x, cell.y);
  }

  public boolean isFree(int things, int x, int y) {
    return inGrid(x, y) && !holds(things, x, y);
  }

  public boolean isFreeOfObstacle(Location cell) {
    return isFree(OBSTACLE, cell);
  }

  public boolean isFreeOfObstacle(int x, int y) {
    return isFree(OBSTACLE, x, y);
  }

  protected Location getFreePos() {
    return draw(cell -> isFree(cell));
  }

  protected Location getFreePos(int things) {
    return draw(cell -> isFree(things, cell));
  }

  /**
   * Jason draws cells until one suits, and gives up with null after five draws for each cell. That
   * is one choice here. Giving up is left out where it is too unlikely to have a probability.
   */
  private Location draw(java.util.function.Predicate<Location> suits) {
    int columns = getWidth();
    int rows = getHeight();
    int draws = columns * rows * DRAWS_PER_CELL;
    if (!random.isChoosing$()) {
      for (; draws > 0; draws--) {
        Location cell = new Location(random.nextInt(columns), random.nextInt(rows));
        if (suits.test(cell)) {
          return cell;
        }
      }
      return null;
    }
    int[] free = new int[columns * rows];
    int count = 0;
    for (int cell = 0; cell < free.length; cell++) {
      if (suits.test(new Location(cell / rows, cell % rows))) {
        free[count++] = cell;
      }
    }
    double misses = count == 0 ? 1 : Math.pow(1 - (double) count / free.length, draws);
    if (misses >= 0x1p-40 && Model.weighted(new double[] {1 - misses, misses}) == 1) {
      return null;
    }
    int cell = free[Model.uniform(count)];
    return new Location(cell / rows, cell % rows);
  }
}
