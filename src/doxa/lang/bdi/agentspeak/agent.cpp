#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/checks.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/explanation.hpp"
#include "doxa/lang/bdi/agentspeak/inspection.hpp"
#include "doxa/lang/bdi/agentspeak/outline.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::string_view property_annotations[] = {"artifact_id", "percept_type", "source",
                                                     "workspace"};

/// The actions and messages among the deeds that remain.
std::vector<Term> planned_actions(const Forms& forms, const MentalState& state,
                                  const Context& context) {
  Terms& terms = forms.terms;
  std::vector<Term> actions;
  const auto add_sends = [&](const std::vector<Term>& receivers, Term force, Term content) {
    for (const Term receiver : receivers) {
      const Term named =
          forms.is_string(receiver) ? forms.make(forms.plain_text(receiver)) : receiver;
      actions.push_back(
          planned_send(terms, named == forms.make("self") ? context.self : named, force, content));
    }
  };
  std::vector<Term> others(context.agents.begin(), context.agents.end());
  std::erase(others, context.self);
  const std::function<void(const Unifier&, Term)> add_deeds = [&](const Unifier& unifier,
                                                                  Term deeds) {
    for (const Term deed : terms.elements(deeds)) {
      const Term call = unifier.applied(terms, forms.operand(deed));
      if (forms.sign(deed) == "body") {
        add_deeds(unifier, forms.operand(deed));
      } else if (forms.sign(deed) == "action") {
        actions.push_back(terms.core(call));
      } else if (forms.name(call) == ".send") {
        add_sends(one_or_many(terms, forms.part(call, 0)), forms.part(call, 1),
                  forms.part(call, 2));
      } else if (forms.name(call) == ".broadcast") {
        add_sends(others, forms.part(call, 0), forms.part(call, 1));
      }
    }
  };
  for (const Intention* intention : state.intentions()) {
    for (std::size_t height = intention->stack.size(); height > 0;
         height -= 1 + failed_below(forms, *intention, height - 1)) {
      const IntendedMeans& means = *intention->stack[height - 1];
      const bool is_under_way = means.unifier.call != known::none;
      add_deeds(means.unifier, is_under_way ? forms.part(means.deeds, 1) : means.deeds);
    }
  }
  const Circumstance& c = state.circumstance;
  for (const Errand& timer : c.timers) {
    if (timer.kind == Errand::Kind::Perform) {
      actions.push_back(forms.part(timer.subject, 0));
    }
  }
  for (const Errand& request : c.requests) {
    if (request.kind == Errand::Kind::Perform) {
      actions.push_back(forms.part(request.subject, 0));
    }
  }
  if (!state.receivers.empty() && c.selected != nullptr && !c.selected->stack.empty() &&
      !forms.name(c.selected->stack.back()->unifier.call).starts_with(".df_")) {
    const Term call = c.selected->stack.back()->unifier.call;
    const std::size_t force = forms.name(call) == ".send" ? 1 : 0;
    add_sends(state.receivers, forms.part(call, force), forms.part(call, force + 1));
  }
  return actions;
}

void expect_no_choice(Choices& choices) {
  if (choices.gap || choices.advance()) {
    throw Fault::error("doxa supports no random number or time in an initial belief or goal", {},
                       "get it in a plan");
  }
}

class JasonAgent final : public Agent {
 public:
  JasonAgent(std::shared_ptr<const Program> program, Module given, bool starts_unborn)
      : program_(std::move(program)), given_(std::move(given)), starts_unborn_(starts_unborn) {}

  Traits traits() const override {
    return {.queues_mail = true,
            .takes_notices = true,
            .starts_unborn = starts_unborn_,
            .kills_agents = program_->sights.has(Sights::Deaths),
            .had_other_steps = true,
            .keeps_time = program_->options.timed,
            .can_neglect_timers = program_->sights.has(Sights::Timers) && !program_->options.timed};
  }

  Term initial(const Context& context) const override {
    Choices choices;
    const Term empty = MentalState().pack(Forms(context.terms));
    const Term local = Cycle(*program_, empty, context, choices).start(given_);
    expect_no_choice(choices);
    return local;
  }

  std::vector<Move> step(Term local, const Input& input, const Context& context) const override {
    return every_move(context, [&](Choices& choices) {
      return Cycle(*program_, local, context, choices).step(input);
    });
  }

  std::vector<Move> resume(Term local, Term result, const Context& context) const override {
    return every_move(context, [&](Choices& choices) {
      return Cycle(*program_, local, context, choices).resume(result);
    });
  }

  Move hear(Term local, const Letter& notice, const Context& context) const override {
    Choices choices;
    const Move move = Cycle(*program_, local, context, choices).hear(notice);
    expect_no_choice(choices);
    return move;
  }

  std::optional<double> alarm(Term local, const Context& context) const override {
    const MentalState state = MentalState::unpack(Forms(context.terms), local);
    const std::vector<Errand> timers =
        filtered(state.circumstance.timers, [&](const Errand& timer) {
          return timer.left > 0 || !state.is_away(Forms(context.terms));
        });
    return timers.empty() ? std::nullopt
                          : std::optional(std::ranges::min(timers, {}, &Errand::left).left);
  }

  Term after_time(Term local, double passed, const Context& context) const override {
    const Forms forms(context.terms);
    MentalState state = MentalState::unpack(forms, local);
    for (Errand& timer : state.circumstance.timers) {
      timer.left = std::max(timer.left - passed, 0.0);
    }
    return state.pack(forms);
  }

  bool only_waits(Term local, const Context& context) const override {
    const MentalState state = MentalState::unpack(Forms(context.terms), local);
    const Circumstance& c = state.circumstance;
    return !c.timers.empty() && state.phase == MentalState::Phase::Sense && !c.has_event() &&
           (!c.has_running() || c.is_held_by_atomic()) && c.tasks.empty() && state.inbox.empty() &&
           state.percepts == known::none;
  }

