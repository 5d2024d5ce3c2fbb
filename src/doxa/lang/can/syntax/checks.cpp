#include "doxa/lang/can/syntax/checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace doxa::can {
namespace {

enum class Role { Belief, Event, Action, Update };

std::string_view with_article(Role role) {
  constexpr std::string_view words[] = {"a belief", "an event", "an action",
                                        "an update of the environment"};
  return words[static_cast<int>(role)];
}

class Checker {
 public:
  Checker(const syntax::File& file, const StyleLimits& limits, Diagnostics& diagnostics)
      : file_(file), limits_(limits), diagnostics_(diagnostics) {}

  std::vector<std::string_view> check(const Source& source) && {
    declare_heads();
    check_bases();
    for (const Token& event : file_.external_events) {
      use_event(event);
    }
    for (const syntax::Plan& plan : file_.plans) {
      check_plan(plan);
    }
    for (const auto* actions : {&file_.actions, &file_.updates}) {
      for (const syntax::Action& action : *actions) {
        check_action(action);
      }
    }
    if (!file_.has_gaps) {
      check_whole(source.at(0));
      warn_of_misspelt_tests();
    }
    return std::move(beliefs_);
  }

 private:
  struct Use {
    Role role;
    Location location;
  };

  /// False if the name is known already.
  bool declare(const Token& name, Role role) {
    const auto [entry, is_new] = uses_.emplace(name.text, Use{role, name.location});
    if (is_new) {
      check_length(name);
      if (role == Role::Belief) {
        beliefs_.push_back(name.text);
      }
    } else if (const Use& first = entry->second; first.role != role) {
      diagnostics_.error(
          Diag::Duplicate, name.location,
          fmt::format("'{}' is used as {} here, but is {} on line {}", name.text,
                      with_article(role), with_article(first.role), first.location.line()),
          "beliefs, events and actions need different names");
    }
    return is_new;
  }

  /// A belief that can come to be held.
  void declare_possible(const Token& belief) {
    declare(belief, Role::Belief);
    possible_.emplace(belief.text);
  }

  void check_length(const Token& name) {
    if (name.text.size() < limits_.min_name_length) {
      diagnostics_.warning(Diag::Suspicious, name.location,
                           fmt::format("the name '{}' is shorter than {} characters", name.text,
                                       limits_.min_name_length),
                           "--min-name-length sets this limit");
    } else if (name.text.size() > limits_.max_name_length) {
      diagnostics_.warning(Diag::Suspicious, name.location,
                           fmt::format("the name '{}' is longer than {} characters", name.text,
                                       limits_.max_name_length),
                           "--max-name-length sets this limit");
    }
  }

  void declare_heads() {
    for (const syntax::Plan& plan : file_.plans) {
      if (declare(plan.event, Role::Event)) {
        events_.emplace_back(plan.event.text);
      }
    }
    callable_ = events_;
    for (const syntax::Action& action : file_.actions) {
      define(action.name, Role::Action);
      callable_.emplace_back(action.name.text);
    }
    for (const syntax::Action& update : file_.updates) {
      define(update.name, Role::Update);
    }
  }

  void define(const Token& name, Role role) {
    if (!declare(name, role) && uses_.at(name.text).role == role) {
      diagnostics_.error(Diag::Duplicate, name.location,
                         fmt::format("'{}' is already defined on line {}", name.text,
                                     uses_.at(name.text).location.line()));
    }
  }

  void check_bases() {
    std::map<std::int64_t, Location> numbers;
    for (const syntax::Base& base : file_.bases) {
      if (const auto [first, is_new] = numbers.emplace(base.number, base.location); !is_new) {
        diagnostics_.error(Diag::Duplicate, base.location,
                           fmt::format("there is already a belief base {}, on line {}", base.number,
                                       first->second.line()));
      }
      std::map<std::string_view, std::optional<std::int64_t>> leads;
      for (const syntax::InitialBelief& belief : base.beliefs) {
        declare_possible(belief.name);
        if (leads.emplace(belief.name.text, belief.lead).first->second != belief.lead) {
          diagnostics_.error(
              Diag::Duplicate, belief.name.location,
              fmt::format("this base gives '{}' other weights already", belief.name.text));
        }
      }
    }
  }

