// A world is (heap, movers, handed): the number of a Java heap; the processes that may move; and,
// where the user's code makes the percepts, the set that each agent was last given.

#include "doxa/lang/bdi/mcapl/java_environment.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/bdi/mcapl/fields.hpp"
#include "doxa/lang/bdi/mcapl/narration.hpp"
#include "doxa/lang/bdi/system/default_actions.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::mcapl {
namespace {

struct World {
  java::HeapId heap = java::fresh_heap;
  Term movers = known::tuple;
  Term handed = known::tuple;

  Term pack(Terms& terms) const { return terms.tuple({terms.number(heap), movers, handed}); }
  static World unpack(const Terms& terms, Term world) {
    const std::span<const Term> parts = terms.arguments(world);
    return {static_cast<java::HeapId>(terms.value(parts[0])), parts[1], parts[2]};
  }
};

class JavaEnvironment final : public Environment, public Dispatcher {
 public:
  JavaEnvironment(std::unique_ptr<const java::Program> program, Launch launch, Terms& terms)
      : terms_(terms), launch_(std::move(launch)), calls_(std::move(program), terms) {
    for (const Outcome& outcome : start({.terms = terms_})) {
      if (!outcome.hazard && first_heap_ == java::fresh_heap) {
        first_heap_ = World::unpack(terms_, outcome.world).heap;
      }
    }
  }

  Traits traits() const override {
    return {.takes_turns = true, .has_probabilities = launch_.mentions_chance};
  }
  const Dispatcher* dispatcher() const override { return this; }

  std::optional<std::string> own_scheduler() const override {
    const Term name = first_heap_ == java::fresh_heap
                          ? Term{known::none}
                          : calls_.probe(first_heap_, Entry::SchedulerName, {});
    return name == known::none ? std::nullopt : std::optional(std::string(terms_.characters(name)));
  }

  bool lets_move(Term world, Word process) const override {
    return std::ranges::any_of(terms_.arguments(terms_.argument(world, 1)),
                               [&](Term mover) { return terms_.value(mover) == process; });
  }

  std::vector<Outcome> start(const Context& context) const override {
    const Term agents = terms_.tuple(transformed(launch_.agents, [&](const auto& agent) {
      return terms_.tuple({terms_.atom(agent.first), terms_.number(static_cast<int>(agent.second))});
    }));
    std::vector<Term> settings;
    for (const auto& [key, value] : launch_.settings) {
      append_all(settings, {terms_.string(key), terms_.string(value)});
    }
    Word options = 0;  // As Platform.java reads them.
    for (const bool option : {launch_.mentions_changing_terms, launch_.mentions_resuming, launch_.mentions_last_action,
                              launch_.mentions_done, launch_.keeps_mover, launch_.obeys_scheduler}) {
      options = (options << 1) | (option ? 1 : 0);
    }
    const World before{.handed = terms_.tuple(std::vector<Term>(
                           launch_.mentions_get_percepts ? launch_.agents.size() : 0, empty_set))};
    return scheduling(before, Entry::Start, {agents, options, terms_.tuple(settings)}, context);
  }

  std::vector<Outcome> turn(Term world, bool /*idle*/, const Context& context) const override {
    return scheduling(World::unpack(terms_, world), Entry::Turn, {}, context);
  }

  std::vector<Outcome> end_step(Term world, bool has_sensed, bool sleeps, const Context& context) const override {
    return scheduling(World::unpack(terms_, world), Entry::EndStep,
                      {number_of(context), Word{has_sensed}, Word{sleeps}}, context);
  }

  std::vector<Outcome> sense(Term world, Term believed, const Context& context) const override {
    const Word agent = number_of(context);
    return call(World::unpack(terms_, world), Entry::Sense,
                {agent, launch_.mentions_get_percepts ? believed : empty_set}, context,
                [&](Term answer, World& after, Outcome& outcome) {
                  for (const Term letter : terms_.arguments(terms_.argument(answer, 1))) {
                    outcome.input.mail.push_back(Letter::unpack(terms_, letter));
                  }
                  const Term percepts = terms_.argument(answer, 0);
                  if (percepts == known::none) {
                    return;
                  }
                  outcome.input.percepts = make_set(terms_, terms_.arguments(percepts));
                  outcome.input.percept_order = percepts;
                  outcome.input.is_tree_set = terms_.arguments(answer).size() > 2;
                  if (launch_.mentions_get_percepts) {
                    std::vector<Term> handed = terms_.copy_arguments(after.handed);
                    handed[agent] = outcome.input.percepts;
                    after.handed = terms_.tuple(handed);
                  }
                });
  }

  std::vector<Outcome> perform(Term world, const Move& move,
                               const Context& context) const override {
    const Word agent = number_of(context);
    Term written = move.written;
    if (launch_.agents[agent].second == McaplClass::Goal) {
      if (is_print_action(terms_, move.action)) {
        return {Outcome{.world = world}};
      }
      // The arguments are the variables in the head of the action's specification.
      written = terms_.tuple(
          std::vector<Term>(terms_.arguments(move.action).size(), terms_.variable(0)));
    }
    return call(World::unpack(terms_, world), Entry::Act, {agent, move.action, written}, context,
                [&](Term answer, World& /*after*/, Outcome& outcome) {
                  outcome.result = answer;
                  outcome.failed = answer == known::none;
                  outcome.is_pending = answer == known::tuple;
                });
  }

