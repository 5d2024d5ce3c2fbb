#include "doxa/lang/bdi/goal/language.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/bdi/goal/cycle.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {
namespace {

bool is_message(const Action& action) {
  return action.kind == Action::Kind::Send || action.kind == Action::Kind::SendOnce;
}

// It does not claim to follow AJPF, which leaves a run's first steps unobserved. Here those are
// already actions.
class GoalAgent final : public Agent {
 public:
  GoalAgent(Program program, const Terms& terms) : program_(std::move(program)), terms_(terms) {}

  Term initial(const Context& context) const override { return Cycle(program_, context).initial(); }

  bool senses(Term local, const Context& /*context*/) const override {
    return MentalState::starts_round_in(terms_, local);
  }

  std::vector<Move> step(Term local, const Input& input, const Context& context) const override {
    return Cycle(program_, context).step(local, input);
  }

  bool satisfies(Term local, Modality modality, Term pattern,
                 const Context& context) const override {
    const Reasoner reasoner(program_, context);
    const std::span<const Term> goal_bases =
        terms_.arguments(MentalState::goal_bases_in(terms_, local));
    if (modality == Modality::Believes) {
      return reasoner.believes(MentalState::beliefs_in(terms_, local), pattern);
    }
    if (modality == Modality::IntendsToDo) {
      return std::ranges::any_of(MentalState::unpack(terms_, local).tasks, [&](const Task& task) {
        return task.kind == Task::Kind::Actions && will_do(task, pattern, context.terms);
      });
    }
    return std::ranges::any_of(modality == Modality::HasGoal ? goal_bases : goal_bases.last(1),
                               [&](Term goal_base) { return reasoner.wants(goal_base, pattern); });
  }

  Term basis(Term local, Modality modality, const Context& /*context*/) const override {
    if (modality == Modality::IntendsToDo) {
      return local;
    }
    return modality == Modality::Believes ? MentalState::beliefs_in(terms_, local)
                                          : MentalState::goal_bases_in(terms_, local);
  }

  std::vector<Fact> describe(Term local, const Context& /*context*/) const override {
    const MentalState state = MentalState::unpack(terms_, local);
    std::vector<Fact> facts;
    for (const Term belief : terms_.arguments(state.beliefs)) {
      if (!terms_.is(belief, program_.names.me, 1) && !terms_.is(belief, program_.names.agent, 1)) {
        facts.push_back({{}, "belief", text_of(terms_, belief)});
      }
    }
    for (std::size_t level = 0; level < state.goal_bases.size(); ++level) {
      for (const Term wanted : terms_.arguments(state.goal_bases[level])) {
        facts.push_back({{}, level == 0 ? "goal" : "goal in focus", elements_text(terms_, wanted)});
      }
    }
    return facts;
  }

  bool is_state(Term local, const Context& /*context*/) const override {
    return MentalState::is_packed(terms_, program_, local);
  }

  std::string explain_growth(Term local, const Context& context) const override {
    constexpr std::size_t suspicious = 100;
    const std::size_t beliefs = terms_.arguments(MentalState::beliefs_in(terms_, local)).size();
    return beliefs >= context.agents.size() + suspicious ? fmt::format("has {} beliefs", beliefs)
                                                         : "";
  }

  PlanLibrary plans(const Context& /*context*/) const override {
    return plan_library_of(program_, terms_);
  }

  Potential potential(const Context& context) const override {
    return potential_of(program_, context.terms);
  }

  std::vector<Mention> mentions() const override {
    const auto is_external = [&](std::size_t index) {
      return !program_.specifications[index].internal;
    };
    std::vector<Mention> found;
    for (const ActionRule& rule : program_.rules) {
      for (const Action& action : rule.actions) {
        if (is_message(action) && action.recipients == Recipients::Named) {
          found.push_back(
              {Mention::Kind::Receiver, terms_.argument(action.term, 0), action.location});
        } else if (std::ranges::any_of(action.specifications, is_external)) {
          found.push_back({Mention::Kind::Action, action.term, action.location});
        }
      }
    }
    return found;
  }

 private:
  bool will_do(const Task& task, Term pattern, Terms& terms) const {
    return std::ranges::any_of(terms.elements(task.pending), [&](Term position) {
      const Action& action = program_.rules[task.index].actions[position_of(terms, position)];
      Term term = instantiate(terms, action.term, task.values);
      if (is_message(action)) {
        const std::span<const Term> parts = terms.arguments(term);
        term = planned_send(terms, parts[0], parts[1], parts[2]);
      } else if (action.kind != Action::Kind::Specified && action.kind != Action::Kind::Print) {
        return false;
      }
      return unifiable(terms, pattern, term);
    });
  }

  Program program_;
  const Terms& terms_;
};

void load_program(const Source& source, const LoadRequest& request, Setup& setup) {
  Program program = parse(source, request, *setup.terms);
  // A GOAL program does not name its agent. This is the name that MCAPL gives it.
  setup.members.push_back(
      {"goal_agent", std::make_shared<GoalAgent>(std::move(program), *setup.terms), source.at(0)});
}

}  // namespace

AgentLanguage language() {
  return {.name = "goal",
          .extensions = {".gl"},
          .builders = {"goal.GOALMASBuilder", "goal.GOALAgentBuilder"},
          .load = load_program};
}

}  // namespace doxa::bdi::goal
