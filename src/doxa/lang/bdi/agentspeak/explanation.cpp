#include "doxa/lang/bdi/agentspeak/explanation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/words.hpp"

namespace doxa::bdi::agentspeak {
namespace {

class Explainer : Forms {
 public:
  explicit Explainer(const Reasoner& reasoner)
      : Forms(reasoner.terms), reasoner_(reasoner), c_(reasoner.state.circumstance) {}

  std::vector<Deed> all() {
    for (const Pending& held : c_.pending) {
      if (!held.intention->stack.empty() && !has_limit(held)) {
        add(*held.intention, awaited_by(held));
      }
    }
    add_suspended_events();
    if (c_.is_held_by_atomic() && !c_.atomic->stack.empty()) {
      add_those_held_by_atomic();
    }
    return std::move(deeds_);
  }

  std::vector<AgentChecks::Hold> holds() {
    std::vector<Term> keys;
    for (const Pending& held : c_.pending) {
      if (!held.intention->stack.empty() && !has_limit(held) && !is_meant_to_last(held)) {
        add_hold(*held.intention, awaited_by(held));
        keys.push_back(held.key);
      }
    }
    for (const Intention* intention : c_.acting) {
      if (!intention->stack.empty()) {
        const Term action = intention->stack.back()->unifier.call;
        add_hold(*intention, fmt::format("waits for the action {} to return", shown(action)));
        keys.push_back(known::none);
      }
    }
    add_suspended_events();
    keys.resize(deeds_.size(), known::none);
    std::vector<AgentChecks::Hold> all;
    all.reserve(deeds_.size());
    for (const Deed& deed : deeds_) {
      all.push_back(
          {terms.tuple({keys[all.size()], terms.string(deed.text), count(deed.location.offset)}),
           deed});
    }
    return all;
  }

 private:
  void add_suspended_events() {
    for (const Event* event : c_.suspended_events) {
      deeds_.push_back(
          {{},
           fmt::format("has suspended {}, and nothing resumes it", title(event->trigger)),
           reasoner_.program.location_of(event->site)});
    }
  }

  bool is_meant_to_last(const Pending& held) const {
    const Term condition = part(plan(held.intention->stack.back()->plan).extras, 0);
    return name(held.key) == "$condition" && (condition == make("false") || condition == known::no);
  }

  void add_hold(const Intention& intention, const std::string& what) {
    add(intention, what);
    if (c_.atomic == &intention && c_.is_held_by_atomic()) {
      deeds_.back().text += ", which is atomic and so holds up the whole agent";
    }
  }

  std::string shown(Term term) const { return reasoner_.shown(terms.bare(term)); }
  std::string title(Term trigger) const {
    const Term literal = operand(trigger);
    if (is(terms.core(literal), "kqml_received", 4)) {
      return fmt::format("{} {} from {}", shown(part(terms.core(literal), 1)),
                         shown(part(terms.core(literal), 2)), shown(part(terms.core(literal), 0)));
    }
    return fmt::format("{}{}", sign(trigger), shown(literal));
  }

  bool has_limit(const Pending& held) const {
    return std::ranges::any_of(c_.timers, [&](const Errand& timer) {
      return timer.kind == Errand::Kind::TimeOut
                 ? timer.intention == held.intention
                 : timer.kind == Errand::Kind::GiveUp && timer.subject == part(held.key, 0);
    });
  }

  std::string awaited_by(const Pending& held) const {
    const IntendedMeans& means = *held.intention->stack.back();
    const Term call = means.unifier.call;
    const std::string_view kind = name(held.key);
    if (kind == "$wait") {
      const Term awaited = part(call, 0);
      return is_event(awaited) ? fmt::format("waits for the event {}", title(awaited))
                               : fmt::format("waits until {}", shown(awaited));
    }
    if (kind == "$ask") {
      return fmt::format("waits for {} to answer {} {}", shown(part(call, 0)), shown(part(call, 1)),
                         shown(part(call, 2)));
    }
    if (kind == "$condition") {
      const Term condition = part(plan(means.plan).extras, 0);
      return fmt::format("waits for the goal condition {}",
                         shown(Unifier{means.first_values}.applied(terms, condition)));
    }
    return "is suspended, and nothing resumes it";
  }

  /// At the next deed, or else at the plan.
  Location place_of(const IntendedMeans& means) const {
    return reasoner_.program.location_of(means.deeds == known::nil ? plan(means.plan).site
                                                                   : part(part(means.deeds, 0), 2));
  }

  void add(const Intention& intention, const std::string& what) {
    const IntendedMeans& means = *intention.stack.back();
    deeds_.push_back(
        {{}, fmt::format("{}, in the plan for {}", what, title(means.trigger)), place_of(means)});
  }

  void add_those_held_by_atomic() {
    std::vector<std::string> others;
    for (const Event* event : c_.events) {
      if (is_goal(event->trigger)) {
        add_once(others, title(event->trigger));
      }
    }
    for (const Intention* intention : c_.running) {
      if (!intention->stack.empty()) {
        add_once(others, title(intention->stack.front()->trigger));
      }
    }
    const auto atomic = std::ranges::find_if(c_.atomic->stack, &IntendedMeans::is_atomic);
    if (!others.empty() && atomic != c_.atomic->stack.end()) {
      deeds_.push_back({{},
                        fmt::format("cannot turn to {} while its atomic plan for {} waits",
                                    joined(others, " or "), title((*atomic)->trigger)),
                        reasoner_.program.location_of(plan((*atomic)->plan).site)});
    }
  }

  const Reasoner& reasoner_;
  const Circumstance& c_;
  std::vector<Deed> deeds_;
};

}  // namespace

std::vector<Deed> explain_waits(const Reasoner& reasoner) {
  return Explainer(reasoner).all();
}

std::vector<AgentChecks::Hold> find_holds(const Reasoner& reasoner) {
  return Explainer(reasoner).holds();
}

}  // namespace doxa::bdi::agentspeak
