package cartago.tools;

import cartago.Artifact;
import doxa.cartago.Operation;
import doxa.lang.Threads;
import java.awt.ItemSelectable;
import java.awt.event.ActionEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.util.EventObject;
import javax.swing.AbstractAction;
import javax.swing.AbstractButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JList;
import javax.swing.JSlider;
import javax.swing.KeyStroke;

/** Each event of a window starts an internal operation. */
public abstract class GUIArtifact extends Artifact {
  /** A subclass with an init() of its own gets no events, unless it calls this one. */
  private boolean isListening;

  protected void init() {
    setup();
    isListening = true;
  }

  @Override
  public boolean init$(Object[] arguments) throws Exception {
    if (arguments.length == 0) {
      init();
    }
    return arguments.length == 0;
  }

  public void setup() {}

  protected void setMainFrame(JFrame frame) {}

  /** The next event comes only once this one's operation has begun, so that they do not pile up. */
  private void start(String name, EventObject event) {
    if (isListening && kernel$.isPresent()) {
      Operation operation = kernel$.startInternal(name, new Object[] {event});
      Threads.await(() -> operation.hasBegun());
    }
  }

  protected void linkActionEventToOp(AbstractButton source, String name) {
    source.addActionListener(event -> start(name, event));
  }

  protected void linkActionEventToOp(JComboBox source, String name) {
    source.addActionListener(event -> start(name, event));
  }

  protected void linkItemEventToOp(ItemSelectable source, String name) {
    source.addItemListener(event -> start(name, event));
  }

  protected void linkListSelectionEventToOp(JList source, String name) {
    source.addListSelectionListener(event -> start(name, event));
  }

  protected void linkChangeEventToOp(JSlider source, String name) {
    source.addChangeListener(event -> start(name, event));
  }

  protected void linkWindowClosingEventToOp(JFrame source, String name) {
    source.addWindowListener(
        new WindowAdapter() {
          @Override
          public void windowClosing(WindowEvent event) {
            start(name, event);
          }
        });
  }

  protected void linkKeyStrokeToOp(JComponent source, String key, String name) {
    source.getInputMap().put(KeyStroke.getKeyStroke(key), "myAction");
    source
        .getActionMap()
        .put(
            "myAction",
            new AbstractAction() {
              @Override
              public void actionPerformed(ActionEvent event) {
                start(name, event);
              }
            });
  }

  protected void linkMouseEventToOp(JComponent source, String type, String name) {
    source.addMouseListener(new Mouse(type, name));
    source.addMouseMotionListener(new Mouse(type, name));
  }

  protected void linkMouseEventToOp(JFrame source, String type, String name) {
    source.addMouseListener(new Mouse(type, name));
    source.addMouseMotionListener(new Mouse(type, name));
  }

  private final class Mouse extends MouseAdapter {
    private final String wanted;
    private final String name;

    Mouse(String wanted, String name) {
      this.wanted = wanted;
      this.name = name;
    }

    private void hear(String type, MouseEvent event) {
      if (type.equals(wanted)) {
        start(name, event);
      }
    }

    @Override
    public void mouseClicked(MouseEvent event) {
      hear("mouseClicked", event);
    }

    @Override
    public void mousePressed(MouseEvent event) {
      hear("mousePressed", event);
    }

    @Override
    public void mouseReleased(MouseEvent event) {
      hear("mouseReleased", event);
    }

    @Override
    public void mouseEntered(MouseEvent event) {
      hear("mouseEntered", event);
    }

    @Override
    public void mouseExited(MouseEvent event) {
      hear("mouseExited", event);
    }

    @Override
    public void mouseMoved(MouseEvent event) {
      hear("mouseMoved", event);
    }

    @Override
    public void mouseDragged(MouseEvent event) {
      hear("mouseDragged", event);
    }
  }
}
