package java.awt;

public class Frame extends Window {
  public Frame() {
    super(null);
  }

  public Frame(String title) {
    this();
  }

  public native String getTitle();
}
