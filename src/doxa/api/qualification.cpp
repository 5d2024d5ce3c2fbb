#include "doxa/api/qualification.hpp"

#include <algorithm>

#include "doxa/evidence/data/wording.hpp"
#include "doxa/logic/polarity.hpp"

namespace doxa {
namespace {

/// Warns of the impossible atoms. Those whose falsity helps the formula give a strict reading.
std::optional<StrictReading> without_impossible_atoms(const Formula& formula, const Location& where,
                                                      Vocabulary& vocabulary,
                                                      Diagnostics& diagnostics) {
  std::vector<Formula> atoms;
  Vacuity first;
  visit_with_polarity(formula, [&](const Formula& part, bool positive) {
    const std::optional<std::string> hint =
        part.op() == Op::Atom ? vocabulary.hint_if_impossible(part.atom_id()) : std::nullopt;
    if (!hint) {
      return;
    }
    const Vacuity cause{Vacuity::Kind::ImpossibleAtom, part.label(), *hint};
    diagnostics.warning(Diag::Vacuous, where, explanation_of(cause), *hint);
    if (!positive) {
      first = atoms.empty() || (first.hint.empty() && !hint->empty()) ? cause : first;
      atoms.push_back(part);
    }
  });
  if (atoms.empty()) {
    return std::nullopt;
  }
  return StrictReading{assuming_the_worst(formula, atoms), first};
}

}  // namespace

void qualify_properties(Subject& subject, Diagnostics& diagnostics) {
  Model& model = *subject.model;
  const std::vector<Scope> shared = model.scopes();
  for (Property& property : subject.properties) {
    property.scopes.insert(property.scopes.begin(), shared.begin(), shared.end());
    if (property.formula.contains(Op::CanForce)) {
      property.scopes.push_back({Scope::Kind::PerfectInformation});
    }
    if (!property.question.empty()) {
      continue;  // A language's own questions have no slips.
    }
    std::ranges::copy(triggers_of(property.formula), std::back_inserter(property.triggers));
    if (std::optional<StrictReading> strict = without_impossible_atoms(
            property.formula, property.location, model.vocabulary(), diagnostics)) {
      property.strict_readings.push_back(std::move(*strict));
    }
  }
  for (const Formula& condition : subject.fairness) {
    without_impossible_atoms(condition, {}, model.vocabulary(), diagnostics);
  }
}

}  // namespace doxa
