#include "doxa/lang/bdi/agentspeak/outline.hpp"

#include <fmt/core.h>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/mental_state.hpp"
#include "doxa/lang/bdi/intention.hpp"
#include "doxa/model/narrator.hpp"

namespace doxa::bdi::agentspeak {
namespace {

// Release 0.1.0 saved a tuple with the beliefs first, and three queues of bdi::Intention.
constexpr std::size_t first_size = 13;
constexpr std::size_t first_queues[] = {6, 7, 8};

/// A goal, and the site of the plan that it has been given, if any.
struct Pursuit {
  Term goal = no_term;
  Term site = known::none;
};

std::vector<Pursuit> first_pursuits(const Forms& forms, Term local) {
  std::vector<Pursuit> pursuits;
  for (const std::size_t queue : first_queues) {
    for (const Term packed : forms.parts(forms.part(local, queue))) {
      if (!bdi::Intention::is_packed(forms.terms, packed)) {
        continue;
      }
      for (const Frame& frame :
           bdi::Intention::unpack(forms.terms, packed).all_frames(forms.terms)) {
        if (forms.sign(frame.event) == "+!") {
          pursuits.push_back({forms.operand(frame.event), forms.part(frame.plan, 1)});
        }
      }
    }
  }
  return pursuits;
}

std::vector<Pursuit> pursuits_in(const Forms& forms, const MentalState& state) {
  std::vector<Pursuit> pursuits =
      transformed(state.goals(forms, true), [](Term goal) { return Pursuit{goal}; });
  for (const Intention* intention : state.intentions()) {
    for (const IntendedMeans* means : intention->stack) {
      if (forms.sign(means->trigger) == "+!") {
        pursuits.push_back({forms.operand(means->trigger), forms.plan(means->plan).site});
      }
    }
  }
  return pursuits;
}

}  // namespace

std::optional<std::vector<Fact>> outline_of(const Forms& forms, Term local) {
  const bool is_current = MentalState::is_packed(forms, local);
  if (!is_current && !forms.terms.is(local, known::tuple, first_size)) {
    return std::nullopt;
  }
  std::vector<Fact> facts;
  for (const Term belief : forms.parts(forms.part(local, 0))) {
    if (!forms.is_rule(belief)) {
      facts.push_back({{}, "belief", forms.text(belief)});
    }
  }
  for (const auto& [goal, site] : is_current ? pursuits_in(forms, MentalState::unpack(forms, local))
                                             : first_pursuits(forms, local)) {
    // The goals by which messages are handled have changed.
    if (forms.name(forms.positive(goal)).find("kqml_") != std::string_view::npos) {
      continue;
    }
    facts.push_back({{}, "goal", forms.text(normalise(forms.terms, goal))});
    if (site != known::none) {
      facts.push_back(
          {{},
           std::string(Narrator::decisions),
           fmt::format("{}:{}", forms.text(forms.part(site, 1)), forms.text(forms.part(site, 2)))});
    }
  }
  return facts;
}

}  // namespace doxa::bdi::agentspeak
