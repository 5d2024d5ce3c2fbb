// A world is (heap, movers, handed): the number of a Java heap; the processes that may move; and,
// where the user's code makes the percepts, the set that each agent was last given.

#include "doxa/lang/bdi/mcapl/java_environment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "doxa/lang/bdi/dispatcher.hpp"
#include "doxa/lang/bdi/jvm/fields.hpp"
#include "doxa/lang/bdi/jvm/narration.hpp"
#include "doxa/lang/bdi/system/default_actions.hpp"
#include "doxa/lang/bdi/system/lazy_table.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::mcapl {
namespace {

namespace entry {
constexpr std::string_view start = "start";
constexpr std::string_view scheduler_name = "schedulerName";
constexpr std::string_view end_step = "endStep";
constexpr std::string_view turn = "turn";
constexpr std::string_view sense = "sense";
constexpr std::string_view act = "act";
constexpr std::string_view send = "send";
constexpr std::string_view percepts = "percepts";
constexpr std::string_view unread = "unread";
}  // namespace entry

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
    for (const Reply& reply : begin_run({.terms = terms_})) {
      if (!reply.hazard && first_heap_ == java::fresh_heap) {
        first_heap_ = World::unpack(terms_, reply.world).heap;
      }
    }
  }

  Traits traits() const override {
    return {.takes_turns = true, .has_probabilities = launch_.mentions_chance, .has_fields = true};
  }
  const Dispatcher* dispatcher() const override { return this; }

  std::optional<std::string> own_scheduler() const override {
    const Term name = first_heap_ == java::fresh_heap
                          ? Term{known::none}
                          : calls_.probe(first_heap_, entry::scheduler_name, {});
    return name == known::none ? std::nullopt : std::optional(std::string(terms_.characters(name)));
  }

  bool lets_move(Term world, Word process) const override {
    return std::ranges::any_of(terms_.arguments(terms_.argument(world, 1)),
                               [&](Term mover) { return terms_.value(mover) == process; });
  }

  Replies begin_run(const Context& context) const override {
    const Term agents = terms_.tuple(transformed(launch_.agents, [&](const auto& agent) {
      return terms_.tuple(
          {terms_.atom(agent.first), terms_.number(static_cast<int>(agent.second))});
    }));
    std::vector<Term> settings;
    for (const auto& [key, value] : launch_.settings) {
      append_all(settings, {terms_.string(key), terms_.string(value)});
    }
    Word options = 0;  // As Platform.java reads them.
    for (const bool option :
         {launch_.mentions_changing_terms, launch_.mentions_resuming, launch_.mentions_last_action,
          launch_.has_own_done, launch_.keeps_mover, launch_.obeys_scheduler}) {
      options = (options << 1) | (option ? 1 : 0);
    }
    const World before{.handed = terms_.tuple(std::vector<Term>(handed_sets(), empty_set))};
    return ask(before.pack(terms_), entry::start, {agents, options, terms_.tuple(settings)},
               context);
  }

  Replies take_turn(Term world, const Context& context) const override {
    return ask(world, entry::turn, {}, context);
  }

  Replies sense(Term world, Term believed, const Context& context) const override {
    return ask(world, entry::sense,
               {number_of(context), launch_.has_own_percepts ? believed : empty_set}, context);
  }

  Input input_of(Term sensed) const override {
    const std::span<const Term> parts = terms_.arguments(sensed);
    Input input{
        .mail = letters_in(parts[1]), .is_tree_set = parts.size() > 2, .is_mail_ordered = true};
    if (parts[0] != known::none) {
      input.percepts = make_set(terms_, terms_.arguments(parts[0]));
      input.percept_order = parts[0];
    }
    return input;
  }

  Replies send(Term world, const Letter& letter, const Move& move,
               const Context& context) const override {
    const bool is_string = move.addressee != no_term &&
                           move.addressee == terms_.string(terms_.characters(letter.receiver));
    const Term sent =
        terms_.tuple({is_string ? move.addressee : letter.receiver, letter.force, letter.content});
    return ask(world, entry::send, {number_of(context), sent, move.written}, context);
  }

  Replies perform(Term world, const Move& move, const Context& context) const override {
    const Word agent = number_of(context);
    Term written = move.written;
    if (launch_.agents[agent].second == McaplClass::Goal) {
      if (is_print_action(terms_, move.action)) {
        return Replies(std::vector{Reply{.world = world}});
      }
      // The arguments are the variables in the head of the action's specification.
      written =
          terms_.tuple(std::vector<Term>(terms_.arguments(move.action).size(), terms_.variable(0)));
    }
    return ask(world, entry::act, {agent, move.action, written}, context);
  }

  Replies end_step(Term world, bool has_sensed, bool sleeps,
                   const Context& context) const override {
    return ask(world, entry::end_step, {number_of(context), Word{has_sensed}, Word{sleeps}},
               context);
  }

  /// What the agent would get if it looked now or, where that would be drawn, what it last got.
  Term percepts(Term packed, const Context& context) const override {
    const World world = World::unpack(terms_, packed);
    const Word agent = number_of(context);
    const Term found = calls_.probe(world.heap, entry::percepts, {agent}, false);
    if (found != no_term && found != known::none) {
      return make_set(terms_, terms_.arguments(found));
    }
    return launch_.has_own_percepts ? terms_.argument(world.handed, agent) : empty_set;
  }

  std::vector<Letter> unread(Term world, const Context& context) const override {
    return letters_in(
        calls_.probe(World::unpack(terms_, world).heap, entry::unread, {number_of(context)}));
  }

  bool satisfies(Term world, Term pattern, const Context& /*context*/) const override {
    return fields_of(world).satisfies(pattern);
  }

  void check_pattern(Term pattern, const Location& where,
                     const Context& /*context*/) const override {
    if (first_heap_ != java::fresh_heap) {
      jvm::Fields(calls_, terms_, first_heap_).check(pattern, where);
    }
  }

  std::vector<Fact> describe(Term world, const Context& /*context*/) const override {
    return fields_of(world).describe();
  }

  const Interner* worlds_met() const override { return &worlds_; }

  Term saved(Term packed, const Context& /*context*/) const override {
    const World world = World::unpack(terms_, packed);
    return terms_.tuple({calls_.saved(world.heap), world.movers, world.handed});
  }

  Term loaded(Term saved, const Context& /*context*/) const override {
    if (!terms_.is(saved, known::tuple, 3)) {
      return no_term;
    }
    const std::span<const Term> parts = terms_.arguments(saved);
    const auto is_number = [&](Term mover) { return terms_.is_number(mover); };
    if (!std::ranges::all_of(terms_.arguments(parts[1]), is_number) ||
        !terms_.is(parts[2], known::tuple, handed_sets())) {
      return no_term;
    }
    const std::optional<java::HeapId> heap = calls_.loaded(parts[0]);
    return heap ? World{*heap, parts[1], parts[2]}.pack(terms_) : no_term;
  }

 private:
  Word number_of(const Context& context) const {
    return static_cast<Word>(std::ranges::find(context.agents, context.self) -
                             context.agents.begin());
  }

  jvm::Fields fields_of(Term world) const {
    return {calls_, terms_, World::unpack(terms_, world).heap};
  }

  std::size_t handed_sets() const { return launch_.has_own_percepts ? launch_.agents.size() : 0; }

  std::vector<Letter> letters_in(Term tuple) const {
    return transformed(terms_.arguments(tuple),
                       [&](Term letter) { return Letter::unpack(terms_, letter); });
  }

  Replies ask(Term world, std::string_view name, jvm::Calls::Arguments arguments,
              const Context& context) const {
    const auto run = [&] {
      const World before = World::unpack(terms_, world);
      return transformed(
          calls_.endings(before.heap, name, arguments, context.narrate),
          [&](const java::Ending& ending) { return reply_to(name, before, ending, context); });
    };
    if (context.narrate) {
      return Replies(run());
    }
    std::array<Word, 5> key = {world, terms_.atom(name)};
    std::ranges::copy(arguments, key.begin() + 2);
    return Replies(&replies_.get(keys_.intern(key), run));
  }

  Reply reply_to(std::string_view name, World world, const java::Ending& ending,
                 const Context& context) const {
    Reply reply{.value = static_cast<Term>(ending.halt.result.as_int()),
                .draws = jvm::draws_of(ending)};
    if (ending.halt.kind != java::Halt::Kind::Returned) {
      Hazard hazard = jvm::hazard_of(ending.halt);
      if (hazard.location.source == nullptr && name != entry::act && name != entry::send) {
        hazard.location = launch_.named_at;
      }
      reply.hazard = std::make_shared<Hazard>(std::move(hazard));
      return reply;
    }
    world.heap = ending.heap;
    const bool ends_step = name == entry::start || name == entry::turn || name == entry::end_step;
    if (ends_step && reply.value != known::none) {  // It answers (movers, yields).
      world.movers = terms_.argument(reply.value, 0);
      reply.value = Terms::boolean(terms_.value(terms_.argument(reply.value, 1)) != 0);
    } else if (name == entry::sense && launch_.has_own_percepts &&
               terms_.argument(reply.value, 0) != known::none) {
      std::vector<Term> handed = terms_.copy_arguments(world.handed);
      handed[number_of(context)] = input_of(reply.value).percepts;
      world.handed = terms_.tuple(handed);
    }
    reply.world = world.pack(terms_);
    if (ends_step) {
      worlds_.intern(std::span(&reply.world, 1));
    }
    if (context.narrate) {
      reply.story = std::make_shared<StepStory>(jvm::story_of(ending.events, name == entry::start));
    }
    return reply;
  }

  Terms& terms_;
  const Launch launch_;
  const jvm::Calls calls_;
  java::HeapId first_heap_ = java::fresh_heap;  ///< Stays so if no run gets past the start.
  mutable Interner worlds_;
  mutable Interner keys_;  ///< Of calls: the world, the entry and its arguments.
  LazyTable<std::vector<Reply>> replies_;
};

}  // namespace

