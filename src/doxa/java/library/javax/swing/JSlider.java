package javax.swing;

import doxa.lang.Model;
import doxa.window.Chain;
import doxa.window.Control;
import doxa.window.Inputs;
import doxa.window.Listeners;
import doxa.window.Relevance;
import javax.swing.event.ChangeListener;

public class JSlider extends JComponent implements SwingConstants {
  private int minimum;
  private int maximum;
  private int value;
  private int majorSpacing;
  private int minorSpacing;
  private boolean snaps;
  private boolean isAdjusting;
  private Chain<ChangeListener> listeners;

  /** Listeners are told even if the value stays, as when the knob is only pressed. */
  private final class Move extends Control {
    Move() {
      super(JSlider.this);
    }

    private int step() {
      return !snaps ? 1 : minorSpacing > 0 ? minorSpacing : Math.max(1, majorSpacing);
    }

    private long values() {
      return Relevance.isNeeded(value) ? ((long) maximum - minimum + step() - 1) / step() + 1 : 1;
    }

    protected int events() {
      int ways = Relevance.isNeeded(isAdjusting) ? 2 : 1;
      if (values() == 1 && ways == 1 && !Listeners.takeChanges(listeners)) {
        return 0;
      }
      return values() > MOST_EVENTS ? 1 : ways * (int) values();
    }

    protected void deliver(int event) {
      if (values() > MOST_EVENTS) {
        throw Model.unsupported("a slider with more than " + MOST_EVENTS + " values");
      }
      boolean holds = event >= values();
      int target = (int) Math.min(maximum, minimum + event % values() * step());
      String verb = holds ? "a person drags a slider" : "a person moves a slider";
      Model.note(Relevance.isNeeded(value) ? verb + " to " + target : verb);
      isAdjusting = holds;
      value = target;
      Listeners.tellChange(listeners, JSlider.this);
    }
  }

  public JSlider() {
    this(0, 100, 50);
  }

  public JSlider(int orientation) {
    this();
  }

  public JSlider(int minimum, int maximum) {
    this(minimum, maximum, (minimum + maximum) / 2);
  }

  public JSlider(int orientation, int minimum, int maximum, int value) {
    this(minimum, maximum, value);
  }

  public JSlider(int minimum, int maximum, int value) {
    this.minimum = minimum;
    this.maximum = maximum;
    this.value = value;
    Inputs.add(new Move());
  }

  public int getValue() {
    return value;
  }

  public void setValue(int wanted) {
    int within = Math.max(minimum, Math.min(maximum, wanted));
    if (within != value) {
      value = within;
      Listeners.tellChange(listeners, this);
    }
  }

  public int getMinimum() {
    return minimum;
  }

  public void setMinimum(int least) {
    setRange(least, Math.max(least, maximum));
  }

  public int getMaximum() {
    return maximum;
  }

  public void setMaximum(int most) {
    setRange(Math.min(most, minimum), most);
  }

  private void setRange(int least, int most) {
    if (least != minimum || most != maximum) {
      minimum = least;
      maximum = most;
      value = Math.max(least, Math.min(most, value));
      Listeners.tellChange(listeners, this);
    }
  }

  public boolean getValueIsAdjusting() {
    return isAdjusting;
  }

  public void setMajorTickSpacing(int spacing) {
    majorSpacing = spacing;
  }

  public void setMinorTickSpacing(int spacing) {
    minorSpacing = spacing;
  }

  public void setSnapToTicks(boolean snaps) {
    this.snaps = snaps;
  }

  public void addChangeListener(ChangeListener listener) {
    listeners = Chain.before(listeners, listener);
  }

  public void removeChangeListener(ChangeListener listener) {
    listeners = Chain.without(listeners, listener);
  }

  public BoundedRangeModel getModel() {
    throw Model.unsupported("the model of a slider");
  }

  public void setModel(BoundedRangeModel model) {
    throw Model.unsupported("the model of a slider");
  }
}
