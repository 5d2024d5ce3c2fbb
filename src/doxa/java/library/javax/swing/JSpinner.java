package javax.swing;

import doxa.lang.Model;
import doxa.window.Chain;
import doxa.window.Control;
import doxa.window.Inputs;
import doxa.window.Listeners;
import doxa.window.Relevance;
import javax.swing.event.ChangeListener;

/** A person can type any whole number between its bounds, whatever its step. */
public class JSpinner extends JComponent {
  private SpinnerNumberModel model;
  private Chain<ChangeListener> listeners;

  private final class Spin extends Control {
    Spin() {
      super(JSpinner.this);
    }

    /** 0 if they are too many. */
    private int values() {
      return model.minimum instanceof Integer least
              && model.maximum instanceof Integer most
              && (long) most - least < MOST_EVENTS
          ? most - least + 1
          : 0;
    }

    protected int events() {
      if (Relevance.isNeeded(model.value)) {
        return Math.max(1, values());
      }
      return Listeners.takeChanges(listeners) || Listeners.takeChanges(model.listeners) ? 1 : 0;
    }

    protected void deliver(int event) {
      if (!Relevance.isNeeded(model.value)) {
        Model.note("a person sets a spinner");
        model.tell();
        return;
      }
      if (values() == 0) {
        throw Model.unsupported("a spinner that has no bounds, real numbers or too many values");
      }
      int target = (Integer) model.minimum + event;
      Model.note("a person sets a spinner to " + target);
      setValue(target);
    }
  }

  public JSpinner() {
    this(new SpinnerNumberModel());
  }

  public JSpinner(SpinnerModel model) {
    setModel(model);
    Inputs.add(new Spin());
  }

  public void setModel(SpinnerModel given) {
    if (!(given instanceof SpinnerNumberModel numbers) || numbers.spinner != null) {
      throw Model.unsupported("a spinner with a shared model, or with one that has no numbers");
    }
    if (model != null) {
      model.spinner = null;
    }
    model = numbers;
    numbers.spinner = this;
  }

  public SpinnerModel getModel() {
    return model;
  }

  public Object getValue() {
    return model.value;
  }

  public void setValue(Object value) {
    model.setValue(value);
  }

  final void tell() {
    Listeners.tellChange(listeners, this);
  }

  public void addChangeListener(ChangeListener listener) {
    listeners = Chain.before(listeners, listener);
  }

  public void removeChangeListener(ChangeListener listener) {
    listeners = Chain.without(listeners, listener);
  }
}
