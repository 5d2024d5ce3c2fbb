#include <fmt/core.h>

#include <set>

#include "doxa/lang/bdi/files/paths.hpp"
#include "doxa/lang/bdi/files/psl.hpp"
#include "doxa/lang/bdi/system/agent_stepper.hpp"
#include "doxa/lang/bdi/system/agent_vocabulary.hpp"
#include "doxa/lang/bdi/system/default_actions.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi {
namespace {

class AgentSpace final : public StateSpace {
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
    std::vector<std::string> names;
    for (const Member& member : mas_.setup().members) {
      names.push_back(member.name);
    }
    return names;
  }

  std::unique_ptr<Stepper> stepper() const override { return std::make_unique<AgentStepper>(mas_); }
  std::unique_ptr<Narrator> narrator() const override {
    return std::make_unique<AgentStepper>(mas_);
  }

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

  std::string explain_growth() const override {
    const Terms& terms = mas_.terms();
    std::vector<Term> largest(mas_.size(), known::none);
    for (Word id = 0; id < mas_.config_count(); ++id) {
      const Configuration config = mas_.config(id);
      if (terms.size(config.local) > terms.size(largest[config.agent])) {
        largest[config.agent] = config.local;
      }
    }
    for (AgentId id = 0; id < mas_.size(); ++id) {
      const std::string growth = largest[id] == known::none
                                     ? ""
                                     : mas_.agent(id).explain_growth(largest[id], mas_.context(id));
      if (!growth.empty()) {
        return fmt::format("{} {}", mas_.name_of(id), growth);
      }
    }
    return {};
  }

 private:
  const MultiAgentSystem& mas_;
};

class AgentModel final : public Model {
 public:
  AgentModel(Setup setup, Diagnostics& diagnostics)
      : mas_(std::move(setup)), space_(mas_), vocabulary_(mas_) {
    warn_of_mentions(diagnostics);
    for (Word process = 0; mas_.needs_fairness() && process < mas_.processes(); ++process) {
      const AtomId atom =
          mas_.add_proposition({.kind = Proposition::Kind::Served, .agent = process});
      fairness_.push_back(Formula::atom(atom, fmt::format("served({})", mas_.name_of(process))));
    }
    for (AgentId id = 0; mas_.setup().fair && id < mas_.size(); ++id) {
      if (mas_.agent(id).traits().can_neglect_timers) {
        const AtomId atom =
            mas_.add_proposition({.kind = Proposition::Kind::Punctual, .agent = id});
        fairness_.push_back(Formula::atom(atom, fmt::format("punctual({})", mas_.name_of(id))));
      }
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

 private:
  void warn_of_mentions(Diagnostics& diagnostics) const {
    const std::vector<std::string> names = space_.agents();
    std::set<std::string> warned;
    for (AgentId id = 0; id < mas_.size(); ++id) {
      for (const Mention& mention : mas_.agent(id).mentions()) {
        const std::string message = complaint_about(mention, id);
        if (message.empty() || !warned.insert(message).second) {
          continue;
        }
        if (const Term meant =
                mention.kind == Mention::Kind::Action && mas_.setup().environment
                    ? mas_.environment().intended_action(mention.term, mas_.context(id))
                    : no_term;
            meant != no_term) {
          const Terms& terms = mas_.terms();
          diagnostics.error(
              Diag::UnknownName, mention.location,
              fmt::format("the environment has no action {}", signature_of(terms, mention.term)),
              fmt::format("did you mean {}? If not, declare it: 'action {};'",
                          signature_of(terms, meant), shape_of(terms, mention.term)));
          continue;
        }
        diagnostics.warning(Diag::UnknownName, mention.location, message,
                            mention.kind == Mention::Kind::Receiver
                                ? did_you_mean(unquoted(mas_.terms(), mention.term), names)
                                : "");
      }
    }
  }

  std::string complaint_about(const Mention& mention, AgentId id) const {
    Terms& terms = mas_.terms();
    if (terms.is_variable(mention.term)) {
      return {};
    }
    if (mention.kind == Mention::Kind::Receiver) {
      const std::string name = unquoted(terms, mention.term);
      return mas_.addressees(terms.atom(name)).empty()
                 ? fmt::format("no agent or group is called '{}', so nobody gets this message",
                               name)
                 : "";
    }
    const bool defined =
        is_default_action(terms, mention.term) ||
        (mas_.setup().environment && mas_.environment().defines(mention.term, mas_.context(id)));
    return defined
               ? ""
               : fmt::format("the environment does not define the action {}, so it does nothing",
                             signature_of(terms, mention.term));
  }

  MultiAgentSystem mas_;
  AgentSpace space_;
  AgentVocabulary vocabulary_;
  std::vector<Property> properties_;
  std::vector<Formula> fairness_;
};

}  // namespace

std::unique_ptr<Model> make_model(Setup setup, Diagnostics& diagnostics) {
  return std::make_unique<AgentModel>(std::move(setup), diagnostics);
}

}  // namespace doxa::bdi
