// What a program's text lets its agent do to others.
#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/gwendolen/mental_state.hpp"
#include "doxa/lang/bdi/terms/text.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi::gwendolen {
namespace {

class GwendolenOutlook final : public FixedOutlook {
 public:
  GwendolenOutlook(Contacts contacts, bool recalls_sending)
      : FixedOutlook(std::move(contacts), {.sleeps_soundly = true}),
        recalls_sending_(recalls_sending) {}

  /// A belief is never dead: to add one that is new takes a cycle more.
  Term forget(Term local, const Watched& /*watched*/,
              const Context& context) const override {
    MentalState state = MentalState::unpack(context.terms, local);
    return recalls_sending_ || std::exchange(state.sent, empty_set) == empty_set
               ? local
               : state.pack(context.terms);
  }

 private:
  bool recalls_sending_;
};

std::vector<Term> deeds_named(const Program& program, const Terms& terms, Term name) {
  std::vector<Term> deeds;
  for (const Plan& plan : program.plans) {
    append_all(deeds, filtered(terms.elements(plan.body),
                               [&](Term deed) { return terms.name(deed) == name; }));
  }
  return deeds;
}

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
  for (const Term send : deeds_named(program, terms, program.names.send)) {
    all.messages.push_back({terms.argument(send, 1), terms.argument(send, 2)});
  }
  return all;
}

std::unique_ptr<const Outlook> outlook_of(const Program& program, Terms& terms) {
  const Names& names = program.names;
  Contacts contacts;
  for (const Term send : deeds_named(program, terms, names.send)) {
    const Term receiver = terms.argument(send, 0);
    if (terms.is_ground(receiver)) {
      contacts.receivers.push_back(terms.atom(unquoted(terms, receiver)));
    }
    contacts.writes_to_held = contacts.writes_to_held || !terms.is_ground(receiver);
    contacts.passes_on = contacts.passes_on || !terms.is_ground(send);
  }
  for (const Term act : deeds_named(program, terms, names.act)) {
    contacts.actions.push_back(terms.argument(act, 0));
    contacts.passes_on = contacts.passes_on || !terms.is_ground(act);
  }
  const auto asks_of_sending = [&](Term each) {
    return terms.name(each) == names.has_sent || terms.name(each) == names.has_sent_itself;
  };
  const Term text = terms.tuple(wording_of(program, terms).terms);
  return std::make_unique<GwendolenOutlook>(std::move(contacts),
                                            !subterms_if(terms, text, asks_of_sending).empty());
}

}  // namespace doxa::bdi::gwendolen
