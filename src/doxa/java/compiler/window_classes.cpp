#include "doxa/java/compiler/window_classes.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace doxa::java {
namespace {

/// Each package's classes. A star marks the subclasses of java.awt.Component.
constexpr std::pair<std::string_view, std::string_view> window_packages[] = {
    {"java.awt",
     "*Button *Canvas *Checkbox *Choice *Component *Container *Dialog *FileDialog *Frame *Label "
     "*Panel *ScrollPane *Scrollbar *TextArea *TextComponent *TextField *Window AWTEvent "
     "AWTKeyStroke Adjustable AlphaComposite BasicStroke BorderLayout BufferCapabilities "
     "CardLayout CheckboxGroup CheckboxMenuItem Color ComponentOrientation Composite "
     "CompositeContext ContainerOrderFocusTraversalPolicy Cursor DefaultFocusTraversalPolicy "
     "DefaultKeyboardFocusManager Dimension DisplayMode Event EventQueue FlowLayout "
     "FocusTraversalPolicy Font FontMetrics GradientPaint Graphics Graphics2D "
     "GraphicsConfigTemplate GraphicsConfiguration GraphicsDevice GraphicsEnvironment "
     "GridBagConstraints GridBagLayout GridBagLayoutInfo GridLayout Image ImageCapabilities "
     "Insets ItemSelectable JobAttributes KeyEventDispatcher KeyEventPostProcessor "
     "KeyboardFocusManager LayoutManager LayoutManager2 LinearGradientPaint MediaTracker Menu "
     "MenuBar MenuComponent MenuContainer MenuItem MenuShortcut MouseInfo MultipleGradientPaint "
     "PageAttributes Paint PaintContext Point PointerInfo Polygon PopupMenu RadialGradientPaint "
     "Rectangle RenderingHints ScrollPaneAdjustable Shape SplashScreen Stroke SystemColor "
     "TexturePaint Toolkit Transparency "},
    {"java.awt.event",
     "AWTEventListener AWTEventListenerProxy ActionEvent ActionListener AdjustmentEvent "
     "AdjustmentListener ComponentAdapter ComponentEvent ComponentListener ContainerAdapter "
     "ContainerEvent ContainerListener FocusAdapter FocusEvent FocusListener "
     "HierarchyBoundsAdapter HierarchyBoundsListener HierarchyEvent HierarchyListener InputEvent "
     "InputMethodEvent InputMethodListener ItemEvent ItemListener KeyAdapter KeyEvent "
     "KeyListener MouseAdapter MouseEvent MouseListener MouseMotionAdapter MouseMotionListener "
     "MouseWheelEvent MouseWheelListener PaintEvent TextEvent TextListener WindowAdapter "
     "WindowEvent WindowFocusListener WindowListener WindowStateListener "},
    {"java.awt.geom",
     "AffineTransform Arc2D Area CubicCurve2D Dimension2D Ellipse2D FlatteningPathIterator "
     "GeneralPath Line2D Path2D PathIterator Point2D QuadCurve2D Rectangle2D RectangularShape "
     "RoundRectangle2D "},
    {"java.awt.image",
     "AffineTransformOp BufferStrategy BufferedImage BufferedImageOp ColorModel ConvolveOp "
     "DataBufferInt ImageObserver Kernel Raster RenderedImage RescaleOp VolatileImage "
     "WritableRaster "},
    {"javax.swing",
     "*AbstractButton *Box *CellRendererPane *DefaultListCellRenderer *JApplet *JButton "
     "*JCheckBox *JCheckBoxMenuItem *JColorChooser *JComboBox *JComponent *JDesktopPane *JDialog "
     "*JEditorPane *JFileChooser *JFormattedTextField *JFrame *JInternalFrame *JLabel *JLayer "
     "*JLayeredPane *JList *JMenu *JMenuBar *JMenuItem *JOptionPane *JPanel *JPasswordField "
     "*JPopupMenu *JProgressBar *JRadioButton *JRadioButtonMenuItem *JRootPane *JScrollBar "
     "*JScrollPane *JSeparator *JSlider *JSpinner *JSplitPane *JTabbedPane *JTable *JTextArea "
     "*JTextField *JTextPane *JToggleButton *JToolBar *JToolTip *JTree *JViewport *JWindow "
     "AbstractAction AbstractCellEditor AbstractListModel AbstractSpinnerModel Action ActionMap "
     "BorderFactory BoundedRangeModel BoxLayout ButtonGroup ButtonModel CellEditor "
     "ComboBoxEditor ComboBoxModel ComponentInputMap DebugGraphics DefaultBoundedRangeModel "
     "DefaultButtonModel DefaultCellEditor DefaultComboBoxModel DefaultDesktopManager "
     "DefaultFocusManager DefaultListModel DefaultListSelectionModel DefaultRowSorter "
     "DefaultSingleSelectionModel DesktopManager DropMode FocusManager GrayFilter GroupLayout "
     "Icon ImageIcon InputMap InputVerifier InternalFrameFocusTraversalPolicy KeyStroke "
     "LayoutFocusTraversalPolicy LayoutStyle ListCellRenderer ListModel ListSelectionModel "
     "LookAndFeel MenuElement MenuSelectionManager MutableComboBoxModel OverlayLayout Painter "
     "Popup PopupFactory ProgressMonitor Renderer RepaintManager RootPaneContainer RowFilter "
     "RowSorter ScrollPaneConstants ScrollPaneLayout Scrollable SingleSelectionModel "
     "SizeRequirements SizeSequence SortOrder SortingFocusTraversalPolicy SpinnerDateModel "
     "SpinnerListModel SpinnerModel SpinnerNumberModel Spring SpringLayout SwingConstants "
     "SwingContainer SwingUtilities SwingWorker Timer ToolTipManager TransferHandler "
     "UIClientPropertyKey UIDefaults UIManager ViewportLayout WindowConstants "},
    {"javax.swing.border",
     "AbstractBorder BevelBorder Border CompoundBorder EmptyBorder EtchedBorder LineBorder "
     "MatteBorder SoftBevelBorder StrokeBorder TitledBorder "},
    {"javax.swing.event",
     "AncestorEvent AncestorListener CaretEvent CaretListener CellEditorListener ChangeEvent "
     "ChangeListener DocumentEvent DocumentListener HyperlinkEvent HyperlinkListener "
     "InternalFrameAdapter InternalFrameEvent InternalFrameListener ListDataEvent "
     "ListDataListener ListSelectionEvent ListSelectionListener MenuDragMouseEvent "
     "MenuDragMouseListener MenuEvent MenuKeyEvent MenuKeyListener MenuListener "
     "MouseInputAdapter MouseInputListener PopupMenuEvent PopupMenuListener RowSorterEvent "
     "RowSorterListener TableColumnModelEvent TableColumnModelListener TableModelEvent "
     "TableModelListener TreeExpansionEvent TreeExpansionListener TreeModelEvent "
     "TreeModelListener TreeSelectionEvent TreeSelectionListener TreeWillExpandListener "
     "UndoableEditEvent UndoableEditListener "},
    {"javax.swing.table",
     "*DefaultTableCellRenderer *JTableHeader AbstractTableModel DefaultTableColumnModel "
     "DefaultTableModel TableCellEditor TableCellRenderer TableColumn TableColumnModel "
     "TableModel TableRowSorter TableStringConverter "},
    {"javax.swing.text",
     "*JTextComponent AbstractDocument AttributeSet Caret DefaultCaret DefaultHighlighter "
     "DefaultStyledDocument Document DocumentFilter Highlighter MaskFormatter "
     "MutableAttributeSet NumberFormatter PlainDocument SimpleAttributeSet Style StyleConstants "
     "StyleContext StyledDocument "},
    {"javax.swing.tree",
     "*DefaultTreeCellRenderer AbstractLayoutCache DefaultMutableTreeNode DefaultTreeCellEditor "
     "DefaultTreeModel DefaultTreeSelectionModel FixedHeightLayoutCache MutableTreeNode "
     "RowMapper TreeCellEditor TreeCellRenderer TreeModel TreeNode TreePath TreeSelectionModel "
     "VariableHeightLayoutCache "},
    {"javax.swing.filechooser", "FileFilter FileNameExtensionFilter FileSystemView FileView "},
    {"javax.imageio", "ImageIO "},
    {"org.jfree.chart", "*ChartPanel ChartFactory JFreeChart "},
    {"org.jfree.chart.axis", "CategoryAxis NumberAxis NumberTickUnit ValueAxis "},
    {"org.jfree.chart.plot", "CategoryPlot PiePlot Plot PlotOrientation XYPlot "},
    {"org.jfree.data.category", "CategoryDataset DefaultCategoryDataset "},
    {"org.jfree.data.general", "DefaultPieDataset PieDataset "},
    {"org.jfree.data.xy", "DefaultXYDataset XYDataset XYSeries XYSeriesCollection "},
};

constexpr std::string_view drawing_packages[] = {"java.awt.", "javax.swing.", "javax.imageio.",
                                                 "org.jfree.", "com.formdev.flatlaf."};

/// These reach beyond the window, or call the program back.
constexpr std::string_view active_classes[] = {"java.awt.AWTEventMulticaster",
                                               "java.awt.Desktop",
                                               "java.awt.Robot",
                                               "java.awt.SecondaryLoop",
                                               "java.awt.datatransfer.",
                                               "java.awt.dnd.",
                                               "java.awt.event.InvocationEvent",
                                               "java.awt.print.",
                                               "javax.swing.event.EventListenerList",
                                               "javax.swing.event.SwingPropertyChangeSupport",
                                               "javax.swing.undo."};

}  // namespace

bool only_draws(std::string_view name) {
  const auto is_prefix = [&](std::string_view prefix) { return name.starts_with(prefix); };
  return std::ranges::any_of(drawing_packages, is_prefix) &&
         std::ranges::none_of(active_classes, is_prefix) && !name.ends_with("Exception") &&
         !name.ends_with("Error");
}

WindowClass window_class(std::string_view package, std::string_view name) {
  for (const auto& [known, classes] : window_packages) {
    for (const auto& range : std::views::split(known == package ? classes : "", ' ')) {
      const std::string_view word(range.begin(), range.end());
      if (word.substr(word.starts_with('*') ? 1 : 0) == name) {
        return word.starts_with('*') ? WindowClass::Component : WindowClass::Plain;
      }
    }
  }
  return WindowClass::None;
}

}  // namespace doxa::java
