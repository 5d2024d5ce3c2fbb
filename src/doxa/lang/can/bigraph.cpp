// The model is a small interpreter, the same for every program, and a rule for each condition,
// event and action. A step of the agent puts a Step token on an intention; the token sinks to the
// part that moves, and a failure comes back up as a Raise token. Those rules are instantaneous, so
// the only states in mid-step are where a plan or a branch is picked, and no verdict can tell.

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "doxa/base/diagnostics.hpp"
#include "doxa/base/words.hpp"
#include "doxa/lang/can/model.hpp"

namespace doxa::can {
namespace {

constexpr std::string_view bigraph_controls[] = {
    "Beliefs", "Events", "Intentions", "Live",  "Step",  "Seq",   "Try",     "Par",   "Side",
    "Now",     "Then",   "Else",       "Plans", "Plan",  "When",  "Body",    "Sift",  "Option",
    "Fit",     "Unfit",  "Value",      "All",   "Neg",   "Doing", "Effects", "Apply", "Goal",
    "Judging", "Going",  "Won",        "Lost",  "Means", "First", "Second"};
constexpr std::string_view bigraph_atoms[] = {"T",      "F",    "Nil",  "Raise",
                                              "Doomed", "Over", "Done", "Failed"};

struct Reaction {
  std::string_view name;
  std::string_view left;
  std::string_view right;
};

// The classes of the interpreter's rules, from the highest priority to the lowest. BigraphER
// applies the instantaneous ones in any order, so no two of them may compete for a token.

constexpr Reaction eager_reactions[] = {
    {"all_true", "All.(T | id)", "All.id"},
    {"all_false", "All.(F | id)", "F @[]"},
    {"all_none", "All.1", "T"},
    {"neg_true", "Neg.T", "F"},
    {"neg_false", "Neg.F", "T"},
    {"act_allowed", "Doing.(Value.T | Effects.id)", "Apply.id"},
    {"act_refused", "Doing.(Value.F | id)", "Raise @[]"},
    {"act_done", "Apply.1", "Nil"},
    {"sift", "Step.Plans.id", "Sift.id"},
    {"sift_plan", "Sift.(Plan.(When.id | id) | id)",
     "Sift.(Option.(When.id | id | Value.id) | id) @[0, 1, 0, 2]"},
    {"plan_fits", "Option.(Value.T | id)", "Fit.id"},
    {"plan_unfit", "Option.(Value.F | id)", "Unfit.id"},
    {"keep_fit", "Plans.(Fit.id | id)", "Plans.(Plan.id | id)"},
    {"keep_unfit", "Plans.(Unfit.id | id)", "Plans.(Plan.id | id)"},
    {"part_done", "Now.Nil", "Over"},
    {"seq_next", "Step.Seq.(Over | Then.id)", "Step.id"},
    {"seq_fails", "Seq.(Now.Raise | Then.id)", "Raise @[]"},
    {"try_done", "Step.Try.(Over | Else.id)", "Nil @[]"},
    {"try_backup", "Try.(Now.Raise | Else.id)", "Step.id"},
    {"side_done", "Side.Nil", "Over"},
    {"par_done", "Step.Par.(Over | Over)", "Nil"},
    {"par_fails", "Par.(Side.Raise | id)", "Raise @[]"},
    {"goal_judge", "Step.Goal.(Won.id | Lost.id | id)",
     "Judging.(Won.id | Lost.id | id | First.Value.id | Second.Value.id) @[0, 1, 2, 0, 1]"},
    {"goal_won", "Judging.(First.Value.T | id)", "Nil @[]"},
    {"goal_lost", "Judging.(First.Value.F | Second.Value.T | id)", "Doomed @[]"},
    {"goal_open", "Judging.(First.Value.F | Second.Value.F | id)", "Going.id"},
    {"goal_start", "Going.(Over | Means.id | id)", "Goal.(Now.id | Means.id | id) @[0, 0, 1]"},
    {"goal_absorbs", "Goal.(Now.Raise | id)", "Goal.(Over | id)"},
    {"goal_fails", "Step.Doomed", "Raise"},
    {"succeed", "Live.Nil", "Done"},
    {"give_up", "Live.Raise", "Failed"},
    {"seq_step", "Step.Seq.(Now.id | Then.id)", "Seq.(Now.Step.id | Then.id)"},
    {"try_step", "Step.Try.(Now.id | Else.id)", "Try.(Now.Step.id | Else.id)"},
    {"goal_step", "Going.(Now.id | id)", "Goal.(Now.Step.id | id)"},
    {"no_plan", "Sift.id",
     "Raise @[] if !Fit.id in param, !Plan.id in param, !Option.id in param"}};

constexpr Reaction picking_reactions[] = {
    {"pick_plan", "Sift.(Fit.(When.id | Body.id) | id)", "Try.(Now.id | Else.Plans.id) @[1, 2]"},
    {"pick_side", "Step.Par.(Side.id | id)", "Par.(Side.Step.id | id)"}};

constexpr Reaction agent_reactions[] = {
    {"adopt", "Events.(Live.id | id) || Intentions.id",
     "Events.id || Intentions.(Live.id | id) @[1, 0, 2]"},
    {"advance", "Intentions.(Live.id | id)", "Intentions.(Live.Step.id | id)"},
    {"drop_done", "Intentions.(Done | id)", "Intentions.id"},
    {"drop_failed", "Intentions.(Failed | id)", "Intentions.id"}};

/// The parts side by side under one node.
std::string siblings(const std::vector<std::string>& parts) {
  return parts.empty() ? "1" : fmt::format("({})", joined(parts, " | "));
}

class BigraphWriter {
 public:
  explicit BigraphWriter(const Program& program) : program_(program) {}