  /// Each suggestion compares against every name, so a file full of errors gets only some.
  std::string suggest(const Token& name, const std::vector<std::string>& names,
                      const std::string& otherwise) {
    const std::string nearest = ++suggestions_ <= 50 ? did_you_mean(name.text, names) : "";
    return nearest.empty() ? otherwise : nearest;
  }

  void use_event(const Token& name) {
    if (uses_.contains(name.text)) {
      declare(name, Role::Event);
      return;
    }
    diagnostics_.error(
        Diag::UnknownName, name.location, fmt::format("the event '{}' has no plan", name.text),
        suggest(name, events_, fmt::format("add one: '{} : true <- ... .'", name.text)));
  }

  void use_in_body(const Token& name) {
    const auto use = uses_.find(name.text);
    if (use == uses_.end()) {
      diagnostics_.error(Diag::UnknownName, name.location,
                         fmt::format("'{}' is neither an action nor an event", name.text),
                         suggest(name, callable_, "describe it as an action, or give it a plan"));
    } else if (const Role role = use->second.role; role == Role::Belief || role == Role::Update) {
      diagnostics_.error(Diag::Type, name.location,
                         fmt::format("'{}' is {}, but a plan body needs an action or an event",
                                     name.text, with_article(role)));
    }
  }

  void check_condition(const syntax::Condition& condition) {
    if (condition.kind == syntax::Condition::Kind::Belief) {
      declare(condition.name, Role::Belief);
      tests_[condition.name.text].push_back(condition.name);
    }
    for (const syntax::Condition& operand : condition.operands) {
      check_condition(operand);
    }
  }

  void check_body(const syntax::Body& body) {
    if (body.kind == syntax::Body::Kind::Name) {
      use_in_body(body.name);
    } else if (body.kind == syntax::Body::Kind::Goal) {
      use_event(body.name);
    }
    for (const syntax::Condition& condition : body.conditions) {
      check_condition(condition);
    }
    for (const syntax::Body& part : body.operands) {
      check_body(part);
    }
  }

  void check_plan(const syntax::Plan& plan) {
    check_condition(plan.context);
    check_body(plan.body);
    if (plan.body.kind == syntax::Body::Kind::Empty && !file_.has_gaps) {
      diagnostics_.warning(Diag::Suspicious, plan.event.location, "this plan has an empty body",
                           "it succeeds at once, and does nothing");
    }
    if (plan.preference && plan.preference->numerator == 0) {
      diagnostics_.error(Diag::Invalid, plan.event.location,
                         "a plan's preference must be greater than 0");
    }
  }

  void check_action(const syntax::Action& action) {
    check_condition(action.precondition);
    bool all_impossible = !action.outcomes.empty();
    for (const syntax::Outcome& outcome : action.outcomes) {
      check_outcome(outcome);
      all_impossible = all_impossible && outcome.weight && outcome.weight->numerator == 0;
      if (outcome.weight.has_value() != action.outcomes.front().weight.has_value()) {
        diagnostics_.error(Diag::Invalid, outcome.location,
                           "either every outcome has a weight, or none has");
      }
    }
    if (all_impossible) {
      diagnostics_.error(Diag::Invalid, action.name.location,
                         fmt::format("every outcome of '{}' has the weight 0", action.name.text));
    }
  }

