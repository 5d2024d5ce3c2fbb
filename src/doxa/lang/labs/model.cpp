#include "doxa/lang/labs/model.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/labs/narrator.hpp"
#include "doxa/lang/labs/syntax/checks.hpp"
#include "doxa/lang/labs/syntax/parser.hpp"
#include "doxa/lang/labs/vocabulary.hpp"

namespace doxa::labs {
namespace {

class LoweredModel : public Model {
 public:
  LoweredModel(Program program, Externs externs, const Options& options, Diagnostics& diagnostics)
      : program_(std::move(program)),
        externs_(std::move(externs)),
        inference_(infer(program_, options.outlives_bound ? std::nullopt : options.steps)),
        storage_(program_, inference_, options, system_),
        predicates_(storage_, options),
        vocabulary_(program_, externs_, predicates_),
        scripts_(add_transitions(storage_, inference_, options, predicates_.started_well())) {
    if (options.round_robin) {
      scopes_.push_back({Scope::Kind::Scheduler, "round-robin"});
    }
    if (options.sync) {
      scopes_.push_back({Scope::Kind::SynchronousMessages});
    }
    if (options.steps && !options.outlives_bound) {
      scopes_.push_back({Scope::Kind::Steps, std::to_string(*options.steps)});
    }
    predicates_.add_start_hazards();
    system_.traits.warn_of_stops = true;
    system_.traits.has_views = true;
    for (const Claim& claim : program_.claims) {
      properties_.push_back(predicates_.property(claim, diagnostics));
    }
    space_ = std::make_unique<SystemSpace>(system_, make_narrator(storage_, inference_, scripts_));
  }

  const StateSpace& space() const override { return *space_; }
  const System* system() const override { return &system_; }
  Vocabulary& vocabulary() override { return vocabulary_; }
  std::vector<Property> properties() override { return properties_; }
  std::vector<Scope> scopes() const override { return scopes_; }

 private:
  Program program_;
  Externs externs_;
  Inference inference_;
  System system_;
  Storage storage_;
  Predicates predicates_;
  PredicateVocabulary vocabulary_;
  std::vector<Script> scripts_;
  std::vector<Property> properties_;
  std::vector<Scope> scopes_;
  std::unique_ptr<SystemSpace> space_;
};

void warn_of_empty_ranges(const Program& program, Diagnostics& diagnostics) {
  std::set<DeclarationId> empty;
  program.for_each_variable([&](DeclarationId id, AgentId agent) {
    if (program.initial_values(id, agent).is_empty()) {
      empty.insert(id);
    }
  });
  for (const DeclarationId id : empty) {
    diagnostics.warning(Diag::Suspicious, program.declarations[id].initialiser.location,
                        "this range is empty, so there is no initial state",
                        "'a..b' runs from a to b - 1");
  }
}

}  // namespace

std::unique_ptr<Model> load_model(const Source& source, Externs externs, Options options,
                                  Diagnostics& diagnostics) {
  Program program = make_program(parse(source, externs, diagnostics), diagnostics);
  if (!diagnostics.has_errors()) {
    check_program(program, diagnostics);
  }
  if (diagnostics.has_errors()) {
    return nullptr;
  }
  warn_of_empty_ranges(program, diagnostics);
  if (options.bounds_only_finally &&
      !contains(program.claims, Modality::Finally, &Claim::modality)) {
    options.steps.reset();
  }
  options.outlives_bound =
      options.steps && (options.bounds_only_finally ||
                        !std::ranges::all_of(program.claims, has_bounded_form, &Claim::modality));
  return std::make_unique<LoweredModel>(std::move(program), std::move(externs), options,
                                        diagnostics);
}

}  // namespace doxa::labs