  std::string write(const Base& base) && {
    text_ = fmt::format("# A CAN agent with its belief base {}, written by doxa.\n\n", base.number);
    write_controls();
    std::string eager = write_reactions(eager_reactions);

    const std::string picking = write_reactions(picking_reactions);
    const std::string agent = write_reactions(agent_reactions);
    const std::string program_rules = write_program();
    eager += write_beliefs() + program_rules;
    write_start(base);
    const std::string predicates = write_labels();
    return text_ + fmt::format(
                       "\nbegin brs\n  init start;\n  rules = [\n    ({}),\n    "
                       "{{{}}},\n    {{{}}}\n  ];\n"
                       "  preds = {{{}}};\nend\n",
                       eager, picking, agent, predicates);
  }

 private:
  void write_controls() {
    for (const std::string_view control : bigraph_controls) {
      text_ += fmt::format("ctrl {} = 0;\n", control);
    }
    for (const std::string_view control : bigraph_atoms) {
      text_ += fmt::format("atomic ctrl {} = 0;\n", control);
    }
    text_ += "fun ctrl Belief(n) = 0;\nfun ctrl Set(n) = 0;\n";
    for (const std::string_view control : {"Holds", "Cond", "Post", "Act"}) {
      text_ += fmt::format("atomic fun ctrl {}(n) = 0;\n", control);
    }
  }

  void write_reaction(std::string_view name, std::string_view left, std::string_view right) {
    text_ += fmt::format("react {} = {} --> {};\n", name, left, right);
  }

  /// Returns their names.
  std::string write_reactions(std::span<const Reaction> reactions) {
    text_ += '\n';
    std::string names;
    for (const Reaction& reaction : reactions) {
      write_reaction(reaction.name, reaction.left, reaction.right);
      names.append(names.empty() ? "" : ", ").append(reaction.name);
    }
    return names;
  }

  std::string write_beliefs() {
    text_ +=
        "\nfun react look_up(n) = Beliefs.(Belief(n).id | id) || Holds(n) -->\n"
        "  Beliefs.(Belief(n).id | id) || id @[0, 1, 0];\n"
        "fun react revise(n) = Beliefs.(Belief(n).id | id) || Apply.(Set(n).id | id) -->\n"
        "  Beliefs.(Belief(n).id | id) || Apply.id @[2, 1, 3];\n";
    std::string names;
    for (std::size_t index = 0; index < program_.beliefs.size(); ++index) {
      names += fmt::format(",\n     look_up({0}), revise({0})", index);
    }
    return names;
  }

  std::string write_program() {
    std::string names;
    const auto add = [&](std::string_view stem, std::size_t index, std::string_view about,
                         std::string_view left, const std::string& right) {
      text_ += fmt::format("\n# {}\n", about);
      write_reaction(fmt::format("{}_{}", stem, index), fmt::format("{}({})", left, index), right);
      names += fmt::format(",\n     {}_{}", stem, index);
    };
    for (std::size_t index = 0; index < program_.conditions.size(); ++index) {
      const Condition& condition = program_.conditions[index];
      add("test", index, condition.text, "Value.Cond", "Value." + test_term(condition.test));
    }
    for (std::size_t index = 0; index < program_.events.size(); ++index) {
      std::vector<std::string> plans;
      for (const Word plan : program_.events[index].plans) {
        plans.push_back(fmt::format("Plan.(When.Cond({}) | Body.{})", program_.plans[plan].context,
                                    code_term(program_.plans[plan].body)));
      }
      add("post", index, program_.events[index].name, "Step.Post", "Plans." + siblings(plans));
    }
    for (std::size_t index = 0; index < program_.actions.size(); ++index) {
      const Action& action = program_.actions[index];
      add("act", index, action.name, "Step.Act",
          fmt::format("Doing.(Value.Cond({}) | Effects.{})", action.precondition,
                      effects_term(action.outcomes.front())));
    }
    return names;
  }

