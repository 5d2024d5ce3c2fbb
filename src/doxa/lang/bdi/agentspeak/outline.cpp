#include "doxa/lang/bdi/agentspeak/outline.hpp"

#include "doxa/lang/bdi/agentspeak/mental_state.hpp"
#include "doxa/lang/bdi/intention.hpp"

namespace doxa::bdi::agentspeak {
namespace {

// Release 0.1.0 saved a tuple with the beliefs first, and three queues of bdi::Intention.
constexpr std::size_t first_size = 13;
constexpr std::size_t first_queues[] = {6, 7, 8};

std::vector<Term> first_goals(const Forms& forms, Term local) {
  std::vector<Term> goals;
  for (const std::size_t queue : first_queues) {
    for (const Term packed : forms.parts(forms.part(local, queue))) {
      if (!bdi::Intention::is_packed(forms.terms, packed)) {
        continue;
      }
      for (const Frame& frame : bdi::Intention::unpack(forms.terms, packed).all_frames(forms.terms)) {
        if (forms.sign(frame.event) == "+!") {
          goals.push_back(forms.operand(frame.event));
        }
      }
    }
  }
  return goals;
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
  for (const Term goal :
       is_current ? MentalState::unpack(forms, local).goals(forms, true) : first_goals(forms, local)) {
    // The goals by which messages are handled have changed.
    if (forms.name(forms.positive(goal)).find("kqml_") == std::string_view::npos) {
      facts.push_back({{}, "goal", forms.text(normalise(forms.terms, goal))});
    }
  }
  return facts;
}

}  // namespace doxa::bdi::agentspeak
