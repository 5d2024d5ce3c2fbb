package javax.swing.event;

import java.awt.event.MouseAdapter;

public abstract class MouseInputAdapter extends MouseAdapter implements MouseInputListener {}