std::string entry_source(std::string_view class_name) {
  constexpr std::string_view three = "int a, int b, int c";
  return jvm::entry_source(
      {{entry::start, three,
        fmt::format("{0}.prepare(a, b); return {0}.start(new {1}(), c);", "doxa.mcapl.Platform",
                    class_name)},
       {entry::scheduler_name, "", "return doxa.mcapl.Platform.schedulerName();"},
       {entry::end_step, three, "return doxa.mcapl.Platform.endStep(a, b != 0, c != 0);"},
       {entry::turn, "", "return doxa.mcapl.Platform.turn();"},
       {entry::sense, "int a, int b", "return doxa.mcapl.Agents.sense(a, b);"},
       {entry::act, three, "return doxa.mcapl.Agents.act(a, b, c);"},
       {entry::send, three, "doxa.mcapl.Agents.send(a, b, c); return b;"},
       {entry::percepts, "int a", "return doxa.mcapl.Agents.percepts(a);"},
       {entry::unread, "int a", "return doxa.mcapl.Agents.unread(a);"}},
      "doxa.mcapl.Subject");
}

std::shared_ptr<const Environment> make_java_environment(
    std::unique_ptr<const java::Program> program, Launch launch, Terms& terms) {
  return std::make_shared<JavaEnvironment>(std::move(program), std::move(launch), terms);
}

}  // namespace doxa::bdi::mcapl
