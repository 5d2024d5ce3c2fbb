package javax.swing;

import doxa.window.Chain;
import doxa.window.Inert;
import doxa.window.Listeners;
import javax.swing.event.ChangeListener;

@Inert
public class SpinnerNumberModel implements SpinnerModel {
  Number value;
  Comparable<?> minimum;
  Comparable<?> maximum;
  Chain<ChangeListener> listeners;
  JSpinner spinner;

  public SpinnerNumberModel() {
    value = 0;
  }

  public SpinnerNumberModel(int value, int minimum, int maximum, int step) {
    this((Number) value, (Integer) minimum, (Integer) maximum, (Number) step);
  }

  public SpinnerNumberModel(double value, double minimum, double maximum, double step) {
    this((Number) value, (Double) minimum, (Double) maximum, (Number) step);
  }

  public SpinnerNumberModel(
      Number value, Comparable<?> minimum, Comparable<?> maximum, Number step) {
    this.value = value;
    this.minimum = minimum;
    this.maximum = maximum;
  }

  public Object getValue() {
    return value;
  }

  public Number getNumber() {
    return value;
  }

  public void setValue(Object wanted) {
    if (!wanted.equals(value)) {
      value = (Number) wanted;
      tell();
    }
  }

  public void setMinimum(Comparable<?> least) {
    minimum = least;
    tell();
  }

  public void setMaximum(Comparable<?> most) {
    maximum = most;
    tell();
  }

  final void tell() {
    if (spinner != null) {
      spinner.tell();
    }
    Listeners.tellChange(listeners, this);
  }

  public void addChangeListener(ChangeListener listener) {
    listeners = Chain.before(listeners, listener);
  }
}
