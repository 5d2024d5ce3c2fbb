package java.awt;

public class Panel extends Container {
  public Panel() {}

  public Panel(LayoutManager layout) {}
}
