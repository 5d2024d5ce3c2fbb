#include "doxa/lang/bdi/gwendolen/language.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "doxa/lang/bdi/folding.hpp"
#include "doxa/lang/bdi/gwendolen/cycle.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::gwendolen {
namespace {

class GwendolenAgent final : public Agent {
 public:
  GwendolenAgent(Program program, const Terms& terms)
      : program_(std::move(program)), names_(program_.names), terms_(terms) {}

  Traits traits() const override {
    return {.follows_ajpf = true,
            .mcapl_class = program_.dialect == Dialect::Gwendolen ? McaplClass::Gwendolen
                           : program_.is_abstraction              ? McaplClass::AbstractionEngine
                                                                  : McaplClass::Eass};
  }

  Term initial(const Context& context) const override {
    Terms& terms = context.terms;
    MentalState state{.beliefs = make_set(terms, program_.beliefs)};
    for (const InitialGoal& goal : program_.goals) {
      const Term deeds = terms.cons(terms.make(names_.post, {goal.goal}), known::nil);
      const Intention intention = Intention::of(terms, {.event = names_.start, .deeds = deeds});
      if (state.current.empty()) {
        state.current = intention;
      } else {
        state.queue.push_back(normalise(terms, intention.pack(terms)));
      }
    }
    return state.pack(terms);
  }

  bool senses(Term local, const Context& /*context*/) const override {
    return !MentalState::unpack(terms_, local).executes;
  }

  Term perceived(Term local, const Context& /*context*/) const override {
    return MentalState::unpack(terms_, local).perceived;
  }

  std::vector<Move> step(Term local, const Input& input, const Context& context) const override {
    if (!context.tries_every_order) {
      return {Cycle(program_, local, context).step(input)};
    }
    return every_move(context, [&](Choices& order) {
      return std::optional(Cycle(program_, local, context, &order).step(input));
    });
  }

  std::vector<Move> resume(Term local, Term result, const Context& context) const override {
    return {Cycle(program_, local, context).resume(result)};
  }

  bool satisfies(Term local, Modality modality, Term pattern,
                 const Context& context) const override {
    const MentalState state = MentalState::unpack(terms_, local);
    if (modality == Modality::Believes) {
      return Reasoner(program_, state, context).solver().holds(pattern);
    }
    if (modality == Modality::HasGoal) {
      return std::ranges::any_of(terms_.arguments(state.goals), [&](Term goal) {
        return unifiable(context.terms, pattern, terms_.argument(goal, 0));
      });
    }
    const auto fits = [&](const Frame& frame) {
      return modality == Modality::Intends ? pursues(frame, pattern, context.terms)
                                           : will_do(frame, pattern, context.terms);
    };
    return std::ranges::any_of(state.intentions(terms_), [&](const Intention& intention) {
      return std::ranges::any_of(intention.all_frames(terms_), fits);
    });
  }

  Term basis(Term local, Modality modality, const Context& /*context*/) const override {
    return modality == Modality::Believes ? MentalState::beliefs_in(terms_, local) : local;
  }

  std::vector<Fact> describe(Term local, const Context& /*context*/) const override {
    const MentalState state = MentalState::unpack(terms_, local);
    std::vector<Fact> facts;
    for (const Term belief : terms_.arguments(state.beliefs)) {
      facts.push_back({{}, "belief", text_of(terms_, belief)});
    }
    for (const Term goal : terms_.arguments(state.goals)) {
      facts.push_back({{},
                       "goal",
                       fmt::format("{} [{}]", text_of(terms_, terms_.argument(goal, 0)),
                                   text_of(terms_, terms_.name(goal)))});
    }
    // The other intentions change at every step, which the story tells better.
    for (const Intention& intention : state.intentions(terms_)) {
      if (intention.suspended()) {
        const Frame frame = intention.top(terms_);
        std::string place = spell(terms_, names_, frame.event);
        if (frame.deeds != known::nil) {
          place += " at " + spell(terms_, names_, terms_.argument(frame.deeds, 0));
        }
        facts.push_back({{}, "suspended intention", std::move(place)});
      }
    }
    return facts;
  }

