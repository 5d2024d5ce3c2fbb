#include "doxa/lang/can/compiler.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "doxa/base/diagnostics.hpp"
#include "doxa/base/vectors.hpp"

namespace doxa::can {
namespace {

template <typename T>
Word next_index(const std::vector<T>& items) {
  return static_cast<Word>(items.size());
}

void write_condition(const syntax::Condition& condition, std::string& text) {
  using enum syntax::Condition::Kind;
  if (condition.operands.empty()) {
    text += condition.kind == Belief ? condition.name.text
            : condition.kind == True ? "true"
                                     : "false";
    return;
  }
  std::string_view separator = condition.kind == Not ? "!" : "";
  for (const syntax::Condition& operand : condition.operands) {
    const bool bracketed = operand.kind == Or || (operand.kind == And && condition.kind != Or);
    text.append(separator).append(bracketed ? "(" : "");
    write_condition(operand, text);
    text += bracketed ? ")" : "";
    separator = condition.kind == And ? " & " : " | ";
  }
}

/// Whole numbers in the same proportions.
std::vector<std::uint64_t> whole_weights(const std::vector<Ratio>& ratios, const Location& where) {
  constexpr __int128_t most = __int128_t{1} << 60;
  __int128_t denominator = 1;
  for (const Ratio& ratio : ratios) {
    if (denominator <= most) {
      denominator *=
          ratio.denominator / std::gcd(static_cast<std::int64_t>(denominator), ratio.denominator);
    }
  }
  std::vector<std::uint64_t> weights;
  __int128_t total = 0;
  for (const Ratio& ratio : ratios) {
    const __int128_t weight = std::min(denominator, most) / ratio.denominator * ratio.numerator;
    total += weight;
    if (denominator > most || total > most) {
      throw InputError(Diag::Limit, where,
                       "these weights have no common denominator that is small enough",
                       "write them as whole numbers or decimals");
    }
    weights.push_back(static_cast<std::uint64_t>(weight));
  }
  return weights;
}

/// Marks each event that lies on or between cycles of posts, by peeling off all that do not.
void mark_recursion(Program& program) {
  // Codes and events are the vertices; an event's code stands for it.
  std::vector<std::vector<Word>> forward(program.codes.size());
  std::vector<std::vector<Word>> backward(program.codes.size());
  const auto link = [&](Word from, Word to) {
    forward[from].push_back(to);
    backward[to].push_back(from);
  };
  for (const Plan& plan : program.plans) {
    link(program.events[plan.event].code, plan.body);
  }
  for (Word index = 0; index < program.codes.size(); ++index) {
    const Code& code = program.codes[index];
    if (code.kind == Code::Kind::Goal) {
      link(index, program.events[code.first].code);
    } else if (code.kind == Code::Kind::Sequence || code.kind == Code::Kind::Parallel) {
      link(index, code.first);
      link(index, code.second);
    }
  }

  std::vector<bool> peeled(program.codes.size());
  const auto peel = [&](const auto& incoming, const auto& outgoing) {
    std::vector<std::size_t> degree;
    std::vector<Word> ready;
    for (Word index = 0; index < incoming.size(); ++index) {
      if (degree.emplace_back(incoming[index].size()) == 0) {
        ready.push_back(index);
      }
    }
    while (!ready.empty()) {
      const Word index = ready.back();
      ready.pop_back();
      peeled[index] = true;
      for (const Word next : outgoing[index]) {
        if (--degree[next] == 0) {
          ready.push_back(next);
        }
      }
    }
  };
  peel(backward, forward);
  peel(forward, backward);
  for (Event& event : program.events) {
    event.is_recursive = !peeled[event.code];
  }
}

class Compiler {
 public:
  explicit Compiler(const syntax::File& file) : file_(file) {}

  Program compile(std::span<const std::string_view> beliefs) && {
    number_beliefs(beliefs);
    declare_calls();
    for (const Token& name : file_.external_events) {
      add_origin(name, true);
    }
    for (const syntax::Plan& plan : file_.plans) {
      add_plan(plan);
    }
    for (Event& each : program_.events) {
      weigh_plans(each);
    }
    for (const syntax::Action& each : file_.actions) {
      program_.actions.push_back(action(each));
    }
    for (const syntax::Action& each : file_.updates) {
      program_.updates.push_back(action(each));
    }
    for (const syntax::Base& each : file_.bases) {
      program_.bases.push_back(base(each));
    }
    mark_recursion(program_);
    return std::move(program_);
  }

