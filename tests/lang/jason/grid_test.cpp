// Jason's grid, and a person who clicks on it.

#include "lang/jason/project.hpp"

namespace doxa::testing {
namespace {

/// An environment with a grid `g` of 3 by 2 cells and two agents. `view` is in the constructor of
/// its view.
std::string grid_world(const std::string& members, const std::string& init,
                       const std::string& view = {}) {
  return "extends Environment { static class Grid extends jason.environment.grid.GridWorldModel {"
         "Grid() { super(3, 2, 2); } void seed() { random = new Random(42); }"
         "Object free() { return getFreePos(); } Object clean() { return getFreePos(8); } }"
         "class View extends jason.environment.grid.GridWorldView {"
         "View() { super(g, \"\", 600); setTitle(\"\" + getWidth()); setVisible(true); " +
         view + " } public void draw(java.awt.Graphics p, int x, int y, int o) { throw null; } }" +
         "Grid g = new Grid(); String out = \"\"; " + members +
         " public void init(String[] args) { " + init + " } }";
}

TEST(JasonGrid, KeepsJasonsQuirks) {
  JasonProject("environment: World agents: a;")
      .agent("a", "")
      .java(
          "World",
          grid_world("",
                     "out += g.getAgPos(0) + \" \" + g.getAgPos(7) + \" \" + g.getAgAtPos(-1, -1);"
                     "g.setAgPos(0, 1, 1); g.setAgPos(1, 1, 1); g.getAgPos(0).x = 2;"
                     "out += \" \" + g.getAgPos(0); g.setAgPos(1, 0, 0); g.addWall(2, 0, 2, 1);"
                     "out += \" \" + g.isFree(1, 1) + \" \" + g.countObjects(g.OBSTACLE);"
                     "out += \" \" + g.getAgPos(0).hashCode(); g.seed(); out += \" \" + g.free();"))
      .expect("Field(out) = \"null null 0 1,1 true 2 993 0,1\"", "H");
}

TEST(JasonGrid, DrawsEachFreeCellAndMayGiveUp) {
  JasonProject project("environment: World agents: a;");
  project.agent("a", "").java(
      "World", grid_world("",
                          "g.addWall(0, 0, 1, 1); out += g.free(); g.addWall(2, 0, 2, 1);"
                          "out += g.free();"));
  project.expect(
      "AG (Field(out) = \"2,0null\" | Field(out) = \"2,1null\" | Field(out) = \"nullnull\");"
      "Field(out) != \"2,0null\"; Field(out) != \"2,1null\"; Field(out) != \"nullnull\"",
      "HVVV");
}

TEST(JasonGrid, CanBeClickedOnEachCell) {
  JasonProject project("environment: World agents: a;");
  project.agent("a", "+gold(2, 1) <- +rich.")
      .java("World",
            grid_world("", "new View();",
                       "getCanvas().addMouseListener(new java.awt.event.MouseAdapter() {"
                       "public void mouseClicked(java.awt.event.MouseEvent e) { clearPercepts();"
                       "addPercept(Literal.parseLiteral(\"gold(\" + e.getX() / cellSizeW + \",\" +"
                       "e.getY() / cellSizeH + \")\")); informAgsEnvironmentChanged(); } });"));
  project.expect("EF P(gold(0, 0)); EF B(a, rich); AG !P(gold(3, _)); AF B(a, rich)", "HHHV");
  EXPECT_TRUE(has(project.shown("AG !B(a, rich)"), "a person clicks on the cell (2, 1)"));
}

TEST(JasonGrid, MayBeReadFromAFileOfTheProject) {
  JasonProject("environment: World agents: a;")
      .agent("a", "wall(2, 1).")
      .java("World", grid_world("",
                                "try { out = new Scanner(new java.io.File(\"a.asl\")).nextLine(); }"
                                "catch (java.io.IOException e) {}"))
      .expect("Field(out) = \"wall(2, 1).\"", "H");
}

TEST(JasonGrid, ThatIsFilledAtRandomIsSampled) {
  JasonProject("environment: World agents: a;")
      .agent("a", "!g. +!g <- +ran.")
      .java("World",
            grid_world("", "for (int i = 0; i < 90; i++) { out += new Random().nextInt(2); }"))
      .expect("AG !B(a, ran); AG Field(out) != \"\"", "VU");
}

TEST(JasonGrid, MayBuildItsViewOnTheEventThread) {
  JasonProject("environment: World agents: a;")
      .agent("a", "")
      .java("World", grid_world("",
                                "try { javax.swing.SwingUtilities.invokeAndWait(() -> {"
                                "new View(); out += 1; }); } catch (Exception e) {} out += 2;"
                                "javax.swing.SwingUtilities.invokeLater(() -> out += 3);"))
      .expect("AF Field(out) = \"123\"", "H");
}

}  // namespace
}  // namespace doxa::testing
