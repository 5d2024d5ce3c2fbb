// A plan for a goal is *live* while the goal's name stands in something that is still to be
// executed, in a message that anybody's text can send, or in a live plan. All other plans always
// are. An agent can do only what its live code says, and a belief whose name that code does not
// have is dead. So is the source of a goal, if no text asks for it.
#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/code_survey.hpp"
#include "doxa/lang/bdi/agentspeak/mental_state.hpp"
#include "doxa/lang/bdi/agentspeak/unread_beliefs.hpp"
#include "doxa/lang/bdi/agentspeak/unread_counters.hpp"
#include "doxa/lang/bdi/agentspeak/unread_values.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// All but the plans that are built in.
std::vector<Term> clauses_of(const Program& program, const Forms& forms) {
  std::vector<Term> clauses;
  const auto add = [&](const Module& module) {
    append_all(clauses, module.beliefs);
    append_all(clauses, module.goals);
    append_all(clauses, filtered(module.plans,
                                 [&](Term each) { return !forms.is_built_in(forms.plan(each)); }));
  };
  add(program.main);
  for (const auto& [file, module] : program.loadable) {
    add(module);
  }
  return clauses;
}

/// What the messages of a system can set off in the plans that are built in.
struct Traffic {
  Traffic(const Forms& forms, const Wording& system) {
    for (const auto& [force, content] : system.messages) {
      const std::string_view kind = forms.name(force);
      const bool is_any = !forms.is_atom(force);
      const bool is_literal = forms.is_literal(content);
      has_questions = has_questions || is_any || kind.starts_with("ask");
      has_lessons = has_lessons || is_any || kind.ends_with("How") || kind.ends_with("-how") ||
                    forms.name(forms.positive(content)) == "kqml_received";
      is_plain =
          is_plain && is_literal && (kind == "tell" || kind == "achieve" || kind == "perform");
      if (kind != "tell" && kind != "untell") {
        asks_any_goal = asks_any_goal || !is_literal;
        goals.insert(forms.terms.name(forms.positive(content)));
      } else {
        beliefs.insert(forms.terms.name(forms.positive(content)));
      }
    }
  }

  std::unordered_set<Term> goals;
  std::unordered_set<Term> beliefs;
  bool asks_any_goal = false;
  bool has_questions = false;
  bool has_lessons = false;
  bool is_plain = true;  ///< None needs those plans.
};

class JasonOutlook final : public Outlook, private Forms {
 public:
  JasonOutlook(const Program& program, const Wording& system, const Context& context)
      : Forms(context.terms), system_(system), traffic_(*this, system) {
    const std::vector<Term> clauses = clauses_of(program, *this);
    all_ = CodeSurvey(*this, terms.tuple(clauses));
    const bool has_own_kqml = all_.names.contains(make("kqml_received"));
    const bool can_learn = program.sights.has(Sights::NewPlans);
    is_unlimited_ = all_.runs_any_code || traffic_.has_lessons ||
                    (system.makes_code && (!traffic_.is_plain || all_.uses_any_belief));
    all_stay_live_ = is_unlimited_ || can_learn || !context.unborn.empty() || all_.posts_any_goal ||
                     traffic_.asks_any_goal;
    for (const Term clause : clauses) {
      const Term trigger = is_plan(clause) ? plan(clause).trigger : Term{known::none};
      const Term goal = positive(operand(trigger));
      const bool is_for_goal = sign(trigger) == "+!" && !terms.is_variable(goal);
      if (is_plan(clause) || is_rule(clause)) {
        (is_plan(clause) ? by_trigger_[terms.name(goal)] : rules_).add({*this, clause});
      }
      if (is_for_goal && !all_stay_live_ && !traffic_.goals.contains(terms.name(goal))) {
        mortal_[terms.name(goal)].add({*this, clause});
      } else if (is_plan(clause) || is_rule(clause)) {
        lasting_.add({*this, clause});
      }
    }
    close(lasting_, mortal_);
    has_sleep_plans_ =
        all_.names.contains(make("jag_sleeping")) || all_.names.contains(make("jag_awaking"));
    std::erase_if(mortal_, [&](const auto& entry) { return lasting_.names.contains(entry.first); });
    // A message that brings nothing new makes no event, and these could tell.
    const bool is_spelt_out =
        !program.options.settings.requeues && !program.options.settings.is_controlled &&
        !is_unlimited_ && !can_learn && traffic_.is_plain && !has_own_kqml &&
        !all_.uses_any_belief && !has_sleep_plans_ &&
        std::ranges::none_of(std::array{"select__option", ".clone", ".namespace"},
                             [&](const char* each) { return all_.names.contains(make(each)); });
    forgets_ = is_spelt_out && !all_.listens;
    constexpr unsigned introspection = Sights::Failures | Sights::Stacks | Sights::Unifiers |
                                       Sights::Reasons | Sights::Endings | Sights::Deadlines;
    if (is_spelt_out && !all_.makes_code && (program.sights.kinds & introspection) == 0) {
      unread_values_.emplace(Forms(terms), clauses);
      unread_counters_.emplace(Forms(terms), clauses, traffic_.beliefs);
      counted_ = counted_beliefs(*this, clauses);
    }
    if (unread_values_ && UnreadBeliefs::can_serve(*this, clauses)) {
      unread_beliefs_.emplace(Forms(terms), clauses, [&](Term goal) {
        return !all_stay_live_ && !traffic_.goals.contains(goal);
      });
    }
    hides_goals_ = !all_.inspects_goals && !program.sights.has(Sights::Stacks) &&
                   !program.sights.has(Sights::Selection);
    hides_goals_ =
        (forgets_ && hides_goals_) || (unread_beliefs_ && !unread_values_->reads_any_goal());
    answers_ = traffic_.has_questions || has_own_kqml;
  }

