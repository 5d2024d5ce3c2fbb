#include "doxa/lang/bdi/jacamo/bare_platform.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/jacamo/packaged_files.hpp"

namespace doxa::bdi::jacamo {
namespace {

/// Each agent believes joinedWsp(...) from its first cycle on. These can lead to that belief.
constexpr std::string_view workspace_words[] = {"joinedWsp",    "joined",     "percept",
                                                "percept_type", "obs_prop",   "artifact_name",
                                                "workspace",    "artifact_id"};

class BarePlatform final : public Environment {
 public:
  std::vector<Outcome> act(Term /*world*/, Term action, const Context& context) const override {
    const agentspeak::Forms forms(context.terms);
    const std::string_view name = forms.name(forms.positive(action));
    throw Fault::cutoff(name == organisation_action
                            ? "doxa does not run Moise organisations"
                            : fmt::format("doxa has not foreseen the action {}", name));
  }
  std::optional<Wording> wording(const Context& /*context*/) const override { return Wording(); }
  FactAccess access(FactAccess::Occasion /*occasion*/, Term /*subject*/,
                    const Context& /*context*/) const override {
    return {};
  }
  std::vector<Term> revealed(Term /*world*/, const Context& /*context*/) const override {
    return {};
  }
  bool can_be_renamed(const Context& /*context*/) const override { return true; }
  Potential potential(const Context& /*context*/) const override { return {}; }
};

bool is_packaged_clause(const agentspeak::Forms& forms, Term clause) {
  return forms.is_plan(clause)
             ? forms.name(forms.positive(forms.plan(clause).label)).starts_with("jcm_")
             : forms.is_rule(clause) &&
                   forms.has_annotation(forms.part(clause, 0), "hide_in_mind_inspector");
}

/// Whether the term names that belief, or stands for any belief at all.
bool can_lead_to_workspace(const agentspeak::Forms& forms, Term term) {
  const auto is_open = [&](Term each) { return forms.terms.is_variable(forms.positive(each)); };
  const std::string_view name = forms.name(term);
  if (forms.is_event(term)) {
    return !forms.is_goal(term) && is_open(forms.operand(term));
  }
  if (name == ".findall" || name == ".setof") {
    return is_open(forms.part(term, 1));
  }
  if (name == ".count" || name == ".belief") {
    return is_open(forms.part(term, 0));
  }
  return contains(workspace_words, name);
}

}  // namespace

bool can_notice_workspaces(const Setup& setup) {
  const agentspeak::Forms forms(*setup.terms);
  const auto is_own_action = [](const Mention& mention) {
    return mention.kind == Mention::Kind::Action && !is_packaged(mention.location.source->name());
  };
  const auto looks_at_workspace = [&](Term clause) {
    const auto leads = [&](Term each) { return can_lead_to_workspace(forms, each); };
    return !is_packaged_clause(forms, clause) && !subterms_if(forms.terms, clause, leads).empty();
  };
  const Agent* previous = nullptr;
  return std::ranges::any_of(setup.members, [&](const Member& member) {
    if (std::exchange(previous, member.agent.get()) == member.agent.get()) {
      return false;
    }
    const std::optional<Wording> wording =
        member.agent->wording({.terms = forms.terms, .self = forms.make(member.name)});
    return std::ranges::any_of(member.agent->mentions(), is_own_action) || !wording ||
           std::ranges::any_of(wording->terms, looks_at_workspace);
  });
}

std::shared_ptr<const Environment> bare_platform() {
  return std::make_shared<BarePlatform>();
}

}  // namespace doxa::bdi::jacamo
