package javax.swing.event;

import java.awt.event.MouseListener;
import java.awt.event.MouseMotionListener;

public interface MouseInputListener extends MouseListener, MouseMotionListener {}