  std::vector<Deed> explain_waiting(Term local, const Context& /*context*/) const override {
    std::vector<Deed> waits;
    for (const Intention& intention : MentalState::unpack(terms_, local).intentions(terms_)) {
      const Plan* plan = intention.suspended() ? plan_of(intention.top(terms_)) : nullptr;
      if (plan != nullptr) {
        const Frame frame = intention.top(terms_);
        const std::vector<Term> deeds = terms_.elements(frame.deeds);
        waits.push_back(
            {{},
             fmt::format("waits at {}, in the plan for {}", spell(terms_, names_, deeds.front()),
                         spell(terms_, names_, frame.event)),
             plan->deed_locations[plan->deed_locations.size() - deeds.size()]});
      }
    }
    return waits;
  }

  bool is_state(Term local, const Context& context) const override {
    if (!MentalState::is_packed(terms_, local)) {
      return false;
    }
    const MentalState state = MentalState::unpack(terms_, local);
    const auto is_intention = [&](const Intention& intention) {
      return std::ranges::all_of(intention.all_frames(terms_), [&](const Frame& frame) {
        return is_frame(frame, context.terms);
      });
    };
    return !(state.executes && state.current.empty()) &&
           std::ranges::all_of(state.intentions(terms_), is_intention);
  }

  std::string explain_growth(Term local, const Context& /*context*/) const override {
    constexpr std::size_t suspicious = 10;
    const MentalState state = MentalState::unpack(terms_, local);
    for (const Intention& intention : state.intentions(terms_)) {
      std::map<const Plan*, std::size_t> uses;
      for (const Frame& frame : intention.all_frames(terms_)) {
        const Plan* plan = plan_of(frame);
        if (plan != nullptr && ++uses[plan] == suspicious) {
          return fmt::format(
              "has an intention of {} frames, in which the plan for {} on line {} recurs",
              intention.height, plan->location.text(), plan->location.line());
        }
      }
    }
    if (state.queue.size() >= suspicious) {
      return fmt::format("has {} intentions at once", state.queue.size());
    }
    const std::size_t beliefs = terms_.arguments(state.beliefs).size();
    return beliefs >= program_.beliefs.size() + 10 * suspicious
               ? fmt::format("has {} beliefs", beliefs)
               : "";
  }

  std::vector<Holding> holdings(Term local, const Context& /*context*/) const override {
    const MentalState state = MentalState::unpack(terms_, local);
    const auto items = [&](Term set) {
      return transformed(terms_.arguments(set), [](Term item) { return std::uint64_t{item}; });
    };
    const auto frames = [](const Intention& intention) { return std::uint64_t{intention.frames}; };
    return {{"intentions", "intention", transformed(state.intentions(terms_), frames)},
            {"beliefs", "belief", items(state.beliefs)},
            {"goals", "goal", items(state.goals)},
            {"record of what it sent", "message", items(state.sent)}};
  }

  PlanLibrary plans(const Context& context) const override {
    return plan_library_of(program_, context.terms);
  }

  std::vector<Mention> mentions() const override { return mentions_in(program_, terms_); }

  std::optional<Wording> wording(const Context& context) const override {
    return wording_of(program_, context.terms);
  }

  std::unique_ptr<const Outlook> outlook(const Wording& /*system*/,
                                         const Context& context) const override {
    return outlook_of(program_, context.terms);
  }

  Potential potential(const Context& context) const override {
    return potential_of(program_, context.terms);
  }

 private:
  const Plan* plan_of(const Frame& frame) const {
    const double index = terms_.is_number(frame.plan) ? terms_.value(frame.plan) : -1;
    return index >= 0 && index < static_cast<double>(program_.plans.size())
               ? &program_.plans[static_cast<std::size_t>(index)]
               : nullptr;
  }

