#include "doxa/api/qualification.hpp"

#include <algorithm>
#include <unordered_map>

#include "doxa/evidence/data/wording.hpp"
#include "doxa/logic/agents/counting.hpp"
#include "doxa/logic/polarity.hpp"

namespace doxa {
namespace {

/// Judges an atom with variables as it was written: it is no slip that only some agents can make it
/// true, and one slip if none can.
class Slips {
 public:
  Slips(Vocabulary& vocabulary, const Location& where) : vocabulary_(vocabulary) {
    if (AgentRanges* ranges = AgentRanges::of(vocabulary)) {
      schemas_ = ranges->schemas_in(where);
    }
    for (const AgentRanges::Schema& schema : schemas_) {
      for (const AtomId atom : schema.instances) {
        if (schema.is_impossible || !schema_of_.contains(atom)) {
          schema_of_[atom] = &schema;
        }
      }
    }
  }

  std::optional<Vacuity> in(const Formula& atom) {
    const auto found = schema_of_.find(atom.atom_id());
    const AgentRanges::Schema* schema = found == schema_of_.end() ? nullptr : found->second;
    if (schema != nullptr && !schema->is_impossible) {
      return std::nullopt;
    }
    const std::optional<std::string> hint =
        vocabulary_.hint_if_impossible(schema != nullptr ? schema->instances[0] : atom.atom_id());
    if (!hint) {
      return std::nullopt;
    }
    return Vacuity{Vacuity::Kind::ImpossibleAtom, schema != nullptr ? schema->text : atom.label(),
                   *hint};
  }

 private:
  Vocabulary& vocabulary_;
  std::vector<AgentRanges::Schema> schemas_;
  std::unordered_map<AtomId, const AgentRanges::Schema*> schema_of_;
};

/// Warns of the impossible atoms. Those whose falsity helps the formula give a strict reading.
std::optional<StrictReading> without_impossible_atoms(const Formula& formula, const Location& where,
                                                      Vocabulary& vocabulary,
                                                      Diagnostics& diagnostics) {
  AgentRanges* ranges = AgentRanges::of(vocabulary);
  const Formula opened = ranges != nullptr ? with_counts_opened(formula, *ranges) : formula;
  Slips slips(vocabulary, where);
  std::vector<Formula> atoms;
  Vacuity first;
  visit_with_polarity(opened, [&](const Formula& part, bool positive) {
    const std::optional<Vacuity> cause = part.op() == Op::Atom ? slips.in(part) : std::nullopt;
    if (!cause) {
      return;
    }
    diagnostics.warning(Diag::Vacuous, where, explanation_of(*cause), cause->hint);
    if (!positive) {
      first = atoms.empty() || (first.hint.empty() && !cause->hint.empty()) ? *cause : first;
      atoms.push_back(part);
    }
  });
  if (atoms.empty()) {
    return std::nullopt;
  }
  const Formula strict = assuming_the_worst(opened, atoms);
  return StrictReading{ranges != nullptr ? with_counts_closed(strict, *ranges) : strict, first};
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
