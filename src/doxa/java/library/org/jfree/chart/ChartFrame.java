package org.jfree.chart;

import javax.swing.JFrame;

public class ChartFrame extends JFrame {
  public ChartFrame(String title, Object chart) {}

  public ChartFrame(String title, Object chart, boolean scrolls) {}
}