 private:
  void number_beliefs(std::span<const std::string_view> names) {
    for (const std::string_view name : names) {
      beliefs_.emplace(name, 0);
    }
    for (auto& [name, index] : beliefs_) {
      index = next_index(program_.beliefs);
      program_.beliefs.push_back({std::string(name)});
    }
    program_.bit_words = program_.world_words = beliefs_.size() / 32 + 1;
  }

  Belief& make_uncertain(Word index) {
    Belief& belief = program_.beliefs[index];
    if (belief.lead_word == none) {
      belief.lead_word = static_cast<Word>(program_.world_words++);
    }
    program_.has_weights = true;
    return belief;
  }

  std::vector<Word> belief_set(const std::vector<Token>& names) const {
    std::vector<Word> set =
        transformed(names, [&](const Token& name) { return beliefs_.at(name.text); });
    std::ranges::sort(set);
    set.erase(std::unique(set.begin(), set.end()), set.end());
    return set;
  }

  Word intern(const Code& code) {
    const auto [entry, is_new] = codes_.emplace(code, next_index(program_.codes));
    if (is_new) {
      program_.codes.push_back(code);
    }
    return entry->second;
  }

  void declare_calls() {
    for (const syntax::Plan& plan : file_.plans) {
      if (!calls_.contains(plan.event.text)) {
        const Word code = intern({Code::Kind::Event, next_index(program_.events)});
        calls_.emplace(plan.event.text, code);
        program_.events.push_back({std::string(plan.event.text), code});
      }
    }
    for (Word index = 0; index < file_.actions.size(); ++index) {
      calls_.emplace(file_.actions[index].name.text, intern({Code::Kind::Action, index}));
    }
  }

  Word event(const Token& name) const { return program_.codes[calls_.at(name.text)].first; }

  /// Adds the condition, or its negation, to the conjunction `test`.
  void conjoin(const syntax::Condition& condition, bool positive, Test& test) const {
    using enum syntax::Condition::Kind;
    if (condition.kind == Not) {
      conjoin(condition.operands.front(), !positive, test);
    } else if (condition.kind == Belief) {
      const Word belief = beliefs_.at(condition.name.text);
      const Word bit = 1U << (belief % 32);
      test.masks.push_back({belief / 32, positive ? bit : 0, positive ? 0 : bit});
    } else if ((condition.kind == And || condition.kind == True) == positive) {
      for (const syntax::Condition& operand : condition.operands) {
        conjoin(operand, positive, test);
      }
    } else {
      test.parts.push_back(test_of(condition, !positive));
      test.parts.back().negated = true;
    }
  }

  Test test_of(const syntax::Condition& condition, bool positive) const {
    Test test;
    conjoin(condition, positive, test);
    std::ranges::sort(test.masks, {}, &Test::Mask::word);
    std::vector<Test::Mask> merged;
    for (const Test::Mask& mask : test.masks) {
      if (merged.empty() || merged.back().word != mask.word) {
        merged.push_back({mask.word});
      }
      merged.back().present |= mask.present;
      merged.back().absent |= mask.absent;
    }
    test.masks = std::move(merged);
    return test;
  }

  Word condition(const syntax::Condition& written) {
    std::string text;
    write_condition(written, text);
    const auto [entry, is_new] = conditions_.emplace(text, next_index(program_.conditions));
    if (is_new) {
      program_.conditions.push_back({test_of(written, true), std::move(text)});
    }
    return entry->second;
  }

  Word body(const syntax::Body& written) {
    using enum syntax::Body::Kind;
    if (written.kind == Empty) {
      return intern({});
    }
    if (written.kind == Name) {
      return calls_.at(written.name.text);
    }
    if (written.kind == Goal) {
      return intern({Code::Kind::Goal, event(written.name), condition(written.conditions[0]),
                     condition(written.conditions[1])});
    }
    std::vector<Word> parts =
        transformed(written.operands, [&](const syntax::Body& part) { return body(part); });
    if (written.kind == Sequence) {
      return std::accumulate(
          parts.rbegin() + 1, parts.rend(), parts.back(),
          [&](Word rest, Word part) { return intern({Code::Kind::Sequence, part, rest}); });
    }
    return std::accumulate(
        parts.begin() + 1, parts.end(), parts.front(),
        [&](Word left, Word part) { return intern({Code::Kind::Parallel, left, part}); });
  }

