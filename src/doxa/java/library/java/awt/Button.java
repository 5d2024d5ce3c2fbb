package java.awt;

import javax.swing.AbstractButton;

public class Button extends AbstractButton {
  public Button() {}

  public Button(String label) {
    setText(label);
  }

  public void setLabel(String label) {
    setText(label);
  }

  public String getLabel() {
    return getText();
  }
}
