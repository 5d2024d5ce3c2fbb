#include <fmt/core.h>

#include <set>

#include "doxa/lang/bdi/agent_language.hpp"
#include "doxa/lang/bdi/files/psl.hpp"
#include "doxa/lang/bdi/system/agent_partition.hpp"
#include "doxa/lang/bdi/system/agent_stepper.hpp"
#include "doxa/lang/bdi/system/agent_vocabulary.hpp"
#include "doxa/lang/bdi/system/default_actions.hpp"
#include "doxa/lang/bdi/system/growth.hpp"
#include "doxa/lang/bdi/system/system_checks.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi {
namespace {

class AgentSpace final : public StateSpace, public PartitionSource {
 public:
  explicit AgentSpace(const MultiAgentSystem& mas) : mas_(mas) {}

  std::size_t width() const override { return mas_.width(); }

  Traits traits() const override {
    return {.stops_repeat = true,
            .has_views = true,
            .has_probabilities = mas_.environment_traits().has_probabilities,
            .scheduler = "the scheduler and each free choice pick uniformly among their options"};
  }

  std::vector<std::string> agents() const override {
    return transformed(mas_.setup().members, &Member::name);
  }

  std::unique_ptr<Stepper> stepper() const override { return std::make_unique<AgentStepper>(mas_); }
  std::unique_ptr<Narrator> narrator() const override {
    return std::make_unique<AgentStepper>(mas_);
  }

  std::unique_ptr<Partitioned> partitioned() const override { return partition_of(mas_); }

  std::vector<PlanLibrary> plan_libraries() const override {
    std::vector<PlanLibrary> all;
    for (AgentId id = 0; id < mas_.size(); ++id) {
      const Context context = mas_.context(id);
      if (PlanLibrary library = mas_.agent(id).plans(context); !library.goals.empty()) {
        library.agents = {mas_.name_of(id)};
        add_library(std::move(library), *context.plan_log, all);
      }
    }
    return all;
  }

  std::string explain_growth() const override { return cause_of_growth(mas_); }

 private:
  const MultiAgentSystem& mas_;
};

class AgentModel final : public Model, public CheckSource {
 public:
  AgentModel(Setup setup, Diagnostics& diagnostics)
      : mas_(std::move(setup)), space_(mas_), vocabulary_(mas_) {
    warn_of_mentions(diagnostics);
    for (Word process = 0; mas_.needs_fairness() && process < mas_.processes(); ++process) {
      require_fairness(Proposition::Kind::Served, "served", process);
    }
    for (AgentId id = 0; mas_.setup().fair && id < mas_.size(); ++id) {
      if (mas_.agent(id).traits().can_neglect_timers) {
        require_fairness(Proposition::Kind::Punctual, "punctual", id);
      }
    }
    if (mas_.setup().fair && mas_.environment_traits().can_neglect) {
      require_fairness(Proposition::Kind::Punctual, "punctual", mas_.size());
    }
    if (const Source* file = mas_.setup().property_file) {
      properties_.push_back(
          read_psl_entry(*file, mas_.setup().property_key, vocabulary_, diagnostics));
    }
  }

  const StateSpace& space() const override { return space_; }
  Vocabulary& vocabulary() override { return vocabulary_; }
  std::vector<Property> properties() override { return properties_; }
  std::vector<Formula> fairness() override { return fairness_; }
  std::vector<Scope> scopes() const override { return mas_.scopes(); }

  std::vector<Property> read_properties(const Source& source, Diagnostics& diagnostics) override {
    return read_some_properties(source, {}, diagnostics);
  }

  std::vector<Property> read_some_properties(const Source& source,
                                             const std::vector<std::string>& names,
                                             Diagnostics& diagnostics) override {
    return extension_of(source.name()) == ".psl" ? read_psl(source, names, vocabulary_, diagnostics)
                                                 : Model::read_properties(source, diagnostics);
  }

  std::vector<Check> begin_checks() override {
    checks_ = std::make_unique<SystemChecks>(mas_);
    std::vector<Check> offered = checks_->offered();
    if (!offered.empty()) {
      mas_.begin_checks(*checks_);
    }
    return offered;
  }
  std::unique_ptr<Inspector> inspector() const override { return checks_->inspector(); }
  std::string timing_flag() const override { return checks_->timing_flag(); }
  std::vector<std::string> ways_to_shrink() const override { return checks_->ways_to_shrink(); }

 private:
  void require_fairness(Proposition::Kind kind, std::string_view word, Word process) {
    const AtomId atom = mas_.add_proposition({.kind = kind, .agent = process});
    fairness_.push_back(Formula::atom(atom, fmt::format("{}({})", word, mas_.name_of(process))));
  }

  /// Each receiver and each action is reported once, at its first mention.
  void warn_of_mentions(Diagnostics& diagnostics) const {
    Terms& terms = mas_.terms();
    const std::vector<std::string> names = space_.agents();
    std::set<std::string> receivers;
    std::set<std::string> actions;
    for (AgentId id = 0; id < mas_.size(); ++id) {
      for (const auto& [kind, term, where] : mas_.agent(id).mentions()) {
        if (terms.is_variable(term)) {
          continue;
        }
        if (kind == Mention::Kind::Receiver) {
          const std::string name = unquoted(terms, term);
          if (mas_.addressees(terms.atom(name)).empty() && receivers.insert(name).second) {
            diagnostics.warning(
                Diag::UnknownName, where,
                fmt::format("no agent or group is called '{}', so nobody gets this message", name),
                did_you_mean(name, names));
          }
        } else if (!is_defined(term, id) && actions.insert(signature_of(terms, term)).second) {
          report_undefined(term, id, where, diagnostics);
        }
      }
    }
  }

  bool is_defined(Term action, AgentId id) const {
    return is_default_action(mas_.terms(), action) ||
           (mas_.setup().environment && mas_.environment().defines(action, mas_.context(id)));
  }

  void report_undefined(Term action, AgentId id, const Location& where,
                        Diagnostics& diagnostics) const {
    const Terms& terms = mas_.terms();
    const std::string signature = signature_of(terms, action);
    const Term meant = mas_.environment().intended_action(action, mas_.context(id));
    if (meant == no_term) {
      diagnostics.warning(
          Diag::UnknownName, where,
          fmt::format("the environment does not define the action {}, so it does nothing",
                      signature));
    } else {
      diagnostics.error(Diag::UnknownName, where,
                        fmt::format("the environment has no action {}", signature),
                        fmt::format("did you mean {}? If not, declare it: 'action {};'",
                                    signature_of(terms, meant), shape_of(terms, action)));
    }
  }

  MultiAgentSystem mas_;
  AgentSpace space_;
  AgentVocabulary vocabulary_;
  std::vector<Property> properties_;
  std::vector<Formula> fairness_;
  std::unique_ptr<SystemChecks> checks_;
};

}  // namespace

std::unique_ptr<Model> make_model(Setup setup, Diagnostics& diagnostics) {
  return std::make_unique<AgentModel>(std::move(setup), diagnostics);
}

}  // namespace doxa::bdi
