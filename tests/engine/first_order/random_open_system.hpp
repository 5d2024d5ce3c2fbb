#pragma once

#include <string>
#include <vector>

#include "doxa/base/random.hpp"

namespace doxa::testing {

/// Writes a small random .omas model whose bound is the parameter `b`, and formulas about it. It
/// has agents P, perhaps agents Q and values D, and perhaps a constant of P.
class RandomOpenSystem {
 public:
  explicit RandomOpenSystem(Random& random) : random_(random) {}

  std::string model() {
    has_data_ = random_.one_in(3);
    has_constant_ = random_.one_in(3);
    const bool two_types = !has_data_ && random_.one_in(5);
    const std::string other = has_data_ ? "D" : "Agent";
    std::string text = "parameter b = 2; bound b;\n";
    text += has_data_ ? "value D; capacity " + pick({"1", "1", "2"}) + ";\n" : "capacity 2;\n";
    text += has_constant_ ? "constant c: P;\n" : "";
    text += random_.one_in(3) ? "steps interleaved;\n" : "";
    text += two_types ? "agent P, Q {\n" : "agent P {\n";
    text += "fact On, Link(" + other + ");\n";

    agents_ = {"self"};
    in_step_ = false;
    text += "sees Lit when " + (random_.one_in(2) ? formula(1, false) : "false") + ";\n";
    may_see_ = true;
    text += "action go" + (random_.one_in(4) ? " when " + formula(1, false) : "");
    text += step_block(2, true);
    text += "action tie(" + bind("t", has_data_, pick({"", "any ", has_data_ ? "new " : ""})) + ")";
    text += " when " + (random_.one_in(2) ? formula(1, false) : "!Link(self, _)");
    text +=
        random_.one_in(3) ? step_block(2, true) : " { remove Link(self, _); add Link(self, t); }\n";
    unbind(has_data_);
    text += random_.one_in(3)
                ? ""
                : "action quit { " + pick({"forget self;", "forget self;", "leave;"}) + " }\n";
    text += random_.one_in(3) ? "" : "rule" + step_block(2, true);
    if (!random_.one_in(6)) {
      text += "join" + (random_.one_in(3) ? " when " + formula(1, false) : "");
      text += step_block(1, false);
    }
    agents_.clear();
    text += has_constant_ && random_.one_in(2)
                ? "}\nstart c;\n"
                : "}\nstart " + pick({"1", "1..2", "0..1"}) + " of Agent;\n";
    text += random_.one_in(2) ? "initially { for x: Agent { maybe { add On(x); } } }\n" : "";
    while (random_.one_in(4)) {
      text += "fair " + formula(2, random_.one_in(4)) + ";\n";
    }
    return text;
  }

  /// A closed formula of first-order CTL with knowledge.
  std::string property() { return pick({"", "AG ", "EF ", "AX "}) + quantified(4, true); }

 private:
  std::string pick(const std::vector<std::string>& options) {
    return options[random_.below(options.size())];
  }

  std::string bind(const std::string& name, bool data, const std::string& supply = "") {
    (data ? values_ : agents_).push_back(name);
    return name + ": " + supply + (data ? "D" : "Agent");
  }
  void unbind(bool data) { (data ? values_ : agents_).pop_back(); }
  std::size_t scope() const { return agents_.size() + values_.size(); }
  std::string fresh_name() const { return "v" + std::to_string(scope()); }

  std::string agent(const std::string& otherwise) {
    if (has_constant_ && (agents_.empty() || random_.one_in(4))) {
      return "c";
    }
    return agents_.empty() ? otherwise : pick(agents_);
  }

  std::string linked(const std::string& otherwise) {
    if (!has_data_) {
      return agent(otherwise);
    }
    return values_.empty() ? otherwise : pick(values_);
  }