  Traits traits() const override {
    return {.sleeps_soundly = true, .can_be_renamed = true, .counts_senders = !counted_.empty()};
  }

  Contacts contacts(Term local, const Context& context) const override {
    if (is_unlimited_) {
      return Contacts::unlimited(terms);
    }
    const std::optional<CodeSurvey> live = local == no_term ? all_
                                           : mortal_.empty()
                                               ? std::optional<CodeSurvey>()
                                               : live_code(MentalState::unpack(*this, local));
    Contacts contacts = contacts_of(live ? *live : lasting_, context);
    contacts.writes_to_held = contacts.writes_to_held || answers_;
    contacts.passes_on = contacts.passes_on || answers_;
    return contacts;
  }

  std::optional<Contacts> unprompted(Term local, const Context& context) const override {
    if (all_stay_live_ || has_sleep_plans_ || all_.uses_any_belief ||
        MentalState::has_input(terms, local)) {
      return std::nullopt;
    }
    const MentalState state = MentalState::unpack(*this, local);
    std::vector<Term> agenda = agenda_of(state);
    const Circumstance& c = state.circumstance;
    // The goals under way may fail, and each errand ends in an event, a wait or a letter.
    for (const Intention* intention : c.live_intentions()) {
      append_all(agenda,
                 transformed(intention->stack, [](const auto* means) { return means->trigger; }));
    }
    for (const std::vector<Errand>* errands : {&c.timers, &c.tasks, &c.listeners}) {
      if (contains(*errands, Errand::Kind::Deliver, &Errand::kind)) {
        return std::nullopt;
      }
      append_all(agenda, transformed(*errands, &Errand::subject));
    }
    CodeSurvey code(*this, terms.tuple(agenda));
    if (code.names.contains(make("kqml_received")) ||
        code.names.contains(make("add_all_kqml_received")) ||
        code.names.contains(make("add_all_kqml_achieve"))) {
      return std::nullopt;
    }
    code.add(rules_);
    close(code, by_trigger_);
    return contacts_of(code, context);
  }

  Term forget(Term local, const Watched& watched, const Context& context) const override {
    MentalState state = MentalState::unpack(*this, local);
    for (const Term belief : state.beliefs) {
      terms.watch().note_spelling(name_of(belief));  // Beliefs are kept in the order of those.
    }
    bool has_changed = state.neglects_timer && !watched.timers;
    state.neglects_timer = state.neglects_timer && watched.timers;
    if (forgets_) {
      has_changed = forget_beliefs(state, watched) || has_changed;
    }
    if (hides_goals_) {
      has_changed = forget_sources(state, watched, context) || has_changed;
    }
    has_changed =
        (unread_beliefs_ && unread_beliefs_->forget(state, watched.beliefs)) || has_changed;
    has_changed =
        (unread_counters_ && unread_counters_->forget(state, watched.beliefs)) || has_changed;
    has_changed = (unread_values_ && unread_values_->forget(state, watched.goals)) || has_changed;
    return rearranged(has_changed ? state.pack(*this) : local, context);
  }

  Term forget_in_mail(Term packed, const Watched& watched,
                      const Context& /*context*/) const override {
    Letter letter = Letter::unpack(terms, packed);
    const Term subject = name_of(letter.content);
    const bool is_unsigned =
        (forgets_ || hides_goals_) && letter.thread == known::none &&
        letter.sender != letter.receiver && terms.annotations(letter.content) == known::nil &&
        (name(letter.force) == "tell"
             ? forgets_ && !all_.names.contains(subject) && terms.is_ground(letter.content) &&
                   !is_asked(subject, watched.beliefs)
             : is_anonymous(letter.content, watched));
    letter.sender = is_unsigned ? anybody_ : letter.sender;
    return is_unsigned ? letter.pack(terms) : packed;
  }

