// What CArtAgO tells an agent. These come among the requests of java_requests.cpp:
//
//   appears(B), vanishes(B)   an observable property, as a belief with its annotations
//   reappears(B)              the same one again, which counts only if the agent has removed it
//   signal(L)
//   moves(Ticket, Path)       the intention that waits for this action has joined a workspace
//   arrives(Goal)             JaCaMo's first goal for the agent
//   born                      its own reminder to open a session
//
// A property is a belief apart: it never merges with one that has the same arguments.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {

bool Cycle::is_property(Term belief) const {
  return java().has_session &&
         contains(annotations(belief), make("percept_type", {make("obs_prop")}));
}

/// False for a request of another kind.
bool Cycle::take_artifact_event(Term request) {
  const std::string_view kind = name(request);
  const Term subject = normalise(terms, part(request, 0));
  if (kind == "appears" || kind == "reappears") {
    show_property(annotate(subject, {}), kind == "appears");
  } else if (kind == "vanishes") {
    hide_property(annotate(subject, {}));
  } else if (kind == "signal") {
    tell([&] { return fmt::format("perceives the signal {}", shown(subject)); });
    post(event("+", annotate(subject, {})));
  } else if (kind == "moves") {
    for (const Errand& each : c_.requests) {
      if (each.kind == Kind::Perform && each.intention != nullptr &&
          part(each.subject, 1) == subject) {
        each.intention->workspace = part(request, 1);
      }
    }
  } else if (kind == "arrives") {
    c_.events.insert(c_.events.begin(), c_.keep(Event{{event("+!", subject)}}));
  } else if (kind == "born") {
    call_hook(request);
  } else {
    return false;
  }
  return true;
}

void Cycle::show_property(Term belief, bool is_new) {
  const std::span<const Term> group = state_.group_of(*this, belief);
  if (!is_new && contains(group, belief)) {
    return;
  }
  if (!terms.is_ground(belief)) {
    doubt_rereading(belief);
  }
  state_.beliefs.insert(state_.beliefs.begin() + (group.data() - state_.beliefs.data()), belief);
  tell([&] { return fmt::format("perceives {}", shown(belief)); });
  post(event("+", belief));
}

/// Of two that are alike, the older goes. The event has lost its annotations.
void Cycle::hide_property(Term belief) {
  const auto held = std::find(state_.beliefs.rbegin(), state_.beliefs.rend(), belief);
  if (held != state_.beliefs.rend()) {
    take_annotations(static_cast<std::size_t>(state_.beliefs.rend() - held) - 1, belief, false);
    tell([&] { return fmt::format("no longer perceives {}", shown(belief)); });
    post(event("-", terms.bare(belief)));
  }
}

/// As in take_input(): the news may have come just after this cycle had looked.
bool Cycle::misses_news(const Input& input) {
  const bool has_work = c_.has_running() || c_.has_event() || !c_.tasks.empty() ||
                        !c_.feedback.empty() || !input.mail.empty();
  return has_news() && state_.phase == Phase::Sense && !state_.must_sense &&
         context_.interleaves_freely && has_work && choices_.choose_order(2) == 1;
}

}  // namespace doxa::bdi::agentspeak
