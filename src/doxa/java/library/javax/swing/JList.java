package javax.swing;

/** Its elements have their own type, so that a call on one is not taken for one on the window. */
public class JList<E> extends JComponent {
  public JList() {}

  public JList(Object elements) {}

  public native E getSelectedValue();

  public native java.util.List<E> getSelectedValuesList();
}