  static std::string effects_term(const Outcome& outcome) {
    std::vector<std::string> effects;
    for (const Word belief : outcome.deleted) {
      if (!std::ranges::binary_search(outcome.added, belief)) {
        effects.push_back(fmt::format("Set({}).F", belief));
      }
    }
    for (const Word belief : outcome.added) {
      effects.push_back(fmt::format("Set({}).T", belief));
    }
    return siblings(effects);
  }

  static std::string test_term(const Test& test) {
    std::vector<std::string> parts;
    for (const Test::Mask& mask : test.masks) {
      for (const auto& [bits, prefix] :
           {std::pair(mask.present, ""), std::pair(mask.absent, "Neg.")}) {
        for (Word rest = bits; rest != 0; rest &= rest - 1) {
          parts.push_back(
              fmt::format("{}Holds({})", prefix, 32 * mask.word + std::countr_zero(rest)));
        }
      }
    }
    for (const Test& part : test.parts) {
      parts.push_back(test_term(part));
    }
    return (test.negated ? "Neg.All." : "All.") + siblings(parts);
  }

  std::string code_term(Word whole) const {
    std::string term;
    // Each entry is a code, and the text that follows it.
    std::vector<std::pair<Word, std::string_view>> work{{whole, ""}};
    while (!work.empty()) {
      const auto [index, after] = work.back();
      work.pop_back();
      const Code code = index == none ? Code{} : program_.codes[index];
      if (code.kind == Code::Kind::Sequence || code.kind == Code::Kind::Parallel) {
        const bool is_sequence = code.kind == Code::Kind::Sequence;
        term += is_sequence ? "Seq.(Now." : "Par.(Side.";
        work.insert(work.end(), {{none, after},
                                 {code.second, ")"},
                                 {code.first, is_sequence ? " | Then." : " | Side."}});
      } else {
        term.append(index == none ? "" : leaf_term(code)).append(after);
      }
    }
    return term;
  }

  static std::string leaf_term(const Code& code) {
    if (code.kind == Code::Kind::Goal) {
      return fmt::format("Goal.(Won.Cond({}) | Lost.Cond({}) | Means.Post({}) | Over)", code.second,
                         code.third, code.first);
    }
    return code.kind == Code::Kind::Empty
               ? "Nil"
               : fmt::format("{}({})", code.kind == Code::Kind::Event ? "Post" : "Act", code.first);
  }

  void write_start(const Base& base) {
    const std::vector<Word> world = program_.initial_world(base);
    std::vector<std::string> beliefs;
    beliefs.reserve(program_.beliefs.size());
    for (Word index = 0; index < program_.beliefs.size(); ++index) {
      beliefs.push_back(
          fmt::format("Belief({}).{}", index, is_believed(index, world.data()) ? 'T' : 'F'));
    }
    std::vector<std::string> events;
    events.reserve(program_.origins.size());
    for (const Origin& origin : program_.origins) {
      events.push_back(fmt::format("Live.Post({})", origin.event));
    }
    text_ += fmt::format("\nbig start = Beliefs.{}\n  || Events.{}\n  || Intentions.1;\n",
                         siblings(beliefs), siblings(events));
  }

  /// Returns their names. A belief's label has its number too, since "-" cannot stand in one.
  std::string write_labels() {
    text_ +=
        "\nbig no_failure = Intentions.(Done | id);\nbig failure = Intentions.(Failed | id);\n"
        "big empty_intention = Intentions.1;\n";
    std::string names = "no_failure, failure, empty_intention";
    for (std::size_t index = 0; index < program_.beliefs.size(); ++index) {
      std::string name = fmt::format("belief_{}_{}", index, program_.beliefs[index].name);
      std::ranges::replace(name, '-', '_');
      text_ += fmt::format("big {} = Belief({}).T;\n", name, index);
      names += ", " + name;
    }
    return names;
  }

  const Program& program_;
  std::string text_;
};

}  // namespace

std::optional<std::string> AgentModel::translation(std::string_view format) const {
  if (format != "big") {
    return std::nullopt;
  }
  const Program& program = shared_->program;
  const Options& options = shared_->layout.terms.options;
  const auto has_outcomes = [](const Action& action) { return action.outcomes.size() > 1; };
  if (program.has_weights || std::ranges::any_of(program.actions, has_outcomes) || options.tagged ||
      options.blocking_failure || options.blocking_parallel ||
      options.plan_choice != Options::PlanChoice::Any) {
    throw InputError(
        Diag::Unsupported, {},
        "only a plain CAN program, under the default rules, can be written as a bigraph",
        "--format prism writes the state graph of any program, with its probabilities");
  }
  return BigraphWriter(program).write(base_);
}

}  // namespace doxa::can
