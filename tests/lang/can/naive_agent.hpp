#pragma once

// The rules of docs/can.md as they are written, on trees that are compared as text. It shares no
// code with the language, and makes its own random programs so that it needs no parser.

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "doxa/base/random.hpp"

namespace doxa::naive {

using Beliefs = unsigned;
constexpr unsigned belief_count = 3;

struct Condition {
  std::string text;
  unsigned table = 0;  ///< Bit B says whether it holds under the beliefs B.

  bool holds(Beliefs beliefs) const { return ((table >> beliefs) & 1U) != 0; }
};

struct Term {
  enum Kind { Nil, Fail, Doomed, Act, Event, Goal, Run, Seq, Par, Choose, Backup };

  Kind kind = Nil;
  std::size_t index = 0;  ///< The action or event.
  std::vector<Term> parts;
  std::vector<Condition> conditions;
  std::vector<std::size_t> plans;
};

struct Plan {
  std::size_t event = 0;
  Condition context;
  Term body;
};

struct Action {
  Condition precondition;
  Beliefs deleted = 0;
  Beliefs added = 0;
};

inline std::string names_in(Beliefs beliefs) {
  std::string text;
  for (unsigned i = 0; i < belief_count; ++i) {
    if (((beliefs >> i) & 1U) != 0) {
      text += (text.empty() ? "b" : ", b") + std::to_string(i);
    }
  }
  return text;
}

inline std::string text_of(const Term& term) {
  switch (term.kind) {
    case Term::Act:
      return "a" + std::to_string(term.index);
    case Term::Event:
      return "e" + std::to_string(term.index);
    case Term::Goal:
    case Term::Run:
      return "goal(" + term.conditions[0].text + ", e" + std::to_string(term.index) + ", " +
             term.conditions[1].text + ")";
    case Term::Seq:
    case Term::Par:
      return "(" + text_of(term.parts[0]) + (term.kind == Term::Seq ? "; " : " || ") +
             text_of(term.parts[1]) + ")";
    default:
      return "";
  }
}

struct Program {
  Beliefs base = 0;
  std::vector<std::size_t> external;
  std::vector<Plan> plans;
  std::vector<Action> actions;
  bool blocking_parallel = false;
  bool blocking_failure = false;

  /// Plan i stands on line i + 6.
  std::string text() const {
    std::string file = "// Belief bases\n1. " + names_in(base) + "\n// Events\n";
    for (const std::size_t& event : external) {
      file += (&event == external.data() ? "e" : ", e") + std::to_string(event);
    }
    file += "\n// Plans\n";
    for (const Plan& plan : plans) {
      file += "e" + std::to_string(plan.event) + " : " + plan.context.text + " <- " +
              text_of(plan.body) + ".\n";
    }
    file += "// Actions\nmention : b0 & b1 & b2 <- <{}, {}>\n";
    for (std::size_t i = 0; i < actions.size(); ++i) {
      file += "a" + std::to_string(i) + " : " + actions[i].precondition.text + " <- <{" +
              names_in(actions[i].deleted) + "}, {" + names_in(actions[i].added) + "}>\n";
    }
    return file;
  }
};

/// Few names, so that plans and terms of different events often coincide.
class RandomPrograms {
 public:
  explicit RandomPrograms(std::uint64_t seed) : random_(seed) {}

  Program next() {
    Program program{static_cast<Beliefs>(random_.below(8))};
    for (std::size_t count = 1 + random_.below(3); count > 0; --count) {
      program.external.push_back(random_.below(events));
    }
    for (std::size_t event = 0; event < events; ++event) {
      for (std::size_t count = 1 + random_.below(2); count > 0; --count) {
        const int size = static_cast<int>(random_.below(3));
        program.plans.push_back(
            {event, condition(2), random_.one_in(12) ? Term() : body(event, size)});
      }
    }
    for (std::size_t i = 0; i < actions; ++i) {
      program.actions.push_back({condition(2), some_beliefs(), some_beliefs()});
    }
    program.blocking_parallel = random_.one_in(4);
    program.blocking_failure = random_.one_in(4);
    return program;
  }

 private:
  static constexpr std::size_t events = 4;
  static constexpr std::size_t actions = 3;

  Beliefs some_beliefs() { return static_cast<Beliefs>(random_.below(8) & random_.below(8)); }

