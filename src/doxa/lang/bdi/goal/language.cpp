#include "doxa/lang/bdi/goal/language.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/goal/cycle.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {
namespace {

// It does not claim to follow AJPF, which leaves a run's first steps unobserved. Here those are
// already actions.
class GoalAgent final : public Agent {
 public:
  GoalAgent(Program program, std::shared_ptr<Company> company)
      : program_(std::move(program)), company_(std::move(company)), terms_(program_.names.terms) {}

  const std::shared_ptr<Company>& company() const { return company_; }

  Traits traits() const override {
    return {.had_other_steps = true, .always_yields = true, .mcapl_class = McaplClass::Goal};
  }

  Term initial(const Context& context) const override {
    return Cycle(program_, *company_, context).initial();
  }

  bool senses(Term local, const Context& /*context*/) const override {
    return MentalState::senses(terms_, local);
  }

  std::vector<Move> step(Term local, const Input& input, const Context& context) const override {
    return Cycle(program_, *company_, context).step(local, input);
  }

  bool satisfies(Term local, Modality modality, Term pattern,
                 const Context& context) const override {
    const MentalState state = unpack(local);
    if (modality == Modality::IntendsToDo) {
      return state.intention && will_do(*state.intention, pattern);
    }
    const Names& names = program_.names;
    Queries queries(program_, context, state.mind);
    if (modality != Modality::Believes) {
      return queries.solver(names.goal).holds(pattern);
    }
    if (terms_.is(pattern, names.percept, 1)) {
      return queries.solver(names.percept).holds(terms_.argument(pattern, 0));
    }
    const bool is_message =
        terms_.is(pattern, names.received, 2) || terms_.is(pattern, names.sent, 1);
    return queries.solver(is_message ? names.received : names.belief).holds(pattern);
  }

  Term basis(Term local, Modality modality, const Context& /*context*/) const override {
    if (modality == Modality::IntendsToDo) {
      return local;
    }
    const Mind mind = unpack(local).mind;
    return modality == Modality::Believes
               ? terms_.tuple({mind.beliefs, mind.percepts, mind.messages, mind.entered})
               : terms_.tuple({mind.goals, mind.entered});
  }

  std::vector<Fact> describe(Term local, const Context& /*context*/) const override {
    const Mind mind = unpack(local).mind;
    std::vector<Fact> facts;
    for (const Term belief : terms_.arguments(mind.beliefs)) {
      if (!terms_.is(belief, program_.names.me, 1) && !terms_.is(belief, program_.names.agent, 1)) {
        facts.push_back({{}, "belief", text_of(terms_, belief)});
      }
    }
    for (const Term percept : terms_.arguments(mind.percepts)) {
      facts.push_back({{}, "belief", fmt::format("percept({})", text_of(terms_, percept))});
    }
    for (const Term message : terms_.arguments(mind.messages)) {
      facts.push_back({{}, "belief", text_of(terms_, message)});
    }
    for (const Term wanted : terms_.arguments(mind.goals)) {
      facts.push_back({{}, "goal", text_of(terms_, wanted)});
    }
    return facts;
  }

  bool is_state(Term local, const Context& /*context*/) const override {
    return MentalState::is_packed(terms_, program_, local);
  }

  /// The beliefs and open goals, without what releases have kept in different places.
  std::optional<std::vector<Fact>> outline(Term local, const Context& context) const override {
    const std::span<const Term> parts = terms_.arguments(local);
    if (parts.size() < 2) {
      return std::nullopt;
    }
    const Names& names = program_.names;
    std::vector<Fact> facts;
    for (const Term belief : terms_.arguments(parts[0])) {
      if (!contains(std::array{names.percept, names.received, names.sent}, terms_.name(belief)) &&
          !contains(program_.known_facts, belief)) {
        facts.push_back({{}, "belief", text_of(terms_, belief)});
      }
    }
    std::vector<Term> goals;
    if (is_state(local, context)) {
      goals = terms_.copy_arguments(unpack(local).mind.goals);
    } else {
      for (const Term base : terms_.arguments(parts[1])) {
        for (const Term conjunction : terms_.arguments(base)) {
          append_all(goals, terms_.arguments(conjunction));
        }
      }
    }
    for (const Term goal : goals) {
      if (!contains(terms_.arguments(parts[0]), goal)) {
        facts.push_back({{}, "goal", text_of(terms_, goal)});
      }
    }
    return facts;
  }

  std::string explain_growth(Term local, const Context& context) const override {
    constexpr std::size_t suspicious = 100;
    const Mind mind = unpack(local).mind;
    const std::size_t beliefs =
        terms_.arguments(mind.beliefs).size() + terms_.arguments(mind.messages).size();
    return beliefs >= context.agents.size() + suspicious ? fmt::format("has {} beliefs", beliefs)
                                                         : "";
  }

