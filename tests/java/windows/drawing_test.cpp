// What only draws is left out, and never decides anything.

#include "java/windows/session.hpp"

namespace doxa::java::testing {
namespace {

TEST(InertCalls, EvaluateTheirOperandsAndDoNothingElse) {
  EXPECT_EQ(seen("JTable t = new JTable(say(1), say(2)); f.getContentPane().add(t, \"South\");"
                 "t.getColumnModel().getColumn(say(3)).setWidth(say(4));"
                 "GridBagConstraints c = new GridBagConstraints(); c.gridx = say(5); c.gridy++;"
                 "c.insets.top += say(6); f.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);"
                 "org.jfree.chart.ChartFactory.createBarChart(say(7));"
                 "f.add(Box.createVerticalStrut(say(8))); f.add(t.getTableHeader());"
                 "GroupLayout.Alignment a = GroupLayout.Alignment.LEADING;",
                 "static int say(int n) { out += n; return n; }"),
            "12345678");
}

TEST(InertCalls, NeedAnObject) {
  EXPECT_EQ(seen("JTextArea log = null; log.append(\"a\");"), "NullPointerException");
}

TEST(InertCalls, AreInheritedByUsersClasses) {
  EXPECT_EQ(seen("View v = new View(); v.repaint(); new JTree() {{ setRootVisible(true); }};"
                 "out += v.name;",
                 "static class View extends JTable implements TableModelListener {"
                 "  String name = \"v\";"
                 "  View() { super(3, 4); setRowHeight(AUTO_RESIZE_OFF + getRowHeight()); }"
                 "  @Override public void paintComponent(Graphics g) { out = \"painted\"; }"
                 "  @Override public void repaint() { super.repaint(); out = \"asked \"; }"
                 "  @Override public void tableChanged(TableModelEvent e) {} }"),
            "asked v");
}

TEST(InertCalls, DoNotHideUsersMethods) {
  EXPECT_EQ(seen("JTable t = new JTable() { public void clearSelection() { out = \"run\"; } };\n"
                 "t.clearSelection();"),
            "a call of Main$1.clearSelection through javax.swing.JTable at 3");
  EXPECT_EQ(seen("new JPanel() { public void addNotify() { out = \"run\"; } };"),
            "the method Main$1.addNotify, which overrides one that is not modelled at 2");
  EXPECT_EQ(seen("new JTable().getComponent(0).setEnabled(true);"),
            "setEnabled on a part that is asked of the window at 2");
}

TEST(InertCalls, AreNotTakenForClassesThatDoMoreThanDraw) {
  EXPECT_EQ(seen("new Formatter();"), "the class Formatter at 2");
  EXPECT_EQ(seen("new java.awt.Robot();"), "the class java.awt.Robot at 2");
  EXPECT_EQ(seen("new Rectangle().grow(1, 1);"), "the method java.awt.Rectangle.grow at 2");
}

TEST(UnknownValues, MayFeedTheLayout) {
  EXPECT_EQ(seen("Dimension d = Toolkit.getDefaultToolkit().getScreenSize();"
                 "int side = Math.min(d.width, f.getHeight()) / (f.getWidth() - d.height);"
                 "if (side > 3 && f.getFont() != null) { for (int i = 0; i < 2; i++) { cell++; } }"
                 "f.setSize(half(side) % cell, (int) (d.getWidth() * -f.getOpacity()));"
                 "f.setTitle(String.format(\"%d\", side).substring(5) + f.getTitle().length());"
                 "Map<String, Image> pictures = new HashMap<>();"
                 "try { pictures.put(\"a\", javax.imageio.ImageIO.read(new java.io.File(\"a\"))); }"
                 "catch (java.io.IOException e) {} f.setIconImage(pictures.get(\"a\"));"
                 "new ImageIcon(Main.class.getResource(\"a\")); out = \"done\";",
                 "static int cell; static int half(int n) { return n / 2; }"),
            "done");
}

TEST(UnknownValues, StopARunThatTheyCouldDecide) {
  const std::string width = "a decision by the value of JFrame.getWidth at 2";
  for (const char* use :
       {"out = \"\" + w;", "if (w > 3) { out = \"a\"; }", "if (w > 3) { return; } out = \"a\";",
        "int[] a = new int[3]; a[w] = 1;", "while (w > 0) { w--; }", "set(w + 1);",
        "if (w == 0) { throw new Error(); }", "new ArrayList<Integer>().add(w);",
        "Runnable r = () -> set(w); r.run();", "switch (w) { case 1: out = \"a\"; }",
        "boolean b = w > 0 && set(1);", "for (;;) { if (w > 0) { break; } }",
        "int x = 0; if (w > 0) { x = 1; } set(x);", "kept = w; set(kept);",
        "set(new Point(w, 0).x);", "Runnable r = w > 0 ? () -> set(1) : () -> set(2); r.run();"}) {
    EXPECT_EQ(seen(fmt::format("int w = f.getWidth(); {}", use),
                   "static int kept; static boolean set(int n) { out += n; return true; }"),
              width)
        << use;
  }
  EXPECT_EQ(seen("out = new JTextArea().getDocument().getText(0, 1);"),
            "a decision by the value of JTextArea.getDocument.getText at 2");
  EXPECT_EQ(seen("JTextField t = new JTextField(); f.setTitle(t.getText());\nout = t.getText();"),
            "a decision by text that a person types at 2");
}

TEST(UnknownValues, ThatAreObjectsGuardThemselves) {
  for (const char* use : {"if (all.get(0) == null) { out = \"a\"; }", "all.get(0).equals(1);",
                          "out = (String) all.get(0);", "new HashSet<>(all);",
                          "if (all.get(0) instanceof String) { out = \"a\"; }"}) {
    EXPECT_EQ(seen(fmt::format("List<Object> all = new ArrayList<>(); all.add(f.getIconImage());"
                               "{}",
                               use)),
              "a decision by an object that comes from a window at 2")
        << use;
  }
}

TEST(UnknownValues, AreNotPrintedAsIfKnown) {
  EXPECT_EQ(
      Session("System.out.print(\"w = \" + f.getWidth()); System.out.print(f.getX());").story(),
      "w = <window>");
}

TEST(TheClock, MayBeShownOrSeedAGenerator) {
  EXPECT_EQ(seen("long start = System.currentTimeMillis(); Random r = new Random(start);"
                 "show(System.nanoTime() - start); out += r.nextInt(2);"
                 "r.setSeed(42); out += r.nextInt(10);"
                 "r.setSeed(System.nanoTime()); out += r.nextInt(2);"),
            "000 | 001 | 100 | 101");
  EXPECT_EQ(seen("if (System.nanoTime() > 0) { out = \"a\"; }"),
            "a decision by the clock (System.nanoTime) at 2");
}

TEST(WhatIsShown, IsNotInTheState) {
  const Session session(
      "JLabel label = new JLabel(); JTextArea log = new JTextArea(); JButton b = new JButton();"
      "View v = new View(); f.add(b); b.addActionListener(e -> {"
      "  label.setText(label.getText() + \"x\"); log.append(\"line\"); v.count();"
      "  label.setBackground(Color.RED); });"
      "SwingUtilities.invokeLater(() -> label.setText(\"later\"));"
      "new Timer(10, e -> f.repaint()).start();",
      "static class View extends JPanel { int n; void count() { setToolTipText(\"\" + ++n); } }");
  EXPECT_EQ(session.states(), 1);
}

TEST(WhatIsShown, IsKeptIfTheProgramReadsIt) {
  EXPECT_EQ(seen("JButton b = new JButton(\"Start\"); b.addActionListener(e -> {"
                 "b.setText(b.getText().equals(\"Start\") ? \"Stop\" : \"Start\");"
                 "out = b.getText(); });"),
            "Start | Stop");
  EXPECT_EQ(
      seen("Color c = Color.RED; out += c == Color.red; out += c.equals(new Color(255, 0, 0));"
           "out += new Point(1, 2).distance(4, 6); out += new Point(1, 2).hashCode();"),
      "truetrue5.0-1048576");
}

}  // namespace
}  // namespace doxa::java::testing