  void add_origin(const Token& name, bool is_initial) {
    Word& first = program_.events[event(name)].origin;
    first = std::min(first, next_index(program_.origins));
    program_.origins.push_back({event(name), is_initial, name.location});
  }

  void add_plan(const syntax::Plan& written) {
    const Plan plan{.event = event(written.event),
                    .context = condition(written.context),
                    .body = body(written.body),
                    .location = written.event.location};
    const Word index = next_index(program_.plans);
    Event& handled = program_.events[plan.event];
    const auto [last, is_new] =
        last_copies_.try_emplace({plan.event, plan.context, plan.body}, index);
    if (!is_new) {
      program_.plans[std::exchange(last->second, index)].next_copy = next_index(handled.plans);
    }
    handled.plans.push_back(index);
    handled.has_preferences = handled.has_preferences || written.preference;
    program_.plans.push_back(plan);
  }

  Word add_odds(std::uint64_t weight, const Ratio& cost) {
    program_.odds.push_back({weight, cost});
    return next_index(program_.odds) - 1;
  }

  void weigh_plans(const Event& handled) {
    if (!handled.has_preferences) {
      return;
    }
    program_.has_preferences = true;
    std::vector<Ratio> preferences;
    preferences.reserve(handled.plans.size());
    for (const Word plan : handled.plans) {
      preferences.push_back(file_.plans[plan].preference.value_or(Ratio{1, 1}));
    }
    const auto weights = whole_weights(preferences, program_.plans[handled.plans[0]].location);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      program_.plans[handled.plans[i]].odds = add_odds(weights[i], {});
    }
  }

  Outcome outcome(const syntax::Outcome& written, Word odds) {
    Outcome result{odds, belief_set(written.deleted), belief_set(written.added),
                   {},   belief_set(written.revised), written.amount};
    for (const Word index : result.revised) {
      Belief& belief = make_uncertain(index);
      belief.can_rise = belief.can_rise || written.amount > 0;
      belief.can_fall = belief.can_fall || written.amount < 0;
    }
    for (const Token& name : written.raised) {
      const Event& raised = program_.events[event(name)];
      if (raised.origin == none) {
        add_origin(name, false);
      }
      result.raised.push_back(raised.origin);
    }
    return result;
  }

  Action action(const syntax::Action& written) {
    const bool is_weighted = written.outcomes.front().weight.has_value();
    program_.has_weights = program_.has_weights || is_weighted;
    std::vector<Ratio> ratios;
    ratios.reserve(written.outcomes.size());
    for (const syntax::Outcome& each : written.outcomes) {
      ratios.push_back(each.weight.value_or(Ratio{written.outcomes.size() == 1 ? 1 : 0, 1}));
    }
    const std::vector<std::uint64_t> weights = whole_weights(ratios, written.name.location);

    Action result{std::string(written.name.text), written.name.location,
                  condition(written.precondition)};
    for (std::size_t i = 0; i < weights.size(); ++i) {
      if (!is_weighted || weights[i] > 0) {
        const Word odds = add_odds(weights[i], written.cost.value_or(Ratio{}));
        result.outcomes.push_back(outcome(written.outcomes[i], odds));
      }
    }
    return result;
  }

  Base base(const syntax::Base& written) {
    Base result{written.number, written.location};
    for (const syntax::InitialBelief& belief : written.beliefs) {
      const Word index = beliefs_.at(belief.name.text);
      if (belief.lead) {
        make_uncertain(index);
      }
      result.leads.emplace_back(index, belief.lead.value_or(1));
    }
    return result;
  }

  const syntax::File& file_;
  Program program_;
  std::map<std::string_view, Word, BeliefOrder> beliefs_;
  std::unordered_map<std::string_view, Word> calls_;  ///< The code of each event and action.
  std::unordered_map<std::string, Word> conditions_;
  std::map<Code, Word> codes_;
  std::map<std::array<Word, 3>, Word> last_copies_;  ///< By event, context and body.
};

}  // namespace

Program compile(const syntax::File& file, std::span<const std::string_view> beliefs) {
  return Compiler(file).compile(beliefs);
}

}  // namespace doxa::can