  /// Whether the frame is one that the program could have made.
  bool is_frame(const Frame& frame, Terms& terms) const {
    const std::vector<Term> deeds = terms.elements(frame.deeds);
    if (frame.plan == known::none || frame.plan == names_.perceived) {
      const auto is_first_deed = [&](Term deed) {
        return deed == names_.null || terms.is(deed, names_.add, 1) ||
               terms.is(deed, names_.remove, 1) ||
               (terms.is(deed, names_.post, 1) && terms.is_compound(terms.argument(deed, 0)));
      };
      return frame.deeds == terms.list(deeds) && std::ranges::all_of(deeds, is_first_deed);
    }
    const Plan* plan = plan_of(frame);
    if (plan == nullptr || deeds.empty() || deeds.size() > plan->deed_locations.size() ||
        frame.deeds != terms.list(deeds) || !has_shape(frame.event, plan->trigger)) {
      return false;
    }
    const std::vector<Term> written = terms.elements(plan->body);
    return std::equal(
        deeds.rbegin(), deeds.rend(), written.rbegin(),
        [&](Term deed, Term original) { return deed == names_.null || has_shape(deed, original); });
  }

  bool has_shape(Term term, Term written) const {
    const Term name = terms_.name(written);
    const bool restores_percept = name == names_.add && terms_.is(term, name, 2);
    return (restores_percept || terms_.is(term, name, terms_.arguments(written).size())) &&
           ((name != names_.post && name != names_.drop) ||
            terms_.is_compound(terms_.argument(term, 0)));
  }

  bool pursues(const Frame& frame, Term pattern, Terms& terms) const {
    return terms.name(frame.event) == names_.post && frame.plan != known::none &&
           unifiable(terms, pattern, terms.argument(terms.argument(frame.event, 0), 0));
  }

  bool will_do(const Frame& frame, Term pattern, Terms& terms) const {
    return std::ranges::any_of(terms.elements(frame.deeds), [&](Term deed) {
      const std::span<const Term> parts = terms.arguments(deed);
      if (terms.name(deed) != names_.send) {
        return terms.name(deed) == names_.act && unifiable(terms, pattern, parts[0]);
      }
      const bool is_string = terms.kind(parts[0]) == TermKind::String;
      const Term receiver = is_string ? terms.atom(terms.characters(parts[0])) : parts[0];
      return unifiable(terms, pattern, planned_send(terms, receiver, parts[1], parts[2]));
    });
  }

  Program program_;
  const Names& names_;
  const Terms& terms_;
};

template <Dialect Spoken>
void load_programs(const Source& source, const LoadRequest& request, Setup& setup) {
  const auto stores = setup.settings.find("ail.store_sent_messages");
  // MCAPL asks for no header in the file of one agent. Many EASS programs have none, so these can
  // also be loaded by themselves.
  const bool needs_header = !setup.reads_one_agent &&
                            (Spoken == Dialect::Gwendolen || setup.settings.contains("mas.file"));
  for (Program& program : parse(source, Spoken, needs_header, *setup.terms, request.diagnostics)) {
    program.stores_sent_messages = stores == setup.settings.end() || stores->second == "true";
    if (!request.diagnostics.has_errors()) {
      warn_of_unplanned_goals(program, *setup.terms, request.diagnostics);
      warn_of_lost_bindings(program, *setup.terms, request.diagnostics);
      if (!request.flags.contains(whole_stacks_flag)) {
        find_endless_plans(program, *setup.terms);
      }
    }
    Member member{.name = program.name, .location = program.location};
    member.agent = std::make_shared<GwendolenAgent>(std::move(program), *setup.terms);
    setup.members.push_back(std::move(member));
  }
}

}  // namespace

AgentLanguage language() {
  return {.name = "gwendolen",
          .extensions = {".gwen"},
          .builders = {"gwendolen.GwendolenMASBuilder", "gwendolen.GwendolenAgentBuilder"},
          .load = load_programs<Dialect::Gwendolen>};
}

AgentLanguage eass_language() {
  return {.name = "eass",
          .extensions = {".eass"},
          .builders = {"eass.EASSMASBuilder", "eass.EASSAgentBuilder"},
          .load = load_programs<Dialect::Eass>};
}

}  // namespace doxa::bdi::gwendolen
