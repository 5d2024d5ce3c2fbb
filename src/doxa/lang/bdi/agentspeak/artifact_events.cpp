// What CArtAgO tells an agent. These come among the requests of java_requests.cpp:
//
//   appears(L, Id, Name, Path, Workspace)   an observable property, and where it is
//   vanishes(...), signal(...)              likewise
//   reappears(...)            the same property again, which counts if the agent has removed it
//   moves(Ticket, Path)       the intention that waits for this action has joined a workspace
//   arrives(Goal)             JaCaMo's first goal for the agent
//   born                      its own reminder to open a session
//
// A property is a belief apart: it never merges with one that has the same arguments.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {
namespace {

Term percept_of(const Forms& forms, Term request, std::string_view type) {
  const auto part = [&](std::size_t index) { return forms.part(request, index); };
  return normalise(
      forms.terms,
      forms.annotate(part(0),
                     {forms.make("artifact_id", {part(1)}), forms.make("artifact_name", {part(2)}),
                      forms.make("percept_type", {forms.make(type)}), forms.source("percept"),
                      forms.make("workspace", {part(3), part(4)})}));
}

}  // namespace

bool Cycle::is_property(Term belief) const {
  return java().has_session &&
         contains(annotations(belief), make("percept_type", {make("obs_prop")}));
}

/// False for a request of another kind.
bool Cycle::take_artifact_event(Term request) {
  const std::string_view kind = name(request);
  const Term subject = normalise(terms, part(request, 0));
  if (kind == "appears" || kind == "reappears") {
    show_property(percept_of(*this, request, "obs_prop"), kind == "appears");
  } else if (kind == "vanishes") {
    hide_property(percept_of(*this, request, "obs_prop"));
  } else if (kind == "signal") {
    tell([&] { return fmt::format("perceives the signal {}", shown(subject)); });
    post(event("+", percept_of(*this, request, "obs_ev")));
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
