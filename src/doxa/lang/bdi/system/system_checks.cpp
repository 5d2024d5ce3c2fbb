#include "doxa/lang/bdi/system/system_checks.hpp"

#include <fmt/core.h>

#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"
#include "doxa/lang/bdi/system/agent_stepper.hpp"
#include "doxa/lang/bdi/system/default_actions.hpp"

namespace doxa::bdi {
namespace {

constexpr std::size_t fewest_copies_advised = 2;

Check check_for(Mishap mishap) {
  return static_cast<Check>(static_cast<int>(mishap) - static_cast<int>(Mishap::FailedGoal));
}

/// "at" for at(1,2).
std::string before_arguments(const std::string& text) {
  return text.substr(0, text.find_first_of("(["));
}

class SystemInspector final : public Inspector {
 public:
  SystemInspector(const MultiAgentSystem& mas, const SystemChecks& checks)
      : mas_(mas), checks_(checks), stepper_(mas) {}

  Stepper& stepper() override { return stepper_; }

  std::vector<Defect> defects_of_start() override {
    const Turn start = stepper_.turns().maker().start_turn(false);
    return transformed(start.mishaps, [&](const Turn::PlacedMishap& each) {
      return defect_of(each.hazard, mas_.size());
    });
  }

  std::vector<Word> movers(const Word* state) override { return stepper_.movers_in(state); }

  std::uint64_t site_of(const Word* state, Word mover) override {
    return hash_combine(hash_combine(1, checks_.first_like(mover)),
                        stepper_.turn_of(state, mover).site);
  }

  void list_steps(const Word* state, Word mover, std::vector<InspectedStep>& steps,
                  std::vector<Hazard>& hazards) override {
    const Turn& turn = stepper_.turn_of(state, mover);
    append_all(hazards, turn.hazards);
    append_all(hazards, filtered(turn.caveats,
                                 [](const Hazard& each) { return each.mishap == Mishap::None; }));
    for (std::size_t i = 0; i < turn.transitions.size(); ++i) {
      InspectedStep step{State(mas_.width()), hash_combine(1, mover)};
      try {
        stepper_.apply(state, mover, turn.transitions[i], step.next.data());
      } catch (const Fault& fault) {
        hazards.push_back(fault.hazard());
        continue;
      }
      for (const Draw& draw : turn.transitions[i].draws) {
        step.is_drawn = step.is_drawn || !draw.is_order;
        step.order = step.is_drawn ? step.order : hash_combine(step.order, draw.option);
      }
      for (const auto& [hazard, transition] : turn.mishaps) {
        if (std::min(transition, turn.transitions.size() - 1) == i) {
          step.defects.push_back(defect_of(hazard, mover));
        }
      }
      steps.push_back(std::move(step));
    }
  }

  std::vector<Wait> waits(const Word* state) override {
    std::vector<Wait> all;
    for (AgentId agent = 0; agent < mas_.size(); ++agent) {
      const Term local = mas_.config_in(state, agent).local;
      for (const auto& [identity, deed] : checks_.of(agent).holds(local, mas_.context(agent))) {
        const std::string text = fmt::format("{} {}", mas_.name_of(agent), deed.text);
        all.push_back({(std::uint64_t{agent} << 32) | identity,
                       defect_at(Check::Stuck, agent, text, deed.location)});
      }
    }
    return all;
  }

  FinalFacts final_facts(const Word* state) override {
    FinalFacts all;
    const auto add = [&](Fact fact, Word process) {
      fact.owner = mas_.name_of(process);
      std::string subject =
          fmt::format("{} {}", checks_.first_like(process), before_arguments(fact.name));
      all.items.push_back({std::move(fact), std::move(subject)});
    };
    for (AgentId agent = 0; agent < mas_.size(); ++agent) {
      const FinalFacts own =
          checks_.of(agent).final_facts(mas_.config_in(state, agent).local, mas_.context(agent));
      all.is_cut_short = all.is_cut_short || own.is_cut_short;
      for (const FinalFacts::Item& item : own.items) {
        add(item.fact, agent);
      }
    }
    // The fields of Java objects are full of bookkeeping, so those count only as they are
    // perceived.
    for (const Fact& fact :
         mas_.environment().describe(state[layout::world], mas_.context(mas_.size()))) {
      if (fact.group == "fact") {
        add(fact, mas_.size());
      }
    }
    sort_unique(all.items);
    return all;
  }

  bool holds_up_time(const Word* state) override {
    return mas_.has_clock() && !contains(stepper_.movers_in(state), mas_.clock()) &&
           stepper_.turn_of(state, mas_.clock()).exists();
  }