  Condition condition(int depth) {
    constexpr unsigned tables[] = {0xAA, 0xCC, 0xF0};
    const std::uint64_t shape = random_.below(depth == 0 ? 7 : 10);
    if (shape < 7) {
      return shape < 3   ? Condition{"b" + std::to_string(shape), tables[shape]}
             : shape < 6 ? Condition{"true", 0xFF}
                         : Condition{"false", 0};
    }
    const Condition left = condition(depth - 1);
    if (shape == 7) {
      return {"!" + left.text, ~left.table};
    }
    const Condition right = condition(depth - 1);
    return {"(" + left.text + (shape == 8 ? " & " : " | ") + right.text + ")",
            shape == 8 ? left.table & right.table : left.table | right.table};
  }

  Term body(std::size_t event, int depth) {
    if (depth > 0 && !random_.one_in(3)) {
      return {random_.one_in(3) ? Term::Par : Term::Seq,
              0,
              {body(event, depth - 1), body(event, depth - 1)}};
    }
    const bool recurses = random_.one_in(25);
    if ((event + 1 == events && !recurses) || random_.one_in(2)) {
      return {Term::Act, random_.below(actions)};
    }
    const std::size_t posted =
        recurses ? random_.below(event + 1) : event + 1 + random_.below(events - event - 1);
    if (random_.one_in(2)) {
      return {Term::Event, posted};
    }
    return {Term::Goal,
            posted,
            {},
            {condition(0), random_.one_in(2) ? condition(0) : Condition{"false", 0}}};
  }

  Random random_;
};

/// Explores a program. With `tagged`, intentions keep their event and plans their identity.
class Interpreter {
 public:
  struct State {
    Beliefs beliefs = 0;
    std::vector<std::size_t> pending;
    std::vector<std::pair<std::size_t, Term>> intentions;

    bool has(Term::Kind kind) const {
      return std::ranges::any_of(intentions, [&](auto& each) { return each.second.kind == kind; });
    }
  };

  Interpreter(const Program& program, bool tagged) : program_(program), tagged_(tagged) {}

  /// False if there are more states than `limit`.
  bool explore(std::size_t limit) {
    number({program_.base, program_.external, {}});
    while (next.size() < states.size() && states.size() <= limit && !too_deep_) {
      expand(State(states[next.size()]));
    }
    return next.size() == states.size();
  }

  std::vector<State> states;
  std::vector<std::set<std::size_t>> next;
  std::set<std::size_t> succeeded, failed, chosen, executed;

 private:
  struct Step {
    Beliefs beliefs;
    Term term;
  };
  using Steps = std::vector<Step>;

  std::string key(const Term& term) const {
    std::string text =
        static_cast<char>('A' + term.kind) + (term.parts.size() < 2 ? text_of(term) : "");
    text += std::to_string(term.index);
    std::multiset<std::string> plans;
    for (const std::size_t plan : term.plans) {
      const Plan& written = program_.plans[plan];
      plans.insert(tagged_ ? std::to_string(plan)
                           : written.context.text + ":" + text_of(written.body));
    }
    for (const std::string& plan : plans) {
      text += "<" + plan + ">";
    }
    for (const Term& part : term.parts) {
      text += "[" + key(part) + "]";
    }
    return text;
  }

  std::size_t number(State state) {
    std::multiset<std::string> parts;
    for (const std::size_t event : state.pending) {
      parts.insert("pending " + std::to_string(event));
    }
    for (const auto& [event, term] : state.intentions) {
      parts.insert((tagged_ ? std::to_string(event) : "") + key(term));
    }
    std::string text = std::to_string(state.beliefs);
    for (const std::string& part : parts) {
      text += "/" + part;
    }
    too_deep_ = too_deep_ || text.size() > 1500;
    const auto [entry, is_new] = numbers_.emplace(text, states.size());
    if (is_new) {
      states.push_back(std::move(state));
    }
    return entry->second;
  }

  void expand(const State& state) {
    std::set<std::size_t> successors;
    for (std::size_t i = 0; i < state.pending.size(); ++i) {
      State after = state;
      after.pending.erase(after.pending.begin() + static_cast<std::ptrdiff_t>(i));
      after.intentions.emplace_back(state.pending[i], Term{Term::Event, state.pending[i]});
      successors.insert(number(after));
    }
    for (std::size_t i = 0; i < state.intentions.size(); ++i) {
      const auto& [event, term] = state.intentions[i];
      State after = state;
      if (term.kind == Term::Nil || term.kind == Term::Fail) {
        (term.kind == Term::Nil ? succeeded : failed).insert(event);
        after.intentions.erase(after.intentions.begin() + static_cast<std::ptrdiff_t>(i));
        successors.insert(number(after));
      }
      for (const Step& step : steps(state.beliefs, term)) {
        after.beliefs = step.beliefs;
        after.intentions[i].second = step.term;
        successors.insert(number(after));
      }
    }
    next.push_back(successors);
  }