  void check_outcome(const syntax::Outcome& outcome) {
    std::set<std::string_view> deleted;
    for (const Token& belief : outcome.deleted) {
      declare(belief, Role::Belief);
      deleted.insert(belief.text);
    }
    for (const Token& belief : outcome.added) {
      declare_possible(belief);
      if (deleted.contains(belief.text)) {
        diagnostics_.warning(Diag::Suspicious, belief.location,
                             fmt::format("'{}' is both deleted and added", belief.text),
                             "deletions come first, so it is believed afterwards");
      }
    }
    for (const Token& belief : outcome.revised) {
      declare_possible(belief);
    }
    for (const Token& event : outcome.raised) {
      use_event(event);
    }
  }

  /// A program may well test what is never believed, so only a lone near miss gets a warning.
  void warn_of_misspelt_tests() {
    const std::vector<std::string> possible(possible_.begin(), possible_.end());
    for (const auto& [name, tests] : tests_) {
      if (tests.size() > 1 || possible_.contains(name)) {
        continue;
      }
      if (const std::string hint = suggest(tests.front(), possible, ""); !hint.empty()) {
        diagnostics_.warning(Diag::Suspicious, tests.front().location,
                             fmt::format("no belief base or action makes '{}' true", name), hint);
      }
    }
  }

  void check_whole(const Location& start) {
    if (file_.bases.empty()) {
      diagnostics_.error(Diag::Invalid, start, "the program has no belief base",
                         "write '// Initial belief bases', then '1.' and the beliefs, if any");
    }
    const auto raises = [](const syntax::Action& update) {
      return std::ranges::any_of(update.outcomes,
                                 [](const auto& outcome) { return !outcome.raised.empty(); });
    };
    if (file_.external_events.empty() && std::ranges::none_of(file_.updates, raises)) {
      diagnostics_.error(Diag::Invalid, start, "the program has no external event",
                         "write '// External events', then the events that the agent starts with");
    }
    const std::size_t plans = file_.plans.size();
    if (plans < limits_.min_plans) {
      diagnostics_.warning(Diag::Suspicious,
                           plans == 0 ? start : file_.plans.front().event.location,
                           fmt::format("the program has {} plan{}, fewer than {}", plans,
                                       plans == 1 ? "" : "s", limits_.min_plans),
                           "--min-plans sets this limit");
    } else if (plans > limits_.max_plans) {
      diagnostics_.warning(Diag::Suspicious, file_.plans[limits_.max_plans].event.location,
                           fmt::format("the program has {} plan{}, more than {}", plans,
                                       plans == 1 ? "" : "s", limits_.max_plans),
                           "--max-plans sets this limit");
    }
  }

  const syntax::File& file_;
  const StyleLimits& limits_;
  Diagnostics& diagnostics_;
  std::map<std::string_view, Use> uses_;
  std::set<std::string_view> possible_;
  std::map<std::string_view, std::vector<Token>> tests_;
  std::vector<std::string_view> beliefs_;
  std::vector<std::string> events_;
  std::vector<std::string> callable_;
  std::size_t suggestions_ = 0;
};

}  // namespace

std::vector<std::string_view> check(const syntax::File& file, const Source& source,
                                    const StyleLimits& limits, Diagnostics& diagnostics) {
  return Checker(file, limits, diagnostics).check(source);
}

void check_start(const Program& program, Diagnostics& diagnostics) {
  if (!program.updates.empty()) {
    return;  // The environment may make a plan applicable.
  }
  for (const Base& base : program.bases) {
    const std::vector<Word> world = program.initial_world(base);
    const auto applies = [&](Word plan) {
      return program.holds(program.plans[plan].context, world.data());
    };
    const auto can_start = [&](const Origin& origin) {
      return std::ranges::any_of(program.events[origin.event].plans, applies);
    };
    if (std::ranges::none_of(program.origins, can_start)) {
      diagnostics.warning(
          Diag::Suspicious, base.location,
          fmt::format("in belief base {}, no external event has a plan whose context holds",
                      base.number),
          "the agent fails without doing anything");
    }
  }
}

}  // namespace doxa::can