 private:
  Defect defect_at(Check check, Word process, const std::string& text,
                   const Location& where) const {
    const std::string name = mas_.name_of(process);
    const std::string place =
        where.source != nullptr
            ? fmt::format("{}:{}", where.source->name(), where.offset)
            : before_arguments(text.substr(text.starts_with(name) ? name.size() : 0));
    return {check, name,  text,
            {},    where, {fmt::format("{} {}", checks_.first_like(process), place)}};
  }

  Defect defect_of(const Hazard& hazard, Word process) const {
    Defect defect = defect_at(check_for(hazard.mishap), process, hazard.message, hazard.location);
    defect.hint = hazard.hint;
    return defect;
  }

  const MultiAgentSystem& mas_;
  const SystemChecks& checks_;
  AgentStepper stepper_;
};

}  // namespace

SystemChecks::SystemChecks(const MultiAgentSystem& mas) : mas_(mas) {
  const auto is_new = [&](AgentId id) { return id == 0 || &mas.agent(id) != &mas.agent(id - 1); };
  std::vector<Wording::Message> messages;
  for (AgentId id = 0; id < mas.size(); ++id) {
    if (const auto wording = is_new(id) ? mas.agent(id).wording(mas.context(id)) : std::nullopt) {
      append_all(messages, wording->messages);
    }
  }
  std::map<const void*, Word> first;
  for (AgentId id = 0; id < mas.size(); ++id) {
    agents_.push_back(is_new(id) ? mas.agent(id).checks(messages, mas.context(id))
                                 : agents_.back());
    first_like_.push_back(agents_[id] ? first.emplace(of(id).program(), id).first->second : id);
  }
}

std::vector<Check> SystemChecks::offered() const {
  if (contains(agents_, nullptr)) {
    return {};
  }
  std::vector<Check> checks(std::begin(all_checks), std::end(all_checks));
  if (!mas_.setup().environment && !of(0).needs_environment()) {
    std::erase(checks, Check::UnknownAction);
  }
  return checks;
}

std::unique_ptr<Inspector> SystemChecks::inspector() const {
  return std::make_unique<SystemInspector>(mas_, *this);
}

bool SystemChecks::has_scope(Scope::Kind kind) const {
  return contains(mas_.setup().scopes, kind, &Scope::kind);
}

std::string SystemChecks::timing_flag() const {
  const auto has_timers = [](const Member& member) {
    return member.agent->traits().can_neglect_timers;
  };
  const bool matters = mas_.environment_traits().takes_turns ||
                       std::ranges::any_of(mas_.setup().members, has_timers);
  return matters && !has_scope(Scope::Kind::Timed) ? "--timed" : "";
}

std::vector<std::string> SystemChecks::ways_to_shrink() const {
  std::map<std::string, std::size_t> copies;
  for (const Member& member : mas_.setup().members) {
    ++copies[member.copy_of];
  }
  std::vector<std::string> ways;
  for (const auto& [name, count] : copies) {
    if (count > fewest_copies_advised && !name.empty()) {
      // As in `robot #n`.
      const auto& numbers = mas_.setup().numbers;
      const auto parameter = std::ranges::find(numbers, static_cast<std::int64_t>(count),
                                               [](const auto& each) { return each.second; });
      const bool has_parameter = parameter != numbers.end() && !numbers.contains(name);
      add_once(ways, fmt::format("{}={}", has_parameter ? parameter->first : name,
                                 fewest_copies_advised));
    }
  }
  if (const std::string flag = timing_flag(); !flag.empty()) {
    ways.push_back(flag);
    const auto acts = [](const Member& member) {
      return contains(member.agent->mentions(), Mention::Kind::Action, &Mention::kind);
    };
    if (mas_.setup().environment && std::ranges::any_of(mas_.setup().members, acts) &&
        !has_scope(Scope::Kind::InstantActions)) {
      ways.emplace_back("--instant-actions");
    }
  }
  return ways;
}

bool SystemChecks::takes(Term receiver, Term force, Term content) const {
  const std::span<const AgentId> named = mas_.addressees(receiver);
  return named.size() != 1 || mas_.environment_traits().carries_letters ||
         of(named[0]).takes(force, content);
}

Location SystemChecks::plan_at(Term site) const {
  for (AgentId id = 0; id < mas_.size(); ++id) {
    if (const Location own = first_like(id) == id ? of(id).plan_at(site) : Location();
        own.source != nullptr) {
      return own;
    }
  }
  return {};
}

bool SystemChecks::implements(Term action, const Context& context) const {
  return !mas_.setup().environment || is_default_action(mas_.terms(), action) ||
         mas_.environment().defines(action, context);
}

}  // namespace doxa::bdi