  std::vector<Holding> holdings(Term local, const Context& /*context*/) const override {
    const Mind mind = unpack(local).mind;
    const auto items = [&](Term set) {
      return transformed(terms_.arguments(set), [](Term item) { return std::uint64_t{item}; });
    };
    return {{"beliefs", "belief", items(mind.beliefs)},
            {"goals", "goal", items(mind.goals)},
            {"mailbox", "message", items(mind.messages)}};
  }

  PlanLibrary plans(const Context& /*context*/) const override {
    return plan_library_of(program_, terms_);
  }

  Potential potential(const Context& context) const override {
    return potential_of(program_, context.terms);
  }

  /// Every agent believes agent(A) of all the others, so it is taken to spell every name.
  std::optional<Wording> wording(const Context& context) const override {
    Wording all{.terms = {context.agents.begin(), context.agents.end()}, .makes_strings = true};
    for (const ActionRule& rule : program_.rules) {
      for (const Action& action : filtered(rule.actions, std::mem_fn(&Action::is_message))) {
        all.messages.push_back({terms_.argument(action.term, 1), terms_.argument(action.term, 2)});
      }
    }
    return all;
  }

  std::unique_ptr<const Outlook> outlook(const Wording& /*system*/,
                                         const Context& context) const override {
    Contacts contacts{.passes_on = true};
    for (const ActionRule& rule : program_.rules) {
      for (const Action& action : rule.actions) {
        if (action.is_message()) {
          contacts.receivers = {context.terms.variable(0)};
        } else if (action.specification) {
          contacts.actions.push_back(program_.specifications[*action.specification].head);
        } else if (action.kind == Action::Kind::Print || action.kind == Action::Kind::Specified) {
          contacts.actions.push_back(action.term);
        }
      }
    }
    return std::make_unique<FixedOutlook>(std::move(contacts));
  }

  std::vector<Mention> mentions() const override {
    std::vector<Mention> found;
    for (const ActionRule& rule : program_.rules) {
      for (const Action& action : rule.actions) {
        if (action.is_message() && action.recipients == Recipients::Named) {
          found.push_back(
              {Mention::Kind::Receiver, terms_.argument(action.term, 0), action.location});
        } else if (action.specification &&
                   !program_.specifications[*action.specification].internal) {
          found.push_back({Mention::Kind::Action, action.term, action.location});
        }
      }
    }
    return found;
  }

 private:
  MentalState unpack(Term local) const { return MentalState::unpack(terms_, program_, local); }

  bool will_do(const RuleInstance& doing, Term pattern) const {
    const std::span<const Action> actions = program_.rules[doing.rule].actions;
    return std::ranges::any_of(actions.subspan(doing.next), [&](const Action& action) {
      Term term = instantiate(terms_, action.term, doing.values);
      if (action.is_message()) {
        const std::span<const Term> parts = terms_.arguments(term);
        term = planned_send(terms_, parts[0], parts[1], parts[2]);
      } else if (action.kind != Action::Kind::Specified && action.kind != Action::Kind::Print) {
        return false;
      }
      return unifiable(terms_, pattern, term);
    });
  }

  Program program_;
  std::shared_ptr<Company> company_;
  Terms& terms_;
};

std::shared_ptr<Company> company_in(const Setup& setup) {
  for (const Member& member : setup.members) {
    if (const auto* agent = dynamic_cast<const GoalAgent*>(member.agent.get())) {
      return agent->company();
    }
  }
  return std::make_shared<Company>();
}

void load_program(const Source& source, const LoadRequest& request, Setup& setup) {
  Program program = parse(source, request.diagnostics, *setup.terms);
  const std::shared_ptr<Company> company = company_in(setup);
  ++company->programs;
  if (contains(program.specifications, true, &Specification::internal)) {
    ++company->with_internal_actions;
  }
  append_all(company->correspondence.sendings, program.correspondence.sendings);
  append_all(company->correspondence.readings, program.correspondence.readings);
  // A GOAL program does not name its agent. This is the name that MCAPL gives it.
  setup.members.push_back(
      {"goal_agent", std::make_shared<GoalAgent>(std::move(program), company), source.at(0)});
}

}  // namespace

AgentLanguage language() {
  return {.name = "goal",
          .extensions = {".gl"},
          .builders = {"goal.GOALMASBuilder", "goal.GOALAgentBuilder"},
          .load = load_program};
}

}  // namespace doxa::bdi::goal
