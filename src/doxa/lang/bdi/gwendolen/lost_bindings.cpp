// In AJPF each deed has its own copy of the bindings that the trigger and the guard made, and hands
// on what it adds. A deed that locks, unlocks or drops a goal hands on nothing. So the deeds up to
// such a one get their own variables, and a plan that ends with one binds nothing for its caller.

#include <algorithm>
#include <ranges>

#include "doxa/lang/bdi/gwendolen/cycle.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi::gwendolen {
namespace {

bool loses_bindings(const Terms& terms, const Names& names, Term deed) {
  return deed == names.lock || deed == names.unlock || terms.name(deed) == names.drop;
}

}  // namespace

/// The top frame has just been given its plan, and `before` is the intention as it was.
void Cycle::separate_bindings(const Intention& before) {
  Intention& current = state_.current;
  Frame frame = current.top(terms_);
  if (frame.deeds == known::nil ||
      (terms_.is_ground(frame.deeds) && terms_.is_ground(before.frames))) {
    return;
  }
  const auto loses = [&](Term deed) { return loses_bindings(terms_, names_, deed); };
  std::vector<Term> deeds = terms_.elements(frame.deeds);
  const Word used =
      std::max(terms_.variables(current.pack(terms_)), terms_.variables(before.pack(terms_)));
  if (loses(deeds.back())) {
    current = before;
    frame.event = shift(terms_, frame.event, used);
  }
  Word offset = 0;
  for (Term& deed : std::views::reverse(deeds)) {
    offset += loses(deed) ? used : 0;
    deed = shift(terms_, deed, offset);
  }
  frame.deeds = terms_.list(deeds);
  current.replace_top(terms_, frame);
}

void warn_of_lost_bindings(const Program& program, Terms& terms, Diagnostics& diagnostics) {
  for (const Plan& plan : program.plans) {
    const std::vector<Term> deeds = terms.elements(plan.body);
    const std::span<const Term> all(deeds);
    const std::vector<Term> given = variables_in(terms, terms.tuple({plan.trigger, plan.guard}));
    for (std::size_t i = 0; i < deeds.size(); ++i) {
      if (!loses_bindings(terms, program.names, deeds[i])) {
        continue;
      }
      const std::vector<Term> earlier = variables_in(terms, terms.list(all.first(i)));
      const auto is_lost = [&](Term each) {
        return contains(earlier, each) && !contains(given, each);
      };
      if (std::ranges::any_of(variables_in(terms, terms.list(all.subspan(i + 1))), is_lost)) {
        diagnostics.warning(Diag::Suspicious, plan.deed_locations[i],
                            "what earlier deeds have bound is unbound again after this one",
                            "MCAPL keeps only the bindings of the trigger and the guard here; "
                            "pass the value to a subgoal");
        break;
      }
    }
  }
}

}  // namespace doxa::bdi::gwendolen