  std::string atom() {
    const std::string first = agent("_");
    const std::string second = random_.one_in(4) ? "_" : linked("_");
    std::vector<std::string> atoms = {"On(" + first + ")", "active(" + first + ")",
                                      "Link(" + first + ", " + second + ")",
                                      "Link(_, " + second + ")"};
    if (second != "_") {
      atoms.push_back("(" + second + " = " + linked("") + ")");
    }
    if (may_see_) {
      atoms.push_back("Lit(" + first + ")");
    }
    if (in_step_) {
      atoms.push_back("tie(" + first + ", " + second + ")");
    }
    return pick(atoms);
  }

  std::string quantified(int depth, bool modal) {
    const bool data = has_data_ && random_.one_in(2);
    std::string text = pick({"(forall ", "(exists "});
    text += bind(fresh_name(), data) + ". ";
    text += formula(depth - 1, modal) + ")";
    unbind(data);
    return text;
  }

  std::string formula(int depth, bool modal) {
    const std::uint64_t kind = depth <= 0 ? 0 : random_.below(modal ? 12 : 5);
    if (kind == 0 || (kind == 1 && !modal)) {
      const std::string sign = pick({"", "!"});
      return sign + atom();
    }
    if (kind <= 2 && scope() < (modal && !random_.one_in(8) ? 2 : 3)) {
      return quantified(depth, modal);
    }
    const std::string first = formula(depth - 1, modal);
    if (kind <= 4 || kind == 11) {
      const std::string second = formula(depth - 1, modal);
      return kind == 11 ? pick({"A(", "E("}) + first + " U " + second + ")"
                        : "(" + first + pick({" & ", " | ", " -> ", " <-> "}) + second + ")";
    }
    const std::string knower = agent("");
    if (kind <= 8 || knower.empty()) {
      return pick({"EX ", "AX ", "EF ", "AG ", "EG ", "AF "}) + first;
    }
    const std::string partner = agent("");
    return random_.one_in(5)
               ? pick({"DK({", "GK({"}) + knower + ", " + partner + "}, " + first + ")"
               : pick({"K(", "!K("}) + knower + ", " + first + ")";
  }

  std::string step_block(int depth, bool may_leave) {
    in_step_ = true;
    const std::string text = block(depth, may_leave);
    in_step_ = false;
    return text + "\n";
  }

  std::string block(int depth, bool may_leave) {
    std::string text = " { " + effect(depth, may_leave);
    text += random_.one_in(2) ? effect(depth - 1, may_leave) : "";
    return text + " } ";
  }

  std::string effect(int depth, bool may_leave) {
    const std::uint64_t kind = depth <= 0 ? 0 : random_.below(7);
    if (kind <= 1) {
      return change(may_leave);
    }
    if (kind <= 4) {
      const std::string head = kind == 2   ? "maybe"
                               : kind == 3 ? "either"
                                           : "if " + formula(1, false);
      const std::string first = block(depth - 1, may_leave);
      return head + first +
             (kind == 2 ? "" : (kind == 3 ? "or" : "else") + block(depth - 1, may_leave));
    }
    const std::string name = fresh_name();
    const std::string word = pick({"for ", "choose ", "on "});
    const std::string bound =
        bind(name, has_data_, word == "choose " ? pick({"", "", "new ", "any "}) : "");
    std::string text = word + (word == "on " ? "tie(_, " + name + ")" : bound);
    text += random_.one_in(2) ? " when " + formula(0, false) : "";
    text += block(depth - 1, may_leave);
    unbind(has_data_);
    return text;
  }

  std::string change(bool may_leave) {
    const std::string holder = agent("");
    const std::string other = linked("");
    std::vector<std::string> changes = {"add On(self);", "add On(" + holder + ");",
                                        "remove On(" + holder + ");",
                                        "remove Link(" + holder + ", _);"};
    if (!other.empty()) {
      changes.push_back("add Link(" + holder + ", " + other + ");");
    }
    if (may_leave && random_.one_in(2)) {
      changes.push_back(other.empty() || random_.one_in(3) ? "leave;" : "forget " + other + ";");
    }
    return pick(changes);
  }

  Random& random_;
  bool has_data_ = false;
  bool has_constant_ = false;
  bool may_see_ = false;
  bool in_step_ = false;
  std::vector<std::string> agents_;
  std::vector<std::string> values_;
};

}  // namespace doxa::testing
