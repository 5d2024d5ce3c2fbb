// Leaving out what decides nothing must not change what a program does. Each random program is
// compared with itself once code that never runs has made all its values decide something.

#include "doxa/base/random.hpp"
#include "java/windows/session.hpp"

namespace doxa::java::testing {
namespace {

/// Every value is 0 or 1, so the states are few.
class RandomProgram {
 public:
  explicit RandomProgram(std::uint64_t seed) : random_(seed) {}

  std::string statements(int depth) {
    std::string all;
    for (std::uint64_t left = 1 + random_.below(2); left > 0; --left) {
      all += statement(depth);
    }
    return all;
  }

  bool may_call = false;

 private:
  std::string pick(const std::vector<std::string>& options) {
    return options[random_.below(options.size())];
  }

  std::string value() {
    return pick({"a", "view.b", "x", "slider.getValue()", "(box.isSelected() ? 1 : 0)",
                 "label.getText().length()", "1 - a", "0", may_call ? "helper(x)" : "1"});
  }

  std::string statement(int depth) {
    const std::string given = value();
    const std::string inner = depth > 0 ? statements(depth - 1) : "";
    return pick({"a = " + given + ";", "view.b = " + given + ";", "x = " + given + ";",
                 "label.setText(" + given + " > 0 ? \"t\" : \"\");", "f.setSize(" + given + ", 1);",
                 "out = \"\" + (" + given + ");", "if (" + given + " > 0) { " + inner + " }",
                 "if (" + given + " > 0) { " + inner + " return x; }",
                 "f.setSize(1 / (" + given + "), 1);", "slider.setValue(" + given + ");",
                 "for (int i" + std::to_string(depth) + " : new int[1]) { if (" + given +
                     " > 0) { break; } " + inner + " }"});
  }

  Random random_;
};

TEST(Pruning, ChangesNothingThatDecides) {
  int smaller = 0;
  for (std::uint64_t seed = 0; seed < 15; ++seed) {
    RandomProgram program(seed);
    std::string members =
        "static class View extends JPanel { int b; } static View view = new View();"
        "static boolean clicked; static int a; static JSlider slider = new JSlider(0, 1); static "
        "JLabel label = new "
        "JLabel();"
        "static JCheckBox box = new JCheckBox();";
    members += "static int helper(int x) { " + program.statements(1) + " return x; }";
    program.may_call = true;
    members += "static int click(int x) { " + program.statements(2) + " return 0; }";
    // A listener that could only throw is never run, so this one also sets a field.
    const std::string start =
        "new JButton().addActionListener(e -> { clicked = true; click(0); });";
    const Session pruned(start, members);
    const Session whole(start +
                            "if (f == null) { int[] all = {a, view.b, slider.getValue()};"
                            "all[all[0]] = box.isSelected() ? label.getText().length() : 0; }",
                        members);
    EXPECT_EQ(pruned.seen(), whole.seen()) << "seed " << seed << ": " << members;
    smaller += pruned.states() < whole.states() ? 1 : 0;
  }
  EXPECT_GE(smaller, 4);
}

}  // namespace
}  // namespace doxa::java::testing
