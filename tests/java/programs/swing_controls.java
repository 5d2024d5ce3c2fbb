import java.awt.*;
import java.awt.event.*;
import javax.swing.*;
import javax.swing.event.*;

/** What listeners are told when the program itself works the controls. */
public class swing_controls {
  static String log = "";

  static void show(Object value) {
    // What is only printed would be left out.
    System.out.println(new StringBuilder(log).append("=> ").append(value));
    log = "";
  }

  static <T extends AbstractButton> T heard(T button) {
    button.addActionListener(e -> log += "action:" + e.getActionCommand() + " ");
    button.addItemListener(e -> log += button.getText() + ":" + e.getStateChange() + " ");
    return button;
  }

  static void buttons() {
    JButton go = heard(new JButton("go"));
    go.addActionListener(e -> log += "newer ");
    go.addChangeListener(e -> log += "change ");
    go.doClick(0);
    show(go.isSelected());
    JCheckBox box = heard(new JCheckBox("box"));
    box.setActionCommand("tick");
    box.doClick(0);
    box.setSelected(true);
    box.setSelected(false);
    box.setEnabled(false);
    box.doClick(0);
    show(box.isSelected());
    JToggleButton toggle = heard(new JToggleButton("toggle"));
    toggle.addChangeListener(e -> log += "change ");
    toggle.doClick(0);
    show(toggle.isSelected());
    JRadioButton one = heard(new JRadioButton("one", true));
    JRadioButton two = heard(new JRadioButton("two", true));
    ButtonGroup group = new ButtonGroup();
    group.add(one);
    group.add(two);
    one.addItemListener(e -> log += two.isSelected() + " ");
    two.doClick(0);
    two.doClick(0);
    two.setSelected(false);
    show(two.isSelected());
    group.clearSelection();
    show(two.isSelected());
  }

  static void comboBoxes() {
    JComboBox<String> box = new JComboBox<>();
    box.addActionListener(e -> log += "action ");
    box.addItemListener(e -> log += e.getItem() + ":" + e.getStateChange() + " ");
    for (String item : new String[] {"a", "b", "c"}) {
      box.addItem(item);
      show(box.getSelectedIndex());
    }
    box.setSelectedIndex(0);
    box.setSelectedItem("c");
    box.setSelectedItem("none");
    show(box.getSelectedItem());
    box.removeItem("c");
    box.insertItemAt("z", 0);
    show(box.getSelectedIndex());
    box.setSelectedIndex(-1);
    box.getModel().setSelectedItem("z");
    box.removeItemAt(0);
    show(box.getItemCount());
    try {
      box.setSelectedIndex(2);
    } catch (IllegalArgumentException e) {
      show(e.getMessage());
    }
    box.removeAllItems();
    show(box.getSelectedItem());
  }

  static void ranges() {
    JSlider slider = new JSlider();
    slider.addChangeListener(e -> log += slider.getValue() + " ");
    slider.setValue(50);
    slider.setValue(200);
    slider.setMaximum(70);
    slider.setMinimum(80);
    slider.setMinimum(80);
    slider.setMaximum(-5);
    show(slider.getMinimum() + " " + slider.getMaximum() + " " + new JSlider(3, 8).getValue());
    JSpinner spinner = new JSpinner(new SpinnerNumberModel(1, 0, 5, 1));
    spinner.addChangeListener(e -> log += spinner.getValue() + " ");
    spinner.setValue(1);
    spinner.setValue(9);
    show(spinner.getValue());
  }

  public static void main(String[] args) {
    buttons();
    comboBoxes();
    ranges();
    Point point = new Point(1, 2);
    point.translate(2, -7);
    show(point + " " + point.hashCode() + " " + new Point(1, 2).hashCode());
    show(point.equals(new java.awt.geom.Point2D.Double(3, -5)) + " " + point.distance(0, -1));
    show(new Dimension(3, 4) + " " + new Dimension(3, 4).hashCode());
    Rectangle box = new Rectangle(0, 0, 2, 2);
    show(box + " " + box.contains(2, 1) + box.contains(1, 1) + box.intersects(new Rectangle(1, 1)));
    show(Color.pink + " " + Color.ORANGE.getRGB() + " " + new Color(0.5f, 0.2f, 1f).hashCode());
  }
}
