#include "doxa/lang/ispl/language.hpp"

#include <fmt/core.h>

#include "doxa/lang/ispl/behaviour.hpp"
#include "doxa/lang/ispl/formulas.hpp"
#include "doxa/lang/ispl/narrator.hpp"
#include "doxa/lang/ispl/terms.hpp"
#include "doxa/lang/ispl/tokens.hpp"

namespace doxa::ispl {
namespace {

class IsplModel final : public Model {
 public:
  IsplModel(TokenCursor& cursor, Diagnostics& diagnostics) {
    const FileSyntax file = parse_system(cursor);
    symbols_ = declare(file, system_, diagnostics);
    system_.traits.warn_of_stops = true;
    system_.traits.has_views = true;
    system_.traits.is_game = file.semantics != Semantics::Interleaved;
    add_red_states(diagnostics);
    add_transitions(symbols_, system_, diagnostics);
    add_atoms(file, diagnostics);
    attempt(diagnostics, [&] {
      system_.initial = TermChecker(symbols_, system_, Place::InitStates).condition(file.initial);
    });
    requirements_ = parse_requirements(cursor, symbols_, vocabulary_, diagnostics);
    space_ = std::make_unique<SystemSpace>(system_, make_narrator(symbols_, system_));
  }

  const StateSpace& space() const override { return *space_; }
  const System* system() const override { return &system_; }
  Vocabulary& vocabulary() override { return vocabulary_; }
  std::vector<Property> properties() override { return requirements_.properties; }
  std::vector<Formula> fairness() override { return requirements_.fairness; }

 private:
  void add_red_states(Diagnostics& diagnostics) {
    for (AgentId id = 0; id < symbols_.agents.size(); ++id) {
      AgentSymbol& agent = symbols_.agents[id];
      if (const std::optional<Term>& red = agent.syntax->red_states) {
        attempt(diagnostics, [&] {
          agent.is_red = TermChecker(symbols_, system_, Place::Protocol, id).condition(*red);
        });
      }
    }
  }

  void add_atoms(const FileSyntax& file, Diagnostics& diagnostics) {
    std::vector<const Term*> conditions;
    for (const auto& [name, condition] : file.atoms) {
      if (symbols_.atom_names.add(name->text)) {
        conditions.push_back(&condition);
        continue;
      }
      diagnostics.warning(Diag::Duplicate, name->location,
                          fmt::format("the atom '{}' is repeated; the last is kept", name->text));
      conditions[*symbols_.atom_names.find(name->text)] = &condition;
    }
    TermChecker checker(symbols_, system_, Place::Evaluation);
    symbols_.atoms.resize(conditions.size());
    for (std::size_t i = 0; i < conditions.size(); ++i) {
      attempt(diagnostics, [&] { symbols_.atoms[i] = checker.condition(*conditions[i]); });
    }
  }

  System system_;
  Symbols symbols_;
  IsplVocabulary vocabulary_{symbols_, system_};
  Requirements requirements_;
  std::unique_ptr<SystemSpace> space_;
};

std::vector<std::unique_ptr<Model>> load_ispl(const LoadRequest& request) {
  if (!request.parameters.empty()) {
    throw InputError(Diag::UnknownName, {},
                     fmt::format("an ISPL model has no parameters, so '{}' cannot be set",
                                 request.parameters.begin()->first));
  }
  std::vector<std::unique_ptr<Model>> models;
  TokenCursor cursor(scan(request.source, request.diagnostics));
  if (!request.diagnostics.has_errors()) {
    models.push_back(std::make_unique<IsplModel>(cursor, request.diagnostics));
  }
  return models;
}

}  // namespace

std::vector<Language> languages() {
  return {{"ispl", {".ispl"}, {}, load_ispl}};
}

}  // namespace doxa::ispl
