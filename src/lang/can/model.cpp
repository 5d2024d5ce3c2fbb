#include "doxa/lang/can/model.hpp"

#include <fmt/core.h>

#include "doxa/lang/can/sentences.hpp"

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

}  // namespace

std::string AgentModel::label() const {
  return fmt::format("belief base {}", base_.number);
}

std::vector<Property> AgentModel::properties() {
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

std::vector<Formula> AgentModel::fairness() {
  const Program& program = loaded_->program;
  std::vector<Formula> served;
  if (loaded_->layout.terms.options.fair) {
    for (Word origin = 0; origin < program.origins.size(); ++origin) {
      const std::string& event = program.events[program.origins[origin].event].name;
      served.push_back(
          Formula::atom(Atom{Atom::Kind::Served, origin}.id(), fmt::format("@served({})", event)));
    }
  }
  return served;
}

std::vector<Property> AgentModel::read_properties(const Source& source, Diagnostics& diagnostics) {
  return read_sentences(source, atoms_, diagnostics);
}

}  // namespace doxa::can
