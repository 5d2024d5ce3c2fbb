#include "doxa/lang/can/model.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace doxa::can {
namespace {

/// Dropping an intention that has ended in this way leaves none.
Formula ends_with(Atom::Kind ending) {
  const Formula then_empty = unary(Op::Next, Atoms::label(Atom::Kind::EmptyIntention));
  return unary(Op::Finally, binary(Op::And, Atoms::label(ending), then_empty));
}

Property built_in(std::string name, Formula formula, std::string question) {
  return {std::move(name), std::move(formula), {}, std::move(question), false, {}};
}

/// Chance may always spoil a run, so success on all of them is too much to require. An ending in
/// success is too little: it speaks only of the event that ends last.
Property requirement_under_chance() {
  const Formula done =
      binary(Op::And, Atoms::label(Atom::Kind::NoFailure), Atoms::label(Atom::Kind::AllDone));
  const Formula run = binary(Op::Until, negation(Atoms::label(Atom::Kind::Failure)), done);
  Property property = built_in("can succeed", Formula::measure(Measure::some_chance(), run),
                               "Is there a run on which every event succeeds?");
  property.is_requirement = true;
  return property;
}

std::vector<Property> plain_questions() {
  const Formula success = ends_with(Atom::Kind::NoFailure);
  const Formula failure = ends_with(Atom::Kind::Failure);
  std::vector<Property> questions = {
      built_in("always succeeds", unary(Op::All, success), "Does every run end in success?"),
      built_in("can succeed", unary(Op::Exists, success), "Does some run end in success?"),
      built_in("always fails", unary(Op::All, failure), "Does every run end in failure?"),
      built_in("can fail", unary(Op::Exists, failure), "Does some run end in failure?")};
  questions.front().is_requirement = true;
  return questions;
}

std::vector<Property> probabilistic_questions() {
  std::vector<Property> questions;
  for (const auto& [ending, word] :
       {std::pair(Atom::Kind::NoFailure, "success"), std::pair(Atom::Kind::Failure, "failure")}) {
    for (const bool is_least : {true, false}) {
      const Measure measure{.extremum = is_least ? Measure::Extremum::Min : Measure::Extremum::Max};
      questions.push_back(built_in(fmt::format("{} {}", is_least ? "Pmin" : "Pmax", word),
                                   Formula::measure(measure, ends_with(ending)),
                                   fmt::format("What is the {} probability of ending in {}?",
                                               is_least ? "least" : "greatest", word)));
    }
  }
  questions.push_back(requirement_under_chance());
  return questions;
}

/// Where events keep being raised there is no end, so the agent must catch up again and again.
Property synthesis_question(const Program& program) {
  const auto raises = [](const Action& update) {
    return std::ranges::any_of(update.outcomes,
                               [](const Outcome& each) { return !each.raised.empty(); });
  };
  const Formula sound = negation(Atoms::label(Atom::Kind::Failure));
  const Formula aim =
      std::ranges::any_of(program.updates, raises)
          ? unary(Op::Globally,
                  binary(Op::And, sound, unary(Op::Finally, Atoms::label(Atom::Kind::AllDone))))
          : binary(Op::Until, sound, Atoms::label(Atom::Kind::Finished));
  return built_in("can be made to succeed", Formula::make(Op::CanForce, {aim}, "agent", {0}),
                  "Is there a way of choosing that always succeeds?");
}

}  // namespace

std::vector<Property> AgentModel::properties() {
  std::vector<Property> questions =
      space_.traits().has_probabilities ? probabilistic_questions() : plain_questions();
  if (shared_->layout.terms.options.synthesise) {
    questions.push_back(synthesis_question(shared_->program));
  }
  return questions;
}

std::vector<Formula> AgentModel::fairness() {
  const Program& program = shared_->program;
  std::vector<Formula> served;
  if (shared_->layout.terms.options.fair) {
    for (Word origin = 0; origin < program.origins.size(); ++origin) {
      const std::string& event = program.events[program.origins[origin].event].name;
      served.push_back(
          Formula::atom(Atom{Atom::Kind::Served, origin}.id(), fmt::format("@served({})", event)));
    }
  }
  return served;
}

std::vector<Scope> AgentModel::scopes() const {
  if (shared_->layout.terms.options.plan_choice == Options::PlanChoice::Best) {
    return {{Scope::Kind::BestPlans}};
  }
  return {};
}

}  // namespace doxa::can
