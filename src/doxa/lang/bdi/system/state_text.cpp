// A saved state is $(world, last action, next, mover, agent...), and each agent is
// $(name, awake, local state, mailbox, unread percepts). `awake` is $none if it was stopped.

#include "doxa/lang/bdi/system/state_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi {
namespace {

constexpr std::size_t saved_header = 4;

Term saved_process(Terms& terms, Word process) {
  return process == Control::nobody ? Term{known::none} : terms.number(process);
}

std::optional<Word> load_process(const MultiAgentSystem& mas, Term saved) {
  for (Word process = 0; process < mas.processes(); ++process) {
    if (saved == saved_process(mas.terms(), process)) {
      return process;
    }
  }
  return saved == known::none ? std::optional(Control::nobody) : std::nullopt;
}

std::optional<Word> load_config(const MultiAgentSystem& mas, AgentId agent, Term saved) {
  const Terms& terms = mas.terms();
  if (!terms.is(saved, known::tuple, 5)) {
    return std::nullopt;
  }
  const std::span<const Term> parts = terms.arguments(saved);
  const Context context = mas.context(agent);
  const Configuration config{agent, parts[2], parts[3],
                             parts[4] == known::none ? no_term : parts[4], parts[1] == known::none};
  const auto is_letter = [&](Term letter) { return Letter::is_packed(terms, letter); };
  if (parts[0] != context.self || !mas.agent(agent).is_state(config.local, context) ||
      !std::ranges::all_of(terms.arguments(config.mailbox), is_letter)) {
    return std::nullopt;
  }
  return layout::config_word(mas.intern(config), parts[1] == known::yes);
}

Fact unread_fact(const MultiAgentSystem& mas, AgentId agent, const Letter& letter) {
  return {mas.name_of(agent), "unread message",
          fmt::format("{} from {}", mas.text_of(letter), text_of(mas.terms(), letter.sender))};
}

}  // namespace

std::vector<Fact> describe_state(const MultiAgentSystem& mas, const Word* state,
                                 const Word* other) {
  const Terms& terms = mas.terms();
  std::vector<Fact> facts =
      mas.environment().describe(state[layout::world], mas.context(mas.size()));
  for (Fact& fact : facts) {
    fact.owner = mas.name_of(mas.size());
  }
  for (AgentId agent = 0; mas.dispatcher() != nullptr && agent < mas.size(); ++agent) {
    for (const Letter& letter :
         mas.dispatcher()->unread(state[layout::world], mas.context(agent))) {
      facts.push_back(unread_fact(mas, agent, letter));
    }
  }
  for (AgentId agent = 0; agent < mas.size(); ++agent) {
    if (other != nullptr && other[layout::configs + agent] == state[layout::configs + agent]) {
      continue;
    }
    const Configuration config = mas.config_in(state, agent);
    for (Fact& fact : mas.agent(agent).describe(config.local, mas.context(agent))) {
      fact.owner = mas.name_of(agent);
      facts.push_back(std::move(fact));
    }
    for (const Term packed : terms.arguments(config.mailbox)) {
      facts.push_back(unread_fact(mas, agent, Letter::unpack(terms, packed)));
    }
  }
  return facts;
}

std::string save_state(const MultiAgentSystem& mas, const Word* state) {
  Terms& terms = mas.terms();
  const Control control = Control::unpack(state[layout::control]);
  const auto portable = [&](Term term) { return write_portable(terms, term); };
  // The parts are joined as text, since together they may be more than one term can hold.
  std::vector<std::string> parts = {
      portable(mas.environment().saved(state[layout::world], mas.context(mas.size()))),
      portable(state[layout::last_action]), portable(saved_process(terms, control.next)),
      portable(saved_process(terms, control.mover))};
  for (AgentId agent = 0; agent < mas.size(); ++agent) {
    const Configuration config = mas.config_in(state, agent);
    const Term awake = Terms::boolean(layout::is_awake(state[layout::configs + agent]));
    parts.push_back(
        fmt::format("$({},{},{},{},{})", portable(mas.context(agent).self),
                    portable(config.stopped ? Term{known::none} : awake), portable(config.local),
                    portable(config.mailbox),
                    portable(config.percepts == no_term ? Term{known::none} : config.percepts)));
  }
  return fmt::format("$({})", joined(parts, ","));
}

std::optional<State> load_state(const MultiAgentSystem& mas, std::string_view text) {
  Terms& terms = mas.terms();
  const std::optional<Term> saved = read_portable(terms, text);
  if (!saved || !terms.is(*saved, known::tuple, saved_header + mas.size())) {
    return std::nullopt;
  }
  const std::span<const Term> parts = terms.arguments(*saved);
  const std::optional<Word> next = load_process(mas, parts[2]);
  const std::optional<Word> mover = load_process(mas, parts[3]);
  const Term world = mas.environment().loaded(parts[0], mas.context(mas.size()));
  if (!next || !mover || world == no_term) {
    return std::nullopt;
  }
  State state = {world, parts[1], Control{*next, *mover}.pack()};
  for (AgentId agent = 0; agent < mas.size(); ++agent) {
    const std::optional<Word> word = load_config(mas, agent, parts[saved_header + agent]);
    if (!word) {
      return std::nullopt;
    }
    state.push_back(*word);
  }
  return state;
}

std::optional<std::vector<Fact>> outline_state(const MultiAgentSystem& mas, std::string_view text) {
  Terms& terms = mas.terms();
  const std::optional<Term> saved = read_portable(terms, text);
  const auto has_changed = [&](AgentId agent) { return mas.agent(agent).traits().had_other_steps; };
  if (!saved || !terms.is(*saved, known::tuple, saved_header + mas.size()) ||
      mas.dispatcher() != nullptr ||
      std::ranges::none_of(indices_below<AgentId>(mas.size()), has_changed)) {
    return std::nullopt;
  }
  const std::span<const Term> parts = terms.arguments(*saved);
  std::vector<Fact> facts = {{{}, "world", write_portable(terms, parts[0])}};
  // Without its receivers, since a message to several was once one step.
  if (const std::span<const Term> latest = terms.arguments(parts[1]); latest.size() > 1) {
    const bool is_send = terms.is(latest[1], terms.atom("send"), 2);
    facts.push_back({text_of(terms, latest[0]), "action",
                     text_of(terms, is_send ? terms.argument(latest[1], 0) : latest[1])});
  }
  for (AgentId agent = 0; agent < mas.size(); ++agent) {
    const Term config = parts[saved_header + agent];
    const Context context = mas.context(agent);
    const bool fits =
        terms.is(config, known::tuple, 5) && terms.argument(config, 0) == context.self;
    const auto own =
        fits ? mas.agent(agent).outline(terms.argument(config, 2), context) : std::nullopt;
    if (!own) {
      return std::nullopt;
    }
    for (const Fact& fact : *own) {
      facts.emplace_back(fact).owner = mas.name_of(agent);
    }
  }
  return facts;
}

}  // namespace doxa::bdi
