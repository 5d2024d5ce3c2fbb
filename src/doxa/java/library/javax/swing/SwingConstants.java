package javax.swing;

public interface SwingConstants {
  int CENTER = 0;
  int TOP = 1;
  int LEFT = 2;
  int BOTTOM = 3;
  int RIGHT = 4;
  int NORTH = 1;
  int NORTH_EAST = 2;
  int EAST = 3;
  int SOUTH_EAST = 4;
  int SOUTH = 5;
  int SOUTH_WEST = 6;
  int WEST = 7;
  int NORTH_WEST = 8;
  int HORIZONTAL = 0;
  int VERTICAL = 1;
  int LEADING = 10;
  int TRAILING = 11;
  int NEXT = 12;
  int PREVIOUS = 13;
}