  std::vector<Outcome> send(Term world, const Letter& letter, const Move& move,
                            const Context& context) const override {
    const Term receiver = move.addressee != no_term && unquoted(terms_, move.addressee) ==
                                                           terms_.characters(letter.receiver)
                              ? move.addressee
                              : letter.receiver;
    return call(World::unpack(terms_, world), Entry::Send,
                {number_of(context), terms_.tuple({receiver, letter.force, letter.content}),
                 move.written},
                context, [](Term /*answer*/, World& /*after*/, Outcome& /*outcome*/) {});
  }

  /// What the agent would get if it looked now or, where that would be drawn, what it last got.
  Term percepts(Term packed, const Context& context) const override {
    const World world = World::unpack(terms_, packed);
    const Word agent = number_of(context);
    const Term found = calls_.probe(world.heap, Entry::Percepts, {agent}, false);
    if (found != no_term && found != known::none) {
      return make_set(terms_, terms_.arguments(found));
    }
    return launch_.mentions_get_percepts ? terms_.argument(world.handed, agent) : empty_set;
  }

  std::vector<Letter> unread(Term world, const Context& context) const override {
    const Term letters =
        calls_.probe(World::unpack(terms_, world).heap, Entry::Unread, {number_of(context)});
    return transformed(terms_.arguments(letters),
                       [&](Term letter) { return Letter::unpack(terms_, letter); });
  }

  bool satisfies(Term world, Term pattern, const Context& /*context*/) const override {
    return fields_of(world).satisfies(pattern);
  }

  void check_pattern(Term pattern, const Location& where,
                     const Context& /*context*/) const override {
    if (first_heap_ != java::fresh_heap) {
      Fields(calls_, terms_, first_heap_).check(pattern, where);
    }
  }

  std::vector<Fact> describe(Term world, const Context& /*context*/) const override {
    return fields_of(world).describe();
  }

  const Interner* worlds_met() const override { return &worlds_; }

  Term saved(Term packed, const Context& /*context*/) const override {
    const World world = World::unpack(terms_, packed);
    std::vector<Word> words;
    calls_.heaps().copy(world.heap, words);
    return terms_.tuple({terms_.string(java::Machine::to_text(calls_.program(), words)),
                         world.movers, world.handed});
  }

  Term loaded(Term saved, const Context& /*context*/) const override {
    if (!terms_.is(saved, known::tuple, 3)) {
      return no_term;
    }
    const std::span<const Term> parts = terms_.arguments(saved);
    const auto is_number = [&](Term mover) { return terms_.is_number(mover); };
    if (terms_.kind(parts[0]) != TermKind::String ||
        !std::ranges::all_of(terms_.arguments(parts[1]), is_number) ||
        !terms_.is(parts[2], known::tuple,
                   launch_.mentions_get_percepts ? launch_.agents.size() : 0)) {
      return no_term;
    }
    const auto words = java::Machine::from_text(calls_.program(), terms_.characters(parts[0]));
    return words ? World{calls_.heaps().intern(*words), parts[1], parts[2]}.pack(terms_) : no_term;
  }

 private:
  Word number_of(const Context& context) const {
    return static_cast<Word>(std::ranges::find(context.agents, context.self) -
                             context.agents.begin());
  }

  Fields fields_of(Term world) const { return {calls_, terms_, World::unpack(terms_, world).heap}; }

  /// `read` takes in what a call that has returned answers.
  template <typename Read>
  std::vector<Outcome> call(const World& before, Entry entry, Calls::Arguments arguments,
                            const Context& context, const Read& read) const {
    const std::vector<Calls::Result> told =
        context.narrate ? calls_.told(before.heap, entry, arguments) : std::vector<Calls::Result>();
    const std::vector<Calls::Result>& results =
        context.narrate ? told : calls_.results(before.heap, entry, arguments);
    std::vector<Outcome> outcomes(results.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
      const Calls::Result& result = results[i];
      Outcome& outcome = outcomes[i];
      for (const auto& [option, weight] : result.decisions) {
        outcome.draws.push_back({option, weight});
      }
      if (result.hazard) {
        outcome.hazard = *result.hazard;
        if (outcome.hazard->location.source == nullptr && entry != Entry::Act &&
            entry != Entry::Send) {
          outcome.hazard->location = launch_.named_at;
        }
        continue;
      }
      World after{result.heap, before.movers, before.handed};
      read(result.value, after, outcome);
      outcome.world = after.pack(terms_);
      narrate(result.events, entry == Entry::Start, outcome);
    }
    return outcomes;
  }

  /// A call that ends a step, and answers (movers, yields).
  std::vector<Outcome> scheduling(const World& before, Entry entry, Calls::Arguments arguments,
                                  const Context& context) const {
    std::vector<Outcome> outcomes =
        call(before, entry, arguments, context, [&](Term answer, World& after, Outcome& outcome) {
          after.movers = terms_.argument(answer, 0);
          outcome.stirs = terms_.value(terms_.argument(answer, 1)) != 0;
        });
    for (const Outcome& outcome : outcomes) {
      if (!outcome.hazard) {
        worlds_.intern(std::span(&outcome.world, 1));
      }
    }
    return outcomes;
  }

  Terms& terms_;
  const Launch launch_;
  const Calls calls_;
  java::HeapId first_heap_ = java::fresh_heap;  ///< Stays so if no run gets past the start.
  mutable Interner worlds_;
};

}  // namespace

std::shared_ptr<const Environment> make_java_environment(
    std::unique_ptr<const java::Program> program, Launch launch, Terms& terms) {
  return std::make_shared<JavaEnvironment>(std::move(program), std::move(launch), terms);
}

}  // namespace doxa::bdi::mcapl
