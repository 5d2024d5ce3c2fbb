package javax.swing;

import doxa.lang.Model;
import doxa.window.Chain;
import doxa.window.Control;
import doxa.window.Inputs;
import doxa.window.Listeners;
import doxa.window.Relevance;
import java.awt.event.ActionListener;
import java.awt.event.ItemListener;
import javax.swing.event.ChangeListener;

public abstract class AbstractButton extends JComponent implements SwingConstants {
  ButtonGroup group;
  private final Click click = new Click();
  private String text = "";
  private String command;
  private Action action;
  private boolean isToggle;
  private boolean isSelected;
  private Chain<ActionListener> actionListeners;
  private Chain<ItemListener> itemListeners;
  private Chain<ChangeListener> changeListeners;

  private final class Click extends Control {
    /** The button's first text, by which a story names it. */
    String caption;

    Click() {
      super(AbstractButton.this);
    }

    protected int events() {
      boolean matters =
          Listeners.takeActions(actionListeners)
              || Listeners.takeChanges(changeListeners)
              || isToggle && (Relevance.isNeeded(isSelected) || Listeners.takeItems(itemListeners));
      return matters && (action == null || action.isEnabled()) ? 1 : 0;
    }

    protected void deliver(int event) {
      String name = Relevance.isNeeded(text) ? text : caption;
      Model.note(name == null ? "a person clicks a button" : "a person clicks '" + name + "'");
      doClick();
    }
  }

  protected AbstractButton() {}

  /** A program may ask for its state without listening. */
  final void makeToggle(boolean isOn) {
    isToggle = true;
    isSelected = isOn;
    Inputs.add(click);
  }

  public void setText(String text) {
    this.text = text;
    if (click.caption == null || click.caption.isEmpty()) {
      click.caption = text;
    }
  }

  public String getText() {
    return text;
  }

  public void setActionCommand(String command) {
    this.command = command;
  }

  public String getActionCommand() {
    return command != null ? command : text;
  }

  public void setAction(Action action) {
    removeActionListener(this.action);
    this.action = action;
    addActionListener(action);
    setText(action == null ? null : (String) action.getValue(Action.NAME));
  }

  public Action getAction() {
    return action;
  }

  public boolean isSelected() {
    return isSelected;
  }

  public void setSelected(boolean isOn) {
    if (group == null) {
      select(isOn);
    } else if (isOn) {
      group.choose(this);
    }
  }

  final void select(boolean isOn) {
    if (isSelected != isOn) {
      isSelected = isOn;
      Listeners.tellChange(changeListeners, this);
      Listeners.tellItem(itemListeners, this, this, isOn);
    }
  }

  /** A listener to changes is told as the button is armed, pressed, let go and disarmed. */
  public void doClick() {
    if (isEnabled()) {
      Listeners.tellChange(changeListeners, this);
      Listeners.tellChange(changeListeners, this);
      if (isToggle) {
        setSelected(!isSelected);
        Listeners.tellChange(changeListeners, this);
      }
      Listeners.tellAction(actionListeners, this, getActionCommand());
      if (!isToggle) {
        Listeners.tellChange(changeListeners, this);
      }
      Listeners.tellChange(changeListeners, this);
    }
  }

  public void doClick(int milliseconds) {
    doClick();
  }

  public void addActionListener(ActionListener listener) {
    actionListeners = Chain.before(actionListeners, listener);
    Inputs.add(click);
  }

  public void removeActionListener(ActionListener listener) {
    actionListeners = Chain.without(actionListeners, listener);
  }

  public void addItemListener(ItemListener listener) {
    itemListeners = Chain.before(itemListeners, listener);
  }

  public void removeItemListener(ItemListener listener) {
    itemListeners = Chain.without(itemListeners, listener);
  }

  public void addChangeListener(ChangeListener listener) {
    changeListeners = Chain.before(changeListeners, listener);
    Inputs.add(click);
  }

  public void removeChangeListener(ChangeListener listener) {
    changeListeners = Chain.without(changeListeners, listener);
  }

  public ButtonModel getModel() {
    throw Model.unsupported("the model of a button");
  }

  public void setModel(ButtonModel model) {
    throw Model.unsupported("the model of a button");
  }
}
