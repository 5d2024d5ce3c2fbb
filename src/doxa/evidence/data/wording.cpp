#include "doxa/evidence/data/wording.hpp"

#include <fmt/core.h>

namespace doxa {
namespace {

struct ScopeWords {
  std::string_view code;
  std::string_view summary;  ///< With a place for the value.
};

const ScopeWords& words_for(Scope::Kind kind) {
  static constexpr ScopeWords all[] = {{"scheduler", "scheduler {}"},
                                       {"ajpf", "AJPF's conventions"},
                                       {"steps", "within {} steps"},
                                       {"capacity", "capacity {}"},
                                       {"timed", "timed waits"},
                                       {"random-values", "{} random values"},
                                       {"follow", "following the strategy for '{}'"},
                                       {"perfect-information", "perfect information"},
                                       {"sync", "synchronous messages"},
                                       {"best-plans", "best plans only"}};
  return all[static_cast<int>(kind)];
}

/// The summary and the explanation have a place for the atom.
struct VacuityWords {
  std::string_view code;
  std::string_view summary;
  std::string_view explanation;
  std::string_view advice;
};

const VacuityWords& words_for(Vacuity::Kind kind) {
  static constexpr VacuityWords all[] = {
      {"no-initial-state", "no initial state",
       "the model has no initial state, so every property holds",
       "the initial conditions cannot be met together: loosen them one by one until 'doxa explore' "
       "counts a state"},
      {"no-fair-run", "no fair run", "no run is fair, so every property holds",
       "leave out the fairness conditions one by one, to find one that cannot be met again and "
       "again"},
      {"every-run-stops", "every run stops",
       "every run stops, and only endless runs can refute this property",
       "-f 'AG EX true' shows a run that stops: if the agents are simply done there, let them "
       "idle"},
      {"some-run-stops", "some run stops",
       "some run stops, and it would refute this property if runs that stop counted",
       "-f 'AG EX true' shows a run that stops: remove that deadlock, or let the agents idle "
       "there"},
      {"unfair-states", "fairness drops states",
       "it is false in or after a reachable state that does not count, since no fair run starts "
       "there",
       "without the fairness conditions, -f 'AG EF condition' shows a state from which one can no "
       "longer be met"},
      {"nobody-at-start", "nobody at the start",
       "it speaks only of those who are there at the start, and there are none",
       "to speak of all who ever come, write 'AG forall x. ...' or 'at any time, for every x, "
       "...'"},
      {"impossible-atom", "nothing makes {} true",
       "nothing in the program or its environment can make {} true", ""}};
  return all[static_cast<int>(kind)];
}

}  // namespace

std::string_view to_string(Scope::Kind kind) {
  return words_for(kind).code;
}

std::string summary_of(const Scope& scope) {
  std::string text = fmt::format(fmt::runtime(words_for(scope.kind).summary), scope.value);
  if (scope.value == "1" && text.ends_with('s')) {
    text.pop_back();
  }
  return text;
}

std::string_view to_string(Vacuity::Kind kind) {
  return words_for(kind).code;
}

std::string summary_of(const Vacuity& vacuity) {
  return fmt::format(fmt::runtime(words_for(vacuity.kind).summary), vacuity.atom) +
         (vacuity.hint.empty() ? "" : "; " + vacuity.hint);
}

std::string explanation_of(const Vacuity& vacuity) {
  return fmt::format(fmt::runtime(words_for(vacuity.kind).explanation), vacuity.atom);
}

std::string advice_on(const Vacuity& vacuity) {
  return vacuity.hint + std::string(words_for(vacuity.kind).advice);
}

}  // namespace doxa