  bool neglects_timer(Term local, const Context& context) const override {
    const MentalState state = MentalState::unpack(Forms(context.terms), local);
    return state.neglects_timer && !state.circumstance.timers.empty() &&
           !state.is_away(Forms(context.terms));
  }

  bool satisfies(Term local, Modality modality, Term pattern,
                 const Context& context) const override {
    const Forms forms(context.terms);
    MentalState state = MentalState::unpack(forms, local);
    if (modality == Modality::Believes) {
      Choices choices;
      const bool holds = Reasoner(*program_, state, context, choices).holds(pattern);
      if (choices.gap || choices.advance()) {
        throw Fault::error("it depends on a random choice or on the time");
      }
      return holds;
    }
    return std::ranges::any_of(modality == Modality::IntendsToDo
                                   ? planned_actions(forms, state, context)
                                   : state.goals(forms, modality == Modality::HasGoal),
                               [&](Term held) { return unifiable(context.terms, pattern, held); });
  }

  std::vector<Fact> describe(Term local, const Context& context) const override {
    const Forms forms(context.terms);
    MentalState state = MentalState::unpack(forms, local);
    Choices none;
    const Reasoner reasoner(*program_, state, context, none);
    const auto shown = [&](Term literal) {
      std::vector<Term> annotations = forms.annotations(literal);
      if (annotations.size() == 1) {
        std::erase(annotations, forms.source("self"));
      }
      // The name of an artifact says all that the rest of a property's annotations do.
      if (contains(annotations, forms.make("percept_type", {forms.make("obs_prop")}))) {
        std::erase_if(annotations,
                      [&](Term each) { return contains(property_annotations, forms.name(each)); });
      }
      return reasoner.shown(forms.with_annotations(literal, annotations));
    };
    std::vector<Fact> facts;
    for (const Term belief : state.beliefs) {
      if (!forms.is_rule(belief)) {
        facts.push_back({{}, "belief", shown(belief)});
      }
    }
    for (const Term goal : state.goals(forms, true)) {
      const Fact fact{{}, "goal", shown(goal)};
      if (!contains(facts, fact)) {
        facts.push_back(fact);
      }
    }
    return facts;
  }

  std::optional<std::vector<Fact>> outline(Term local, const Context& context) const override {
    return outline_of(Forms(context.terms), local);
  }

  std::vector<Deed> explain_waiting(Term local, const Context& context) const override {
    MentalState state = MentalState::unpack(Forms(context.terms), local);
    Choices none;
    return explain_waits(Reasoner(*program_, state, context, none));
  }

  std::string content_text(Term content, const Context& context) const override {
    return Forms(context.terms).text(content);
  }

  bool is_state(Term local, const Context& context) const override {
    return MentalState::is_packed(Forms(context.terms), local);
  }

  std::string explain_growth(Term local, const Context& context) const override {
    constexpr std::size_t suspicious = 20;
    const MentalState state = MentalState::unpack(Forms(context.terms), local);
    const std::vector<Intention*> all = state.intentions();
    for (const Intention* intention : all) {
      if (intention->stack.size() >= suspicious) {
        return fmt::format("has an intention of {} frames", intention->stack.size());
      }
    }
    const auto is_external = [](const Event* event) { return event->intention == nullptr; };
    if (const std::size_t count =
            all.size() + filtered(state.circumstance.events, is_external).size();
        count >= suspicious) {
      return fmt::format("has {} intentions and events at once", count);
    }
    return state.beliefs.size() >= program_->main.beliefs.size() + 5 * suspicious
               ? fmt::format("has {} beliefs", state.beliefs.size())
               : "";
  }

  std::vector<Holding> holdings(Term local, const Context& context) const override {
    return MentalState::unpack(Forms(context.terms), local).holdings();
  }

  PlanLibrary plans(const Context& context) const override {
    std::vector<Term> goals = given_.goals;
    append_all(goals, program_->main.goals);
    return plan_library_of(*program_, goals, context.terms);
  }

  std::vector<Mention> mentions() const override { return program_->mentions; }

  std::optional<Wording> wording(const Context& context) const override {
    return is_exposed(context) ? std::nullopt : std::optional(wording_of(*program_, context.terms));
  }

  std::unique_ptr<const Outlook> outlook(const Wording& system,
                                         const Context& context) const override {
    return is_exposed(context) ? Agent::outlook(system, context)
                               : outlook_of(*program_, system, context);
  }

  std::shared_ptr<const AgentChecks> checks(std::span<const Wording::Message> messages,
                                            const Context& context) const override {
    return checks_of(*program_, given_, messages, context);
  }

  Potential potential(const Context& context) const override {
    return is_exposed(context) ? Agent::potential(context)
                               : potential_of(*program_, given_, context);
  }

  const Program& program() const { return *program_; }

 private:
  /// Then its text does not tell what it can do. All that run this object are alike in that.
  bool is_exposed(const Context& context) const {
    return program_->options.role_of(context.self).is_exposed;
  }

  std::shared_ptr<const Program> program_;
  Module given_;
  bool starts_unborn_;
};

}  // namespace

std::shared_ptr<const Agent> make_agent(std::shared_ptr<const Program> program, Module given,
                                        bool starts_unborn) {
  return std::make_shared<JasonAgent>(std::move(program), std::move(given), starts_unborn);
}

const Program* program_of(const Agent& agent) {
  const auto* own = dynamic_cast<const JasonAgent*>(&agent);
  return own == nullptr ? nullptr : &own->program();
}

}  // namespace doxa::bdi::agentspeak
