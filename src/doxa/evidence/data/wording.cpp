#include "doxa/evidence/data/wording.hpp"

#include <fmt/core.h>

namespace doxa {
namespace {

struct Wording {
  std::string_view code;
  std::string_view summary;  ///< With a place for the value, and for a reason's cause.
};

const Wording& words_for(Reason::Kind kind) {
  static constexpr Wording all[] = {
      {"", ""},
      {"time-limit", "the time limit of {} s was reached"},
      {"state-limit", "the limit of {} states was reached"},
      {"memory-limit", "the memory limit of {} MiB was reached"},
      {"out-of-memory", "memory ran out"},
      {"store-full", "there are more states than can be stored"},
      {"interrupted", "the search was interrupted"},
      {"fault", "nothing is known past a fault of the model: {}"},
      {"fault", "no state is known to violate it, but the model can go wrong: {}"},
      {"cutoff", "the search was cut off: {}"},
      {"atom-fault", "evaluating '{}' is itself a fault"},
      {"atom-fault", "an atom of the property cannot be evaluated in some state"},
      {"depends-on-choices",
       "the value depends on how the choices are made; ask for the least (min) or the greatest "
       "(max)"},
      {"no-fair-run",
       "some state starts no fair run, so probabilities under this fairness have no meaning"},
      {"unwinnable", "however the agent chooses, some run defeats it"},
      {"unsupported", "{}"},
      {"bound", "{}"},
      {"decided", "the search ended once every property was decided"},
      {"rank-left",
       "a rank left before the search had ended; each needs the same files and arguments, and "
       "enough memory"},
      {"not-shortest", "a shorter path may exist; --no-reduce finds the shortest"},
      {"no-strategy", "no strategy is given {}"},
      {"needs-endless-run",
       "broken on {}, but only an endless, fair run refutes it, and none was seen; 'doxa check' "
       "decides it"},
      {"lost-runs", "could not be followed to the end of {}"},
      {"refuted-by-run", "violated, since one of these runs refutes it"},
      {"lost-step", "that step was: {}"},
      {"property-changed", "the property is gone or has changed, so only its runs were replayed"},
      {"", "nothing violates it, but it may be vacuous: {1}"},
      {"", "{0}, and then {1}"},
      {"", "{1}; {0}"},
      {"", "the verdict is sure, but {1} before it could be explained"},
      {"", "there is no strategy, since {1}"},
      {"", "there are no more digits, since {1}"}};
  static_assert(std::size(all) == static_cast<std::size_t>(Reason::Kind::DigitsCutShort) + 1);
  return all[static_cast<int>(kind)];
}

const Wording& words_for(Scope::Kind kind) {
  static constexpr Wording all[] = {{"scheduler", "scheduler {}"},
                                    {"ajpf", "AJPF's conventions"},
                                    {"steps", "within {0} step{1}"},
                                    {"capacity", "capacity {}"},
                                    {"timed", "timed waits"},
                                    {"random-values", "{0} random value{1}"},
                                    {"follow", "following the strategy for '{}'"},
                                    {"perfect-information", "perfect information"},
                                    {"sync", "synchronous messages"},
                                    {"best-plans", "best plans only"},
                                    {"instant-actions", "instant actions"}};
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

std::string_view code_of(const Reason& reason) {
  return words_for(reason.root().kind).code;
}

std::string summary_of(const Reason& reason) {
  return fmt::format(fmt::runtime(words_for(reason.kind).summary), reason.value,
                     reason.cause.empty() ? "" : summary_of(reason.cause.front()));
}

std::string_view to_string(Scope::Kind kind) {
  return words_for(kind).code;
}

std::string summary_of(const Scope& scope) {
  return fmt::format(fmt::runtime(words_for(scope.kind).summary), scope.value,
                     scope.value == "1" ? "" : "s");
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
