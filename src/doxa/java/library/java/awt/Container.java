package java.awt;

import doxa.window.Unknown;

/** Children know their container, but not the reverse, so that labels and the like are garbage. */
public class Container extends Component {
  public Container() {}

  public Component add(Object child) {
    if (!(child instanceof Unknown) && child instanceof Component part) {
      if (part.top$() instanceof Window left) {
        left.restoreControls();
      }
      part.parent = this;
      return part;
    }
    return someChild();
  }

  /** Either may be the child, and the other its place. */
  public Component add(Object first, Object second) {
    return add(!(first instanceof Unknown) && first instanceof Component ? first : second);
  }

  public void add(Object child, Object place, int index) {
    add(child);
  }

  private native Component someChild();

  public native void remove();

  public native void removeAll();

  public native LayoutManager getLayout();

  public native void paintComponents();
}
