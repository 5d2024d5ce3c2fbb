// A saved state is $(world, last action, next, mover, agent...), and each agent is
// $(name, awake, local state, mailbox, unread percepts). `awake` is $none if it was stopped.

#include "doxa/lang/bdi/system/portrayal.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi {
namespace {

constexpr std::size_t saved_header = 4;

Term saved_process(Terms& terms, Word process) {
  return process == Control::nobody ? Term{known::none} : terms.number(process);
}

std::optional<Word> load_process(const Society& society, Term saved) {
  for (Word process = 0; process < society.processes(); ++process) {
    if (saved == saved_process(society.terms(), process)) {
      return process;
    }
  }
  return saved == known::none ? std::optional(Control::nobody) : std::nullopt;
}

std::optional<Word> load_seat(const Society& society, AgentId agent, Term saved) {
  const Terms& terms = society.terms();
  if (!terms.is(saved, known::tuple, 5)) {
    return std::nullopt;
  }
  const std::span<const Term> parts = terms.arguments(saved);
  const Context context = society.context(agent);
  const Seat seat{agent, parts[2], parts[3], parts[4] == known::none ? no_term : parts[4],
                  parts[1] == known::none};
  const auto is_letter = [&](Term letter) { return Letter::is_packed(terms, letter); };
  if (parts[0] != context.self || !society.agent(agent).is_state(seat.local, context) ||
      !std::ranges::all_of(terms.arguments(seat.mailbox), is_letter)) {
    return std::nullopt;
  }
  return layout::seat_word(society.intern(seat), parts[1] == known::yes);
}

}  // namespace

std::vector<Fact> describe_state(const Society& society, const Word* state) {
  const Terms& terms = society.terms();
  std::vector<Fact> facts =
      society.environment().describe(state[layout::world], society.context(society.size()));
  for (Fact& fact : facts) {
    fact.owner = society.name_of(society.size());
  }
  for (AgentId agent = 0; agent < society.size(); ++agent) {
    const Seat seat = society.seat(layout::seat_of(state[layout::seats + agent]));
    for (Fact& fact : society.agent(agent).describe(seat.local, society.context(agent))) {
      fact.owner = society.name_of(agent);
      facts.push_back(std::move(fact));
    }
    for (const Term packed : terms.arguments(seat.mailbox)) {
      const Letter letter = Letter::unpack(terms, packed);
      if (letter.is_notice(terms)) {
        continue;
      }
      facts.push_back(
          {society.name_of(agent), "unread message",
           fmt::format("{} from {}", society.text_of(letter), text_of(terms, letter.sender))});
    }
  }
  return facts;
}

std::string save_state(const Society& society, const Word* state) {
  Terms& terms = society.terms();
  const Control control = Control::unpack(state[layout::control]);
  std::vector<std::string> parts;
  for (const Term part :
       {state[layout::world], state[layout::last_action], saved_process(terms, control.next),
        saved_process(terms, control.mover)}) {
    parts.push_back(write_portable(terms, part));
  }
  // The parts are joined as text, since together they may be more than one term can hold.
  std::string text = fmt::format("$({},{},{},{})", parts[0], parts[1], parts[2], parts[3]);
  for (AgentId agent = 0; agent < society.size(); ++agent) {
    const Word word = state[layout::seats + agent];
    const Seat seat = society.seat(layout::seat_of(word));
    text.pop_back();
    text += fmt::format(
        ",$({},{},{},{},{}))", write_portable(terms, society.context(agent).self),
        write_portable(terms,
                       seat.stopped ? Term{known::none} : Terms::boolean(layout::is_awake(word))),
        write_portable(terms, seat.local), write_portable(terms, seat.mailbox),
        write_portable(terms, seat.percepts == no_term ? Term{known::none} : seat.percepts));
  }
  return text;
}

std::optional<State> load_state(const Society& society, std::string_view text) {
  Terms& terms = society.terms();
  const std::optional<Term> saved = read_portable(terms, text);
  if (!saved || !terms.is(*saved, known::tuple, saved_header + society.size())) {
    return std::nullopt;
  }
  const std::span<const Term> parts = terms.arguments(*saved);
  const std::optional<Word> next = load_process(society, parts[2]);
  const std::optional<Word> mover = load_process(society, parts[3]);
  if (!next || !mover ||
      !society.environment().is_state(parts[0], society.context(society.size()))) {
    return std::nullopt;
  }
  State state = {parts[0], parts[1], Control{*next, *mover}.pack()};
  for (AgentId agent = 0; agent < society.size(); ++agent) {
    const std::optional<Word> word = load_seat(society, agent, parts[saved_header + agent]);
    if (!word) {
      return std::nullopt;
    }
    state.push_back(*word);
  }
  return state;
}

}  // namespace doxa::bdi
