package jason.environment.grid;

import java.awt.Canvas;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics;
import javax.swing.JFrame;

/** It never draws. Its cells have the size that they would have in a window without a border. */
public class GridWorldView extends JFrame {
  protected int cellSizeW;
  protected int cellSizeH;
  protected GridCanvas drawArea;
  protected GridWorldModel model;
  protected Font defaultFont = new Font("Arial", Font.BOLD, 10);

  public GridWorldView(GridWorldModel model, String title, int windowSize) {
    this.model = model;
    cellSizeW = Math.max(1, windowSize / Math.max(1, model.getWidth()));
    cellSizeH = Math.max(1, windowSize / Math.max(1, model.getHeight()));
    initComponents(windowSize);
    model.setView(this);
  }

  public void initComponents(int width) {
    drawArea = new GridCanvas();
    add(drawArea);
  }

  public void update() {
    repaint();
  }

  public void update(int x, int y) {}

  public void drawObstacle(Graphics graphics, int x, int y) {}

  public void drawAgent(Graphics graphics, int x, int y, Color color, int id) {}

  public void drawString(Graphics graphics, int x, int y, Font font, String text) {}

  public void drawEmpty(Graphics graphics, int x, int y) {}

  public void draw(Graphics graphics, int x, int y, int object) {}

  public Canvas getCanvas() {
    return drawArea;
  }

  public GridWorldModel getModel() {
    return model;
  }

  public class GridCanvas extends Canvas {
    public int columns$() {
      return model.getWidth();
    }

    public int rows$() {
      return model.getHeight();
    }

    public int middleOfColumn$(int column) {
      return column * cellSizeW + cellSizeW / 2;
    }

    public int middleOfRow$(int row) {
      return row * cellSizeH + cellSizeH / 2;
    }
  }
}
