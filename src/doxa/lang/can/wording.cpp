#include "doxa/lang/can/wording.hpp"

#include <fmt/core.h>

#include <bit>
#include <utility>

namespace doxa::can {
namespace {

constexpr std::size_t longest_text = 160;

/// Writes codes and terms. It stops at `longest_text`, and that or `deepest` bounds its recursion.
class TextWriter {
 public:
  explicit TextWriter(const Program& program) : program_(program) {}

  std::string finish() && {
    if (is_full()) {
      text_.resize(longest_text);
      text_ += "...";
    }
    return std::move(text_);
  }

  TextWriter& add(std::string_view words) {
    if (!is_full()) {
      text_ += words.substr(0, longest_text + 1);
    }
    return *this;
  }

  TextWriter& condition(Word index) { return add(program_.conditions[index].text); }

  /// `in_sequence` asks for brackets around branches.
  TextWriter& code(Word index, bool in_sequence = false) {
    while (program_.codes[index].kind == Code::Kind::Sequence && !is_full()) {
      code(program_.codes[index].first, true).add("; ");
      index = program_.codes[index].second;
      in_sequence = true;
    }
    const Code& part = program_.codes[index];
    if (part.kind == Code::Kind::Action) {
      add(program_.actions[part.first].name);
    } else if (part.kind == Code::Kind::Event) {
      add(program_.events[part.first].name);
    } else if (part.kind == Code::Kind::Goal) {
      add("goal(").condition(part.second).add(", ").add(program_.events[part.first].name);
      add(", ").condition(part.third).add(")");
    } else if (part.kind == Code::Kind::Parallel && !is_full()) {
      add(in_sequence ? "(" : "").branches(index).add(in_sequence ? ")" : "");
    }
    return *this;
  }

  /// What is left to do, in the order in which it is done.
  TextWriter& term(const Terms& terms, Word id, std::size_t depth = 0) {
    Node node = terms.node(id);
    const bool goes_on =
        node.kind == Node::Kind::Nil && terms.node(node.frame).kind == Node::Kind::Then;
    if (!goes_on) {
      head(terms, node, depth);
    }
    std::string_view separator = goes_on ? "" : "; ";
    // Plans without a backup show as nothing, so the frames that are looked at are counted too.
    for (std::size_t seen = 0; node.frame != Terms::root && !is_full(); ++seen) {
      if (seen == longest_text) {
        return add(" ...");
      }
      node = terms.node(node.frame);
      if (node.kind == Node::Kind::Then) {
        add(std::exchange(separator, "; ")).code(node.first, true);
      } else if (node.kind == Node::Kind::Pursuit) {
        add(" [until ").condition(program_.codes[node.first].second).add("]");
      } else if (node.kind == Node::Kind::Backup && !terms.bounds(node.first).empty()) {
        add(" [else ").plan_lines(terms, node.first).add("]");
      }
    }
    return *this;
  }

 private:
  static constexpr std::size_t deepest = 40;

  bool is_full() const { return text_.size() > longest_text; }

  TextWriter& branches(Word index) {
    std::vector<Word> later;
    for (; program_.codes[index].kind == Code::Kind::Parallel;
         index = program_.codes[index].first) {
      later.push_back(program_.codes[index].second);
    }
    code(index);
    for (; !later.empty() && !is_full(); later.pop_back()) {
      add(" || ").code(later.back(), program_.codes[later.back()].kind == Code::Kind::Parallel);
    }
    return *this;
  }

  void head(const Terms& terms, const Node& node, std::size_t depth) {
    if (node.kind == Node::Kind::Parallel && depth == deepest) {
      add("...");
    } else if (node.kind == Node::Kind::Parallel) {
      const bool bracketed = node.frame != Terms::root;
      add(bracketed ? "(" : "").term(terms, node.first, depth + 1).add(" || ");
      term(terms, node.second, depth + 1).add(bracketed ? ")" : "");
    } else if (node.kind == Node::Kind::Choose) {
      add("[plans for ").add(program_.events[terms.event_of(node.first)].name).add("]");
    } else if (node.kind == Node::Kind::Call || node.kind == Node::Kind::Pending) {
      code(node.first);
    } else if (node.kind == Node::Kind::Nil) {
      add(terms.is_bare(node, node.kind) ? "[done]" : "[end of plan]");
    } else {
      add(node.kind == Node::Kind::Fail ? "[failed]" : "[goal lost]");
    }
  }