  bool only_counts_sender(Term packed, const Watched& watched,
                          const Context& /*context*/) const override {
    const Letter letter = Letter::unpack(terms, packed);
    return name(letter.force) == "tell" && letter.thread == known::none &&
           counted_.contains(terms.name(letter.content)) && terms.is_settled(letter.content) &&
           !is_asked(terms.name(letter.content), watched.beliefs);
  }

  Term rearranged(Term local, const Context& /*context*/) const override {
    if (!MentalState::has_sets(terms, local)) {
      return local;
    }
    MentalState state = MentalState::unpack(*this, local);
    for (std::vector<Term>* set : {&state.percept_order, &state.name_order, &state.platform}) {
      *set = parts(make_set(terms, *set));
    }
    state.ties = sorted(state.ties);
    if (state.percepts != known::none) {
      state.percepts = make_set(terms, parts(state.percepts));
    }
    // These two write to whichever receiver they like next.
    const Intention* sender = state.circumstance.selected;
    if (sender != nullptr && !sender->stack.empty() &&
        contains(std::array<std::string_view, 2>{".broadcast", ".df_register"},
                 name(sender->stack.back()->unifier.call))) {
      state.receivers = sorted(state.receivers);
    }
    return state.pack(*this);
  }

 private:
  /// By the name in their trigger.
  using Plans = std::unordered_map<Term, CodeSurvey>;

  Term name_of(Term literal) const { return terms.name(positive(terms.head(literal))); }

  Contacts contacts_of(const CodeSurvey& code, const Context& context) const {
    Contacts contacts = code.contacts;
    std::ranges::replace(contacts.receivers, make("self"), context.self);
    contacts.makes_names = contacts.makes_names || (code.cuts_strings && system_.makes_strings);
    // While the system stops, whoever misses an agent tells all that it has gone.
    contacts.notifies =
        contacts.notifies || system_.stops_agents || all_.names.contains(make(".kill_agent"));
    return contacts;
  }

  bool is_asked(Term functor, const std::vector<Term>& patterns) const {
    return std::ranges::any_of(patterns, [&](Term pattern) {
      return terms.is_variable(positive(pattern)) || name_of(pattern) == functor;
    });
  }

  /// These two tell whether there was any.
  bool forget_beliefs(MentalState& state, const Watched& watched) const {
    const auto is_dead_to = [&](const CodeSurvey& code) {
      return [&](Term belief) {
        return !code.names.contains(name_of(belief)) &&
               !is_asked(name_of(belief), watched.beliefs) && !is_rule(belief) &&
               terms.is_ground(belief) && annotations(belief) != std::vector{source("percept")};
      };
    };
    if (std::ranges::none_of(state.beliefs, is_dead_to(lasting_))) {
      return false;
    }
    const std::optional<CodeSurvey> live = live_code(state);
    const auto is_dead = is_dead_to(live ? *live : lasting_);
    const std::vector<Term> before = std::exchange(state.beliefs, {});
    for (const Term belief : before) {
      if (!is_dead(belief)) {
        state.beliefs.push_back(belief);
      } else if (contains(annotations(belief), source("percept"))) {
        state.beliefs.push_back(with_annotations(belief, {source("percept")}));
      }
    }
    return state.beliefs != before;
  }

  bool forget_sources(MentalState& state, const Watched& watched, const Context& context) const {
    bool has_changed = false;
    const auto change = [&](Term& term, Term to) { has_changed |= std::exchange(term, to) != to; };
    const auto unsigned_goal = [&](Term goal) {
      const std::vector<Term> notes = annotations(goal);
      const bool is_sent =
          notes.size() == 1 && is(notes[0], "source", 1) && notes[0] != source("self");
      const bool is_as_own = unread_values_ && !unread_values_->is_subgoal(name_of(goal));
      return is_sent && is_anonymous(goal, watched)
                 ? with_annotations(goal, {is_as_own ? source("self") : make("source", {anybody_})})
                 : goal;
    };
    const auto forget_in = [&](Request& request) {
      const bool is_for_goal = sign(request.trigger) == "+!";
      if (const Term goal = operand(request.trigger); is_for_goal && unsigned_goal(goal) != goal) {
        change(request.trigger, event("+!", unsigned_goal(goal)));
      }
      return is_for_goal;
    };
    for (Term& letter : state.inbox) {
      change(letter, forget_in_mail(letter, watched, context));
    }
    std::vector<Event*> events = state.circumstance.all_events();
    append_all(events, state.circumstance.suspended_events);
    events.push_back(state.circumstance.selected_event);
    for (Event* event : filtered(events, std::identity())) {
      forget_in(*event);
    }
    for (const Intention* intention : state.circumstance.live_intentions()) {
      for (IntendedMeans* means : intention->stack) {
        if (!forget_in(*means)) {
          continue;
        }
        const Term goal = means->unifier.goal;
        change(means->unifier.goal, unsigned_goal(goal));
        for (Term& loop : means->loops) {  // Each has a copy of the unifier.
          change(loop, rewrite(terms, loop, [&](Term each) {
                   return each == goal ? means->unifier.goal : no_term;
                 }));
        }
      }
    }
    return has_changed;
  }

