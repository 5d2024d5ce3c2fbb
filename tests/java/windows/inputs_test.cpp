// What a person can do to a window.

#include "java/windows/session.hpp"

namespace doxa::java::testing {
namespace {

TEST(Buttons, CanBeClickedWhileEnabledAndShown) {
  const Session session(
      "JButton a = new JButton(\"Start\"); JButton b = new JButton(); b.setText(\"Stop\");"
      "JPanel p = new JPanel(); p.add(a, BorderLayout.WEST); p.add(BorderLayout.EAST, b); f.add(p);"
      "b.setEnabled(false); ActionListener l = e -> { out += e.getActionCommand();"
      "if (e.getSource() == a) { a.setEnabled(false); b.setEnabled(true); } else { f.dispose(); } "
      "};"
      "a.addActionListener(l); b.addActionListener(l);");
  EXPECT_EQ(session.seen(), "Start | StartStop");
  EXPECT_EQ(session.story(), "a person clicks 'Start' | a person clicks 'Stop'");
}

TEST(Buttons, OfAHiddenWindowComeBackWithIt) {
  const std::string hidden =
      "JButton b = new JButton(); f.getContentPane().add(new JScrollPane(b));"
      "b.addActionListener(e -> out = \"clicked\"); f.setVisible(false);";
  EXPECT_EQ(seen(hidden), "");
  EXPECT_EQ(seen(hidden + "f.setVisible(true);"), "clicked");
  EXPECT_EQ(seen(hidden + "JFrame g = new JFrame(); g.add(b); g.setVisible(true);"), "clicked");
}

TEST(Buttons, TellTheNewestListenerFirst) {
  EXPECT_EQ(seen("JMenuItem i = new JMenu().add(new AbstractAction(\"Go\") {"
                 "public void actionPerformed(ActionEvent e) { out += 1; setEnabled(false); } });"
                 "i.addActionListener(e -> out += 2);"),
            "21");
}

TEST(Buttons, ThatToggleMayOnlyBePolled) {
  EXPECT_EQ(seen("JCheckBox c = new JCheckBox(\"c\"); JButton b = new JButton();"
                 "b.addActionListener(e -> out = \"\" + c.isSelected());"),
            "false | true");
  EXPECT_EQ(seen("JRadioButton a = new JRadioButton(\"a\", true), b = new JRadioButton(\"b\");"
                 "ButtonGroup g = new ButtonGroup(); g.add(a); g.add(b);"
                 "b.addItemListener(e -> out = a.isSelected() + \" \" + e.getStateChange());"),
            "false 1 | false 2");
}

TEST(ComboBoxes, OfferEachItem) {
  const Session session(
      "JComboBox<String> c = new JComboBox<>(new String[] {\"a\", \"b\"}); c.addItem(\"c\");"
      "c.addItemListener(e -> { if (e.getStateChange() == ItemEvent.DESELECTED) {"
      "out = e.getItem() + \"\" + c.getSelectedIndex(); } });");
  EXPECT_EQ(session.seen(), "a1 | a2 | b0 | b2 | c0 | c1");
  EXPECT_EQ(session.story(), "a person picks 'a' | a person picks 'b' | a person picks 'c'");
}

TEST(Sliders, TakeEachValue) {
  EXPECT_EQ(seen("JSlider s = new JSlider(JSlider.HORIZONTAL, 1, 3, 2);"
                 "s.addChangeListener(e -> out = \"\" + ((JSlider) e.getSource()).getValue());"),
            "1 | 2 | 3");
  EXPECT_EQ(
      seen("JSlider s = new JSlider(0, 25); s.setMajorTickSpacing(10); s.setSnapToTicks(true);"
           "s.addChangeListener(e -> out = \"\" + s.getValue());"),
      "0 | 10 | 20 | 25");
  EXPECT_EQ(seen("JSpinner s = new JSpinner(new SpinnerNumberModel(1, 1, 3, 1));"
                 "s.addChangeListener(e -> out = \"\" + (int) s.getValue());"),
            "1 | 2 | 3");
  EXPECT_EQ(seen("JSpinner s = new JSpinner(); s.addChangeListener(e -> out += s.getValue());"),
            "a spinner that has no bounds, real numbers or too many values at 0");
}

TEST(Sliders, ThatSetOnlyTheSpeedAddNoStates) {
  const std::string worker =
      "new Thread(() -> { try { out = \"a\"; if (pace > 0) { Thread.sleep(10 - pace); } out = "
      "\"b\"; }"
      "catch (InterruptedException e) {} }).start();";
  const std::string slider =
      "JSlider s = new JSlider(0, 9); s.addChangeListener(e -> pace = s.getValue());";
  const Session untimed(slider + worker, "static int pace;");
  EXPECT_EQ(untimed.seen(), "b");
  EXPECT_EQ(untimed.story(), "");
  EXPECT_EQ(untimed.states(), Session(worker, "static int pace = 1;").states());
  EXPECT_GT(Session(slider + worker, "static int pace;", false).states(), 10 * untimed.states());
}

TEST(Sliders, AreKeptWhereAValueCouldThrow) {
  EXPECT_EQ(seen("JSlider s = new JSlider(0, 2); new JButton().addActionListener(e -> {"
                 "try { Thread.sleep(10 / s.getValue()); } catch (InterruptedException x) {} });"),
            "ArithmeticException");
}

TEST(Sliders, TellOfADrag) {
  EXPECT_EQ(seen("JSlider s = new JSlider(0, 1);"
                 "s.addChangeListener(e -> out = s.getValue() + \" \" + s.getValueIsAdjusting());"),
            "0 false | 0 true | 1 false | 1 true");
}

TEST(Listeners, ThatSetAFieldWhichOnlyAPropertyCouldReadStillFire) {
  EXPECT_EQ(Session("new JButton(\"b\").addActionListener(e -> clicked = true);",
                    "static boolean clicked;")
                .story(),
            "a person clicks 'b'");
}

TEST(Listeners, ThatHaveNoModelLeaveNoVerdictStanding) {
  EXPECT_EQ(
      seen("new JTree().addTreeSelectionListener(e -> out = \"a\"); out = \"built\";"),
      "built | the listener that JTree.addTreeSelectionListener is given at Main.java:2 at 0");
  EXPECT_EQ(seen("new JPanel().getActionMap().put(\"k\", new AbstractAction() {"
                 "public void actionPerformed(ActionEvent e) {} });"),
            "the listener that ActionMap.put is given at Main.java:2 at 0");
}

TEST(Listeners, ToTheWindowHearOfAllButItsClosing) {
  EXPECT_EQ(seen("JFrame g = new JFrame(); g.addWindowListener(new WindowAdapter() {"
                 "public void windowOpened(WindowEvent e) { out = \"opened\"; }"
                 "public void windowClosing(WindowEvent e) { out = \"closing\"; } });"
                 "g.setVisible(true);"),
            "opened");
}

TEST(TheMouse, PressesBeforeItLetsGo) {
  EXPECT_EQ(seen("f.addMouseListener(new MouseAdapter() {"
                 "public void mousePressed(MouseEvent e) { out = \"p\" + e.getButton(); }"
                 "public void mouseReleased(MouseEvent e) { out += \"r\" + e.getButton(); } });"),
            "p1 | p1r1 | p2 | p2r2 | p3 | p3r3");
  EXPECT_EQ(seen("f.addMouseListener(new MouseAdapter() { public void mouseClicked(MouseEvent e) {"
                 "\nout = \"\" + e.getX(); } });"),
            "a decision by the place of the mouse, outside a GridWorldView at 3");
}

TEST(TheKeyboard, HasEveryKey) {
  EXPECT_EQ(
      seen("f.addKeyListener(new KeyAdapter() {"
           "public void keyPressed(KeyEvent e) { switch (e.getKeyCode()) {"
           "case KeyEvent.VK_W: out = \"w\"; break; case KeyEvent.VK_LEFT: out = \"left\"; } }"
           "public void keyTyped(KeyEvent e) { if (e.getKeyChar() == '?') out = \"?\"; } });"),
      "? | left | w");
}

TEST(TheEventThread, RunsOneTaskAtATimeInOrder) {
  EXPECT_EQ(seen("for (int i = 0; i < 3; i++) { int n = i; SwingUtilities.invokeLater(() -> {"
                 "out += n; Thread.yield(); out += n; if (n == 0) throw new Error(); }); }"
                 "try { SwingUtilities.invokeAndWait(() -> out += EventQueue.isDispatchThread()); }"
                 "catch (Exception e) {} out += SwingUtilities.isEventDispatchThread();"),
            "001122truefalse | Error");
}

TEST(Timers, TickUntilTheyAreStopped) {
  EXPECT_EQ(seen("new Timer(5, e -> { out += \"t\"; if (out.length() == 3) {"
                 "((Timer) e.getSource()).stop(); } }).start();"),
            "ttt");
  EXPECT_EQ(seen("Timer t = new Timer(5, e -> out += \"t\"); t.setRepeats(false); t.start();"),
            "t");
}

TEST(Questions, GetEveryAnswer) {
  EXPECT_EQ(seen("JOptionPane.showMessageDialog(f, \"hello\");"
                 "out += JOptionPane.showConfirmDialog(null, \"go?\", \"\", "
                 "JOptionPane.OK_CANCEL_OPTION);"),
            "-1 | 0 | 2");
  EXPECT_EQ(seen("out += JOptionPane.showInputDialog(f, \"which?\", \"\", 0, null,"
                 "new String[] {\"a\", \"b\"}, \"a\");"),
            "a | b | null");
  EXPECT_EQ(seen("out = JOptionPane.showInputDialog(\"name?\");"),
            "a decision by text that a person types at 2");
}

}  // namespace
}  // namespace doxa::java::testing