  std::vector<std::size_t> plans_of(std::size_t event) const {
    std::vector<std::size_t> plans;
    for (std::size_t i = 0; i < program_.plans.size(); ++i) {
      if (program_.plans[i].event == event) {
        plans.push_back(i);
      }
    }
    return plans;
  }

  Steps select(Beliefs beliefs, const Term& set) {
    Steps found;
    for (const std::size_t plan : set.plans) {
      if (program_.plans[plan].context.holds(beliefs)) {
        chosen.insert(plan);
        Term backup{Term::Backup, set.index, {program_.plans[plan].body}, {}, set.plans};
        std::erase(backup.plans, plan);
        found.push_back({beliefs, backup});
      }
    }
    return found.empty() ? Steps{{beliefs, {Term::Fail}}} : found;
  }

  /// The steps of one part of `term`, each put back in its place. A failure fails the whole.
  Steps inside(Beliefs beliefs, const Term& term, std::size_t part) {
    Steps found = steps(beliefs, term.parts[part]);
    for (Step& step : found) {
      if (step.term.kind != Term::Fail) {
        Term whole = term;
        whole.parts[part] = step.term;
        step.term = whole;
      }
    }
    return found;
  }

  Steps goal_steps(Beliefs beliefs, const Term& term) {
    if (term.conditions[0].holds(beliefs) || term.conditions[1].holds(beliefs)) {
      return {{beliefs, {term.conditions[0].holds(beliefs) ? Term::Nil : Term::Doomed}}};
    }
    const auto run = [&](const Term& part) {
      return Term{Term::Run, term.index, {part}, term.conditions};
    };
    if (term.kind == Term::Goal || term.parts[0].kind == Term::Nil ||
        term.parts[0].kind == Term::Fail) {
      return {{beliefs, run({Term::Event, term.index})}};
    }
    const bool is_blocked =
        program_.blocking_failure && std::ranges::none_of(plans_of(term.index), [&](auto plan) {
          return program_.plans[plan].context.holds(beliefs);
        });
    Steps found = steps(beliefs, term.parts[0]);
    for (Step& step : found) {
      step.term = is_blocked && step.term.kind == Term::Fail ? step.term : run(step.term);
    }
    return found;
  }

  Steps parallel_steps(Beliefs beliefs, const Term& term) {
    Steps found = inside(beliefs, term, 0);
    std::ranges::copy(inside(beliefs, term, 1), std::back_inserter(found));
    const auto fails = [](const Step& step) { return step.term.kind == Term::Fail; };
    if (program_.blocking_parallel && !std::ranges::all_of(found, fails)) {
      std::erase_if(found, fails);
    }
    return found.empty() ? Steps{{beliefs, {Term::Nil}}} : found;
  }

  Steps backup_steps(Beliefs beliefs, const Term& term) {
    if (term.parts[0].kind == Term::Nil) {
      return {{beliefs, {Term::Nil}}};
    }
    Steps found;
    for (const Step& step : inside(beliefs, term, 0)) {
      std::ranges::copy(step.term.kind == Term::Fail ? select(beliefs, term) : Steps{step},
                        std::back_inserter(found));
    }
    return found;
  }

  Steps steps(Beliefs beliefs, const Term& term) {
    switch (term.kind) {
      case Term::Act: {
        const Action& action = program_.actions[term.index];
        if (!action.precondition.holds(beliefs)) {
          return {{beliefs, {Term::Fail}}};
        }
        executed.insert(term.index);
        return {{(beliefs & ~action.deleted) | action.added, {Term::Nil}}};
      }
      case Term::Event:
        return {{beliefs, {Term::Choose, term.index, {}, {}, plans_of(term.index)}}};
      case Term::Choose:
        return select(beliefs, term);
      case Term::Backup:
        return backup_steps(beliefs, term);
      case Term::Seq:
        return term.parts[0].kind == Term::Nil ? steps(beliefs, term.parts[1])
                                               : inside(beliefs, term, 0);
      case Term::Par:
        return parallel_steps(beliefs, term);
      case Term::Goal:
      case Term::Run:
        return goal_steps(beliefs, term);
      case Term::Doomed:
        return {{beliefs, {Term::Fail}}};
      default:
        return {};
    }
  }

  const Program& program_;
  bool tagged_;
  bool too_deep_ = false;
  std::map<std::string, std::size_t> numbers_;
};

}  // namespace doxa::naive
