// In the patterns, '#' stands for an agent's number. Agents that share a pattern are twins.

#include <fmt/core.h>

#include "soak/drafts.hpp"

namespace doxa::soak {
namespace {

class IsplWriter {
 public:
  explicit IsplWriter(Random& random)
      : random_(random), agents_(2 + random.below(2)), has_twins_(random.one_in(2)) {}

  /// Agents with protocols and evolutions of any shape.
  Draft any_system(const std::string& semantics) {
    assigns_one_ = semantics == "SingleAssignment";
    is_interleaved_ = semantics == "Interleaved";
    is_scheduled_ = !is_interleaved_ && random_.one_in(3);
    std::string environment = is_interleaved_ ? "  Actions = {tick" : "  Actions = {tick, wait";
    environment += is_interleaved_ || is_scheduled_ ? for_each_agent(", go#", "") : "";
    environment += "};\n";
    const auto agent = [&] {
      return text(
          "  Vars: x : @r; b : boolean; @W end Vars\n  RedStates: @C; end RedStates\n"
          "  Actions = {go#, rest#, tick};\n"
          "  Protocol:\n    @C : {@a};\n    @C : {@a, @a};\n    @O\n  end Protocol\n"
          "  Evolution:\n    @L\n    @L\n    @L\n    @l\n  end Evolution\n");
    };
    return finish(semantics,
                  environment + text("  Protocol: @p end Protocol\n"
                                     "  Evolution:\n    @M\n    @M\n    @M\n  end Evolution\n"),
                  agent);
  }

  /// Interleaved agents that step through a program, often without touching anything shared.
  Draft processes() {
    has_twins_ = !random_.one_in(4);
    has_clock_ = random_.one_in(4);
    const std::size_t shared_step = random_.below(steps);
    const std::string action = fmt::format("s{}_#", shared_step);
    const std::string takes_part = "(" + for_each_agent("Action = " + action, " or ") + ")";
    const std::string environment =
        text(fmt::format("  Actions = {{{}}};\n  Protocol: end Protocol\n"
                         "  Evolution:\n    @G if {};\n    @G if @D and {};\n  end Evolution\n",
                         for_each_agent(action, ", "), takes_part, takes_part));
    Draft draft = finish("Interleaved", environment, [&] { return process(); });
    draft.is_reducible = true;
    return draft;
  }

 private:
  static constexpr std::size_t steps = 5;

  std::string process() {
    std::string protocol;
    std::string evolution;
    for (std::size_t step = 0; step < steps; ++step) {
      const std::size_t from = step < 4 ? step : random_.below(4);
      protocol += fmt::format("    x = {}@c : {{s{}_#}};\n", from, step);
      for (int lines = random_.one_in(6) ? 2 : 1; lines > 0; --lines) {
        const std::size_t to = random_.one_in(4) ? random_.below(4) : (from + 1) % 4;
        evolution += fmt::format("    x = {}@f if Action = s{}_#{};\n", to, step,
                                 random_.one_in(8) ? " and @C" : "");
      }
    }
    return text(
        "  Vars: x : 0..3; b : boolean; end Vars\n  RedStates: b = true; end RedStates\n"
        "  Actions = {s0_#, s1_#, s2_#, s3_#, s4_#};\n  Protocol:\n" +
        protocol + "  end Protocol\n  Evolution:\n" + evolution + "  end Evolution\n");
  }

  Draft finish(const std::string& semantics, const std::string& environment,
               const std::function<std::string()>& write_agent) {
    std::string file = "Semantics = " + semantics + ";\nAgent Environment\n";
    file += "  Obsvars: g : 0..2; end Obsvars\n";
    file += text("  Vars: h : {low, mid, top}; @W end Vars\n");
    file += environment + "end Agent\n";
    std::string start = text("@i") + padding_values(file, "Environment");
    std::string body;
    std::string own_start;
    for (std::size_t agent = 0; agent < agents_; ++agent) {
      if (agent == 0 || !has_twins_ || random_.one_in(8)) {
        body = text("@v") + write_agent();
      }
      if (agent == 0 || !has_twins_ || random_.one_in(3)) {
        own_start = text("@j");
      }
      file += numbered("Agent A#\n" + body + "end Agent\n", agent);
      start += numbered(own_start, agent);
      start += padding_values(body, numbered("A#", agent));
    }
    if (has_clock_) {
      file +=
          "Agent Clock\n  Vars: x : 0..1; end Vars\n  Actions = {up, down};\n"
          "  Protocol: x = 0 : {up}; x = 1 : {down}; end Protocol\n"
          "  Evolution: x = 1 if Action = up; x = 0 if Action = down; end Evolution\nend Agent\n";
      start += " and Clock.x = 0";
    }
    file += "Evaluation p if Environment.g = 1; end Evaluation\nInitStates " + start +
            "; end InitStates\nFormulae p; end Formulae\n";
    Draft draft{{.files = {{"system.ispl", file}}}, random_texts(8, "(@A)", grammar(), random_)};
    draft.has_obligations = true;
    draft.is_reducible = has_twins_;
    return draft;
  }

  static std::string numbered(std::string pattern, std::size_t agent) {
    std::ranges::replace(pattern, '#', static_cast<char>('0' + agent));
    return pattern;
  }

  std::string for_each_agent(const std::string& pattern, const std::string& separator) const {
    std::string all;
    for (std::size_t agent = 0; agent < agents_; ++agent) {
      all += (agent == 0 ? "" : separator) + numbered(pattern, agent);
    }
    return all;
  }

  Grammar grammar() const {
    return [this](char symbol) { return forms_of(symbol); };
  }
  std::string text(const std::string& pattern) { return random_text(pattern, grammar(), random_); }

