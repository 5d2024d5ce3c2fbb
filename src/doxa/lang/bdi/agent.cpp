#include "doxa/lang/bdi/agent.hpp"

#include <fmt/core.h>

#include <map>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/environment.hpp"
#include "doxa/lang/bdi/terms/solver.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi {

std::string Agent::content_text(Term content, const Context& context) const {
  return text_of(context.terms, content);
}

std::vector<Move> every_move(const Context& context,
                             const std::function<std::optional<Move>(Choices&)>& step) {
  constexpr std::size_t max_moves_in_step = 100'000;
  std::vector<Move> moves;
  std::map<std::vector<Term>, std::size_t> places;
  std::size_t runs = 0;
  for_each_sequence([&](Choices& choices) {
    if (++runs > max_moves_in_step) {
      throw Fault::cutoff(fmt::format("a step of {} can go more than {} ways",
                                      context.terms.characters(context.self), max_moves_in_step));
    }
    std::optional<Move> move = step(choices);
    if (!move) {
      return;
    }
    std::vector<Term> key = {move->local, move->action, Terms::boolean(move->gap.has_value()),
                             Terms::boolean(move->warnings.empty())};
    for (const Letter& letter : move->letters) {
      key.push_back(letter.pack(context.terms));
    }
    if (const Outcome* outcome = move->outcome.get()) {
      append_all(key,
                 {outcome->world, outcome->performed, static_cast<Term>(outcome->warnings.size())});
      append_all(key, outcome->refreshed);
      for (const Letter& letter : outcome->letters) {
        key.push_back(letter.pack(context.terms));
      }
    }
    for (const Hazard& warning : move->warnings) {
      if (warning.mishap != Mishap::None) {
        key.push_back(context.terms.number(warning.location.offset));
      }
    }
    const auto [place, is_new] = places.emplace(std::move(key), moves.size());
    if (is_new) {
      moves.push_back(std::move(*move));
    }
    moves[place->second].likelihood += choices.likelihood();
    moves[place->second].is_drawn = moves[place->second].is_drawn || choices.has_drawn();
  });
  return moves;
}

std::string thread_name(std::size_t agent, std::size_t serial, std::size_t agents) {
  return fmt::format("{}{}", thread_prefix, 1 + agent + (serial * agents));
}

Term planned_send(Terms& terms, Term receiver, Term force, Term content) {
  int number = 0;
  for (const std::string_view name : {"tell", "perform", "achieve"}) {
    ++number;
    force = force == terms.atom(name) ? terms.number(number) : force;
  }
  return terms.make(terms.atom("send"), {receiver, force, content});
}

}  // namespace doxa::bdi