  /// Whether nothing can ask who has given the agent this goal.
  bool is_anonymous(Term goal, const Watched& watched) const {
    const Term functor = name_of(goal);
    const auto asks = [&](Term pattern) {
      return terms.annotations(pattern) != known::nil && is_asked(functor, {pattern});
    };
    return hides_goals_ && !all_.sourced.contains(functor) && terms.is_ground(goal) &&
           std::ranges::none_of(watched.goals, asks);
  }

  /// Adds those of the plans whose triggers it names.
  static void close(CodeSurvey& code, const Plans& all) {
    std::unordered_set<Term> added;
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      for (const auto& [goal, plans] : all) {
        if (code.names.contains(goal) && added.insert(goal).second) {
          code.add(plans);
          has_grown = true;
        }
      }
    }
  }

  /// Nothing if it is the code that always is.
  std::optional<CodeSurvey> live_code(const MentalState& state) const {
    if (mortal_.empty()) {
      return std::nullopt;
    }
    CodeSurvey code(*this, terms.tuple(agenda_of(state)));
    close(code, mortal_);
    code.add(lasting_);
    return code;
  }

  /// Its events, and the deeds that it has yet to execute.
  std::vector<Term> agenda_of(const MentalState& state) const {
    const Circumstance& c = state.circumstance;
    std::vector<Term> agenda;
    for (const std::vector<Event*>& queue : {c.all_events(), c.suspended_events}) {
      append_all(agenda, transformed(queue, [](const Event* event) { return event->trigger; }));
    }
    for (const Intention* intention : c.live_intentions()) {
      for (const IntendedMeans* means : intention->stack) {
        append_all(agenda, {means->deeds, plan(means->plan).extras});
        for (const Term loop : means->loops) {
          append_all(agenda, {part(loop, 0), part(loop, 1)});  // Its condition and its body.
        }
      }
    }
    for (const Errand& timer : c.timers) {
      if (timer.kind == Errand::Kind::Perform) {
        // It outlasts its intention, so it stands for the deeds that can have asked for it.
        for (const Term action : all_.contacts.actions) {
          if (could_match(terms, action, part(timer.subject, 0))) {
            agenda.push_back(deed("action", action));
          }
        }
      }
    }
    return agenda;
  }

  Wording system_;
  Traffic traffic_;
  CodeSurvey all_;
  CodeSurvey lasting_;
  Plans mortal_;      ///< The other plans.
  Plans by_trigger_;  ///< All of them.
  CodeSurvey rules_;
  std::optional<UnreadCounters> unread_counters_;
  std::optional<UnreadValues> unread_values_;
  std::optional<UnreadBeliefs> unread_beliefs_;
  std::unordered_set<Term> counted_;
  bool all_stay_live_ = false;
  bool has_sleep_plans_ = false;
  bool is_unlimited_ = false;
  bool forgets_ = false;
  bool hides_goals_ = false;
  bool answers_ = false;
  Term anybody_ = make("$anybody");
};

}  // namespace

Wording wording_of(const Program& program, Terms& terms) {
  const Forms forms(terms);
  const std::vector<Term> clauses = clauses_of(program, forms);
  CodeSurvey survey(forms, terms.tuple(clauses));
  // A site names a file, and no program can take that for an agent without cutting it up.
  const auto without_sites = [&](Term clause) {
    return rewrite(terms, clause, [&](Term each) {
      return program.sites.contains(each) ? Term{known::none} : no_term;
    });
  };
  if (survey.runs_any_code || survey.names.contains(forms.make("kqml_received"))) {
    survey.messages.push_back({terms.variable(0), terms.variable(0)});
  }
  return {transformed(clauses, without_sites), survey.messages, survey.makes_code,
          survey.makes_strings, survey.stops_agents || survey.runs_any_code};
}

std::unique_ptr<const Outlook> outlook_of(const Program& program, const Wording& system,
                                          const Context& context) {
  return std::make_unique<JasonOutlook>(program, system, context);
}

}  // namespace doxa::bdi::agentspeak