  /// Wide variables that never change make a state long enough to be compressed.
  static constexpr int pads = 17;
  static std::string padding() {
    std::string variables;
    for (int pad = 0; pad < pads; ++pad) {
      variables += fmt::format("pad{} : 0..1000000000; ", pad);
    }
    return variables;
  }

  static std::string padding_values(const std::string& declarations, const std::string& owner) {
    std::string values;
    for (int pad = 0; pad < pads && declarations.find("pad0") != std::string::npos; ++pad) {
      values += fmt::format(" and {}.pad{} = {}", owner, pad, 999'999'900 + pad);
    }
    return values;
  }

  Forms forms_of(char symbol) const {
    switch (symbol) {
      case 'n':
        return {{"0", "1", "2"}};
      case 'o':
        return {{"=", "=", "<>", "<", "<=", ">", ">="}};
      case 'r':
        return {{"0..2", "0..2", "0..3", "-1..2"}};
      case 'W':
        return {{"", "", "", "", "", "", "", "", "", "", "", padding()}};
      case 'v':
        return {{"", "", "  Lobsvars = {h};\n"}};
      case 'a':
        return {{"go#", "rest#", "tick"}};
      case 'O':
        return {{"Other : {@a};", "Other : {@a};", "Other : {go#, tick};", "x >= 0 : {@a};", ""}};
      case 'N':
        return {{"@n", "@n", "x + 1", "x - 1", "2 - x", "Environment.g", "x * Environment.g",
                 "x / 2", "(x + Environment.g) / 2", "2 / (x - Environment.g)"}};
      case 'B':
        return {{"true", "false", "~b", "~b"}};
      case 'C':
        return {{"x @o @n", "x @o @n", "b = true", "b = false", "Environment.g @o @n",
                 "x + 1 @o Environment.g", "(@C or @C)", "(@C and @C)", "!(@C)"},
                6};
      case 'T':
        return {{is_scheduled_ ? "Environment.Action = go# and (@t)" : "@t"}};
      case 't':
        return {{"Action = @a", "Action = @a", "Action = @a and @C", "@C",
                 is_interleaved_ ? "!(Action = @a)" : "Environment.Action = tick and @C",
                 is_interleaved_ || has_twins_ ? "(Action = @a or @C)" : "A0.Action = go0"}};
      case 'L':
        return {{"x = @N if @T;", "x = @N if @T;", "b = @B if @T;",
                 assigns_one_ ? "b = @B if @T;" : "x = @N and b = @B if @T;"}};
      case 'l':
        return {{"", "@L"}};
      case 'c':
        return {
            {"", "", "", "", "", " and b = true", " and b = false", " and Environment.g @o @n"}};
      case 'f':
        return {{"", "", "", " and b = @B"}};
      default:
        return shared_forms_of(symbol);
    }
  }

  /// Those of the environment, the initial states and the atoms.
  Forms shared_forms_of(char symbol) const {
    const std::string goes = is_interleaved_ ? "Action = go#" : "A#.Action = go#";
    switch (symbol) {
      case 'p':
        if (is_scheduled_ || is_interleaved_) {
          return {{""}};
        }
        return {{"g >= 0 : {tick}; Other : {tick};", "", "", "@D : {wait}; Other : {tick, wait};"}};
      case 'D':
        return {{"g @o @n", "g @o @n", "h = low", "h <> top"}};
      case 'G':
        return {{"g = @n", "g = @n", "g = 2 - g", "g = g + 1", "h = low", "h = mid", "h = top"}};
      case 'U':
        return {
            {"Action = tick", "(" + for_each_agent(goes, " or ") + ")",
             "!(" + for_each_agent(goes, " or ") + ")",
             has_twins_ && !is_interleaved_ ? for_each_agent(goes, " and ") : numbered(goes, 0)}};
      case 'M':
        if (is_scheduled_) {
          return {{"@G if Action = tick;", "@G if Action = wait and @D;"}};
        }
        return {{"@G if @U;", "@G if @U and @D;", "@G if @D;"}};
      case 'i':
        return {{"Environment.g = 0 and Environment.h = low",
                 "Environment.g = 1 and Environment.h = mid", "Environment.h = low"}};
      case 'j':
        return {{" and A#.x = 0 and A#.b = false", " and A#.x = 0 and A#.b = false",
                 " and A#.x = 1 and A#.b = true", " and A#.x = 0"}};
      case 'S':
        return {{for_each_agent("A#.b", " | "), for_each_agent("A#.b", " & "),
                 for_each_agent("A#.x = 2", " | "), for_each_agent("A#.x", " + ") + " > @n"}};
      default:
        return {{"Environment.g @o @n", "Environment.g = @n", "Environment.h = low", "@S", "@S",
                 "A0.x @o @n", has_twins_ ? "p" : "A1.b", has_twins_ ? "A0.b" : "A1.x = A0.x",
                 "A0.RedStates"}};
    }
  }

  Random& random_;
  std::size_t agents_;
  bool has_twins_;
  bool has_clock_ = false;  ///< It takes private steps for ever.
  bool assigns_one_ = false;
  bool is_interleaved_ = false;
  /// The environment's action says who may change, which the symbolic engines try to uncover.
  bool is_scheduled_ = false;
};

}  // namespace

Draft draft_multi_assignment(Random& random) {
  return IsplWriter(random).any_system("MultiAssignment");
}

Draft draft_single_assignment(Random& random) {
  return IsplWriter(random).any_system("SingleAssignment");
}

Draft draft_interleaved(Random& random) {
  return IsplWriter(random).any_system("Interleaved");
}

Draft draft_processes(Random& random) {
  return IsplWriter(random).processes();
}

}  // namespace doxa::soak