  TextWriter& plan_lines(const Terms& terms, Word set) {
    const std::span<const Word> bounds = terms.bounds(set);
    std::size_t count = 0;
    for (std::size_t i = 0; i < bounds.size(); i += 2) {
      count += bounds[i + 1] - bounds[i];
    }
    if (count > 4) {
      return add(fmt::format("one of {} plans", count));
    }
    std::string_view separator = "line ";
    const std::vector<Word>& plans = program_.events[terms.event_of(set)].plans;
    for (std::size_t i = 0; i < bounds.size(); i += 2) {
      for (Word position = bounds[i]; position < bounds[i + 1]; ++position) {
        add(std::exchange(separator, " or "));
        add(std::to_string(program_.plans[plans[position]].location.line()));
      }
    }
    return *this;
  }

  const Program& program_;
  std::string text_;
};

std::string code_text(const Program& program, Word code) {
  return std::move(TextWriter(program).code(code)).finish();
}

std::string condition_text(const Program& program, Word condition) {
  return std::move(TextWriter(program).condition(condition)).finish();
}

/// The event of the intention, if the term gives it away.
std::string owner_name(const Terms& terms, Word term) {
  const Word owner = terms.program.origins.size() == 1 ? 0 : terms.node(term).owner;
  return owner == none ? "" : terms.program.events[terms.program.origins[owner].event].name;
}

Deed selection(const Terms& terms, const Step& step, bool whole_choice) {
  const bool is_backup = step.rule != Step::Rule::Select;
  if (whole_choice && terms.options.plan_choice == Options::PlanChoice::Weighted) {
    return {{}, is_backup ? "draws a backup plan by preference" : "draws a plan by preference"};
  }
  const Plan& plan = terms.program.plans[step.plan];
  TextWriter text(terms.program);
  text.condition(plan.context).add(" <- ").code(plan.body);
  return {{},
          fmt::format("{} for '{}': {}", is_backup ? "falls back on a plan" : "chooses a plan",
                      terms.program.events[plan.event].name, std::move(text).finish()),
          plan.location};
}

Deed missing_plan(const Program& program, const Event& event) {
  const Plan& plan = program.plans[event.plans.front()];
  if (event.plans.size() > 1) {
    return {
        {}, fmt::format("finds no plan for '{}' whose context holds", event.name), plan.location};
  }
  return {{},
          fmt::format("cannot use the plan for '{}', which needs {}", event.name,
                      condition_text(program, plan.context)),
          plan.location};
}

std::string outcome_text(const Program& program, const Action& action, Word odds) {
  if (action.outcomes.size() == 1) {
    return {};
  }
  double total = 0;
  for (const Outcome& outcome : action.outcomes) {
    total += static_cast<double>(program.odds[outcome.odds].weight);
  }
  const auto position = std::ranges::find(action.outcomes, odds, &Outcome::odds);
  const std::string text = fmt::format(", with outcome {}", position - action.outcomes.begin() + 1);
  return total == 0 ? text
                    : fmt::format("{} (probability {:.3g})", text,
                                  static_cast<double>(program.odds[odds].weight) / total);
}

Deed innermost_deed(const Terms& terms, const Step& step, bool whole_choice) {
  const Program& program = terms.program;
  const auto about_code = [&](std::string_view before, std::string_view after) {
    return Deed{{}, fmt::format("{}{}{}", before, code_text(program, step.subject), after)};
  };
  switch (step.rule) {
    case Step::Rule::Adopt:
      return about_code("adopts the event '", "'");
    case Step::Rule::Drop:
      return {{},
              step.subject == 1 ? "drops an intention that succeeded"
                                : "drops an intention that failed"};
    case Step::Rule::Act: {
      const Action& action = program.actions[step.subject];
      const std::string outcome = whole_choice ? "" : outcome_text(program, action, step.odds);
      return {{}, fmt::format("does '{}'{}", action.name, outcome), action.location};
    }
    case Step::Rule::CannotAct: {
      const Action& action = program.actions[step.subject];
      return {{},
              fmt::format("cannot do '{}', which needs {}", action.name,
                          condition_text(program, action.precondition)),
              action.location};
    }
    case Step::Rule::Post:
      return {{}, fmt::format("looks up the plans for '{}'", program.events[step.subject].name)};
    case Step::Rule::Select:
      return selection(terms, step, whole_choice);
    case Step::Rule::NoPlan:
      return missing_plan(program, program.events[step.subject]);
    case Step::Rule::FinishPlan:
      return {{}, "completes a plan"};
    case Step::Rule::Join:
      return {{}, "completes both branches"};
    case Step::Rule::StartGoal:
      return about_code("starts on ", "");
    case Step::Rule::RetryGoal:
      return about_code("tries again for ", "");
    case Step::Rule::AchieveGoal:
      return about_code("has achieved ", "");
    case Step::Rule::DoomGoal:
      return about_code("sees that the failure condition of ", " holds");
    case Step::Rule::AbandonGoal:
      return {{}, "gives up the goal"};
    case Step::Rule::Wait:
      break;
  }
  return {{}, "is blocked, and waits"};
}

Deed environment_deed(const Program& program, const Transition& move, bool whole_choice) {
  if (whole_choice && move.is_up_to_environment) {
    return {"the environment", "takes its turn"};
  }
  if (move.update == none) {
    return {"the environment", "stays as it is"};
  }
  const Action& update = program.updates[move.update];
  const bool is_open = whole_choice || move.outcome == none;
  return {"the environment",
          fmt::format("{} '{}'{}", move.outcome == none ? "picks" : "makes the update", update.name,
                      is_open ? "" : outcome_text(program, update, move.step.odds)),
          update.location};
}

void add_beliefs(const Program& program, const Word* world, const Word* other,
                 std::vector<Fact>& facts) {
  for (Word word = 0; word < program.bit_words; ++word) {
    for (Word bits = world[word] & (other == nullptr ? none : ~other[word]); bits != 0;
         bits &= bits - 1) {
      facts.push_back({{}, "belief", program.beliefs[32 * word + std::countr_zero(bits)].name});
    }
  }
  if (program.world_words == program.bit_words) {
    return;
  }
  for (Word index = 0; index < program.beliefs.size(); ++index) {
    if (program.beliefs[index].lead_word != none) {
      facts.push_back({{},
                       "lead",
                       program.beliefs[index].name,
                       fmt::format("{:+}", program.lead(index, world))});
    }
  }
}

}  // namespace

std::string plan_text(const Program& program, const Plan& plan) {
  TextWriter text(program);
  text.add(program.events[plan.event].name).add(" : ").condition(plan.context);
  return std::move(text.add(" <- ").code(plan.body)).finish();
}

std::vector<Fact> facts_of(const Layout& layout, const Word* state, const Word* other) {
  const Terms& terms = layout.terms;
  std::vector<Fact> facts;
  add_beliefs(terms.program, terms.worlds[state[0]].data(),
              other == nullptr ? nullptr : terms.worlds[other[0]].data(), facts);
  Word previous = none;
  std::size_t copies = 0;
  for (const Word term : layout.all_members(state)) {
    copies = std::exchange(previous, term) == term ? copies + 1 : 1;
    const bool is_pending = terms.node(term).kind == Node::Kind::Pending;
    if (other != nullptr && !is_pending) {
      continue;
    }
    std::string text = std::move(TextWriter(terms.program).term(terms, term)).finish();
    if (const std::string owner = owner_name(terms, term);
        !is_pending && !owner.empty() && terms.program.origins.size() > 1) {
      text = fmt::format("{}: {}", owner, text);
    }
    facts.push_back({{},
                     is_pending ? "event" : "intention",
                     copies == 1 ? text : fmt::format("{} (copy {})", text, copies)});
  }
  if (const Word turn = layout.control(state).turn; turn >= Control::chance) {
    facts.push_back({{}, "update", terms.program.updates[turn - Control::chance].name});
  }
  return facts;
}

StepStory story_of(const Layout& layout, const Transition& move, bool whole_choice) {
  const Terms& terms = layout.terms;
  if (move.intention == none) {
    return {{environment_deed(terms.program, move, whole_choice)}};
  }
  const Step& step = move.step;
  StepStory story{{innermost_deed(terms, step, whole_choice)}};
  if (step.rule != Step::Rule::Select && step.plan != none) {
    story.deeds.push_back(selection(terms, step, whole_choice));
  }
  const std::string owner = owner_name(terms, move.intention);
  const std::string intention =
      owner.empty() ? "an intention" : fmt::format("the event '{}'", owner);
  if (step.term != none && terms.is_bare(terms.node(step.term), Node::Kind::Fail)) {
    story.deeds.push_back({{}, fmt::format("has no plan left to try, so {} fails", intention)});
  } else if (step.term != none && terms.is_bare(terms.node(step.term), Node::Kind::Nil)) {
    story.deeds.front().text += fmt::format(", so {} succeeds", intention);
  } else if (!owner.empty() && terms.program.origins.size() > 1 && step.rule != Step::Rule::Adopt) {
    story.deeds.front().text += fmt::format(" (intention '{}')", owner);
  }
  return story;
}

}  // namespace doxa::can
