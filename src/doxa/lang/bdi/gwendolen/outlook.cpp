// What a program's text lets its agent do to others. Without input, it comes only to those plans
// whose triggers have the name of an event or a deed that it already has, or of one in such a plan.
#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/gwendolen/mental_state.hpp"
#include "doxa/lang/bdi/terms/text.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi::gwendolen {
namespace {

std::vector<Term> deeds_in(const Program& program, const Terms& terms) {
  std::vector<Term> deeds;
  for (const Plan& plan : program.plans) {
    append_all(deeds, terms.elements(plan.body));
  }
  return deeds;
}

class GwendolenOutlook final : public Outlook {
 public:
  GwendolenOutlook(const Program& program, Terms& terms)
      : program_(program),
        names_(program.names),
        terms_(terms),
        all_(contacts_of(deeds_in(program, terms))) {
    const auto asks_of_sending = [&](Term each) {
      return terms.name(each) == names_.has_sent || terms.name(each) == names_.has_sent_itself;
    };
    const Term text = terms.tuple(wording_of(program, terms).terms);
    recalls_sending_ = !subterms_if(terms, text, asks_of_sending).empty();
  }

  Traits traits() const override { return {.sleeps_soundly = true}; }

  Contacts contacts(Term /*local*/, const Context& /*context*/) const override { return all_; }

  std::optional<Contacts> unprompted(Term local, const Context& /*context*/) const override {
    std::vector<Term> agenda;
    for (const Intention& intention : MentalState::unpack(terms_, local).intentions(terms_)) {
      for (const Frame& frame : intention.all_frames(terms_)) {
        // A frame that has its plan can only fail.
        const bool may_fail = frame.deeds != known::nil && terms_.name(frame.event) == names_.post;
        if (frame.deeds == known::nil || may_fail) {
          agenda.push_back(may_fail ? terms_.make(names_.drop, terms_.arguments(frame.event))
                                    : frame.event);
        }
        append_all(agenda, terms_.elements(frame.deeds));
      }
    }
    std::vector<bool> is_reached(program_.plans.size());
    for (std::size_t next = 0; next < agenda.size(); ++next) {  // NOLINT(modernize-loop-convert)
      for (std::size_t plan = 0; plan < is_reached.size(); ++plan) {
        if (!is_reached[plan] && may_trigger(agenda[next], program_.plans[plan].trigger)) {
          is_reached[plan] = true;
          append_all(agenda, terms_.elements(program_.plans[plan].body));
        }
      }
    }
    Contacts contacts = contacts_of(agenda);
    // The deeds in its intentions have their values, which may be names.
    if (!contacts.receivers.empty() || !contacts.actions.empty()) {
      contacts.passes_on = all_.passes_on;
    }
    return contacts;
  }

  /// A belief is never dead: to add one that is new takes a cycle more.
  Term forget(Term local, const Watched& /*watched*/, const Context& /*context*/) const override {
    MentalState state = MentalState::unpack(terms_, local);
    return recalls_sending_ || std::exchange(state.sent, empty_set) == empty_set
               ? local
               : state.pack(terms_);
  }

 private:
  /// A goal that is posted may also be dropped.
  bool may_trigger(Term event_or_deed, Term trigger) const {
    const Term kind = terms_.name(event_or_deed);
    if (kind == names_.post && terms_.name(trigger) == names_.drop) {
      return could_match(terms_, terms_.argument(event_or_deed, 0), terms_.argument(trigger, 0));
    }
    if (kind == names_.add && terms_.name(trigger) == kind) {
      return could_match(terms_, terms_.argument(event_or_deed, 0), terms_.argument(trigger, 0));
    }
    return could_match(terms_, event_or_deed, trigger);
  }

  Contacts contacts_of(const std::vector<Term>& deeds) const {
    Contacts contacts;
    for (const Term deed : deeds) {
      const bool sends = terms_.name(deed) == names_.send;
      if (!sends && terms_.name(deed) != names_.act) {
        continue;
      }
      const Term first = terms_.argument(deed, 0);
      contacts.passes_on = contacts.passes_on || !terms_.is_ground(deed);
      if (!sends) {
        contacts.actions.push_back(first);
      } else if (terms_.is_ground(first)) {
        contacts.receivers.push_back(terms_.atom(unquoted(terms_, first)));
      } else {
        contacts.writes_to_held = true;
      }
    }
    return contacts;
  }

  const Program& program_;
  const Names& names_;
  Terms& terms_;
  Contacts all_;
  bool recalls_sending_ = false;
};

}  // namespace

Wording wording_of(const Program& program, Terms& terms) {
  Wording all{.terms = program.beliefs, .makes_strings = true};
  append_all(all.terms, transformed(program.goals, &InitialGoal::goal));
  for (const Rule& rule : program.rules.all()) {
    append_all(all.terms, {rule.head, rule.body});
  }
  for (const Plan& plan : program.plans) {
    append_all(all.terms, {plan.trigger, plan.guard, plan.body});
  }
  for (const Term deed : deeds_in(program, terms)) {
    if (terms.name(deed) == program.names.send) {
      all.messages.push_back({terms.argument(deed, 1), terms.argument(deed, 2)});
    }
  }
  return all;
}

std::unique_ptr<const Outlook> outlook_of(const Program& program, Terms& terms) {
  return std::make_unique<GwendolenOutlook>(program, terms);
}

}  // namespace doxa::bdi::gwendolen
