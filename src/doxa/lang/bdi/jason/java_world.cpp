// A world is (heap, percepts, alarm, flags): the number of a Java heap; the set that each agent was
// last offered; and what Platform.report() says of the threads and the windows in that heap.

#include "doxa/lang/bdi/jason/java_world.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/jvm/fields.hpp"
#include "doxa/lang/bdi/jvm/narration.hpp"
#include "doxa/lang/bdi/system/lazy_table.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::jason {
namespace {

enum Part : std::size_t { Heap, Percepts, Alarm, Flags, PartCount };
enum Flag : unsigned { Neglects = 1, HasInputs = 2 };

class JavaWorld final : public Environment {
 public:
  JavaWorld(std::unique_ptr<const java::Program> program, Launch launch, Terms& terms)
      : terms_(terms), launch_(std::move(launch)), calls_(std::move(program), terms) {}

  Traits traits() const override { return launch_.traits; }

  std::vector<Outcome> start(const Context& context) const override {
    return *run(no_term, "start", {launch_.argument, Word{is_read_}}, context);
  }

  Term percepts(Term world, const Context& context) const override {
    return terms_.argument(terms_.argument(world, Percepts), number_of(context));
  }

  SharedOutcomes call(Term world, Term request, const Context& context) const override {
    return run(world, "call", {number_of(context), request}, context);
  }

  std::vector<Outcome> turn(Term world, bool /*idle*/, const Context& context) const override {
    return alarm(world) == 0 ? *run(world, "turn", {}, context) : std::vector<Outcome>();
  }

  /// The windows count as the inputs of the first agent.
  std::vector<Outcome> redraw(Term world, bool /*idle*/, const Context& context) const override {
    return number_of(context) == 0 && has(world, HasInputs) ? *run(world, "input", {}, context)
                                                            : std::vector<Outcome>();
  }

  std::optional<double> alarm(Term world) const override {
    const double left = terms_.value(terms_.argument(world, Alarm));
    return left < 0 ? std::nullopt : std::optional(left);
  }

  Term after_time(Term world, double passed, const Context& context) const override {
    return run(world, "pass", {terms_.number(passed)}, context)->front().world;
  }

  bool neglects(Term world) const override { return has(world, Neglects); }

  bool satisfies(Term world, Term pattern, const Context& /*context*/) const override {
    return fields_of(world).satisfies(pattern);
  }

  void check_pattern(Term pattern, const Location& where, const Context& context) const override {
    is_read_ = true;
    const std::vector<Outcome> starts = start(context);
    if (const auto sound = std::ranges::find(starts, nullptr, &Outcome::hazard);
        sound != starts.end()) {
      fields_of(sound->world).check(pattern, where);
    }
  }

  std::vector<Fact> describe(Term world, const Context& /*context*/) const override {
    return fields_of(world).describe();
  }

  const Interner* worlds_met() const override { return &worlds_; }

  Term saved(Term world, const Context& /*context*/) const override {
    return with_heap(world, calls_.saved(heap_of(world)));
  }

  Term loaded(Term saved, const Context& context) const override {
    const bool has_shape =
        terms_.is(saved, known::tuple, PartCount) &&
        terms_.is(terms_.argument(saved, Percepts), known::tuple, context.agents.size()) &&
        terms_.is_number(terms_.argument(saved, Alarm)) &&
        terms_.is_number(terms_.argument(saved, Flags));
    const auto heap = has_shape ? calls_.loaded(terms_.argument(saved, Heap)) : std::nullopt;
    return heap ? with_heap(saved, terms_.number(*heap)) : no_term;
  }

  /// Its percepts can hold any name. Only the Java of an agent can send, and that agent says so.
  std::optional<Wording> wording(const Context& context) const override {
    return Wording{
        {context.agents.begin(), context.agents.end()}, {}, true, true, launch_.stops_agents};
  }

  FactAccess access(FactAccess::Occasion occasion, Term subject,
                    const Context& context) const override {
    using enum FactAccess::Occasion;
    if (occasion == Carry || occasion == IdleTurn) {
      return {};
    }
    FactAccess all = Environment::access(occasion, subject, context);
    all.notifies = occasion == Turn;
    return all;
  }

  std::vector<Term> revealed(Term /*world*/, const Context& context) const override {
    return {context.agents.begin(), context.agents.end()};
  }

 private:
  static Word number_of(const Context& context) {
    return static_cast<Word>(std::ranges::find(context.agents, context.self) -
                             context.agents.begin());
  }
  java::HeapId heap_of(Term world) const {
    return static_cast<java::HeapId>(terms_.value(terms_.argument(world, Heap)));
  }
  Term with_heap(Term world, Term heap) const {
    std::vector<Term> parts = terms_.copy_arguments(world);
    parts[Heap] = heap;
    return terms_.tuple(parts);
  }
  bool has(Term world, Flag flag) const {
    return (static_cast<unsigned>(terms_.value(terms_.argument(world, Flags))) & flag) != 0;
  }
  jvm::Fields fields_of(Term world) const { return {calls_, terms_, heap_of(world)}; }

  SharedOutcomes run(Term world, std::string_view entry, jvm::Calls::Arguments arguments,
                     const Context& context) const {
    const auto work_out = [&] {
      const java::HeapId heap = world == no_term ? java::fresh_heap : heap_of(world);
      std::vector<Outcome> outcomes = transformed(
          calls_.endings(heap, entry, arguments, context.narrate),
          [&](const java::Ending& ending) { return outcome_of(ending, world, context); });
      if (entry == "call") {
        warn_if_unknown(heap, *arguments.begin(), *(arguments.begin() + 1), outcomes);
      } else if (entry == "turn") {
        mark_orders(outcomes);
        tell_of_silent_steps(outcomes, context);
      }
      return outcomes;
    };
    if (context.narrate) {
      return std::make_shared<const std::vector<Outcome>>(work_out());
    }
    std::array<Word, 4> key = {world, terms_.atom(entry)};
    std::ranges::copy(arguments, key.begin() + 2);
    return {SharedOutcomes(), &outcomes_.get(keys_.intern(key), work_out)};
  }

  /// What threads choose without probabilities is who goes next.
  static void mark_orders(std::vector<Outcome>& outcomes) {
    for (Outcome& outcome : outcomes) {
      for (Draw& draw : outcome.draws) {
        draw.is_order = draw.weight == 0;
      }
    }
  }

  static void tell_of_silent_steps(std::vector<Outcome>& outcomes, const Context& context) {
    for (Outcome& outcome : outcomes) {
      if (context.narrate && outcome.story.empty()) {
        outcome.story.push_back({.text = "goes on in one of its threads"});
      }
    }
  }

  /// The heaps themselves can differ just by the classes that have been initialised.
  bool does_nothing(java::HeapId heap, Word agent, Term action) const {
    const std::vector<Fact> before = jvm::Fields(calls_, terms_, heap).describe();
    return std::ranges::all_of(
        calls_.endings(heap, "rehearse", {agent, action}, false), [&](const java::Ending& ending) {
          return ending.halt.kind == java::Halt::Kind::Returned &&
                 ending.halt.result.as_int() == 0 &&
                 jvm::Fields(calls_, terms_, ending.heap).describe() == before;
        });
  }

  /// As a last `else` that serves all other actions may.
  bool shows_an_effect(java::HeapId heap, Word agent, Term action) const {
    return std::ranges::any_of(
        calls_.endings(heap, "rehearse", {agent, action}, false), [](const java::Ending& ending) {
          return ending.halt.kind == java::Halt::Kind::Returned && ending.halt.result.as_int() == 2;
        });
  }

  void warn_if_unknown(java::HeapId heap, Word agent, Term request,
                       std::vector<Outcome>& outcomes) const {
    if (terms_.is(request, terms_.atom("begin"), 1)) {
      request = terms_.argument(request, 0);
    }
    if (!terms_.is(request, terms_.atom("act"), 2)) {
      return;
    }
    const Term action = terms_.core(terms_.argument(request, 0));
    if (!launch_.knows_action(terms_.characters(terms_.name(action))) &&
        (launch_.tells_actions_apart ? !shows_an_effect(heap, agent, action)
                                     : does_nothing(heap, agent, action))) {
      for (Outcome& outcome : outcomes) {
        outcome.warnings.push_back(
            {Hazard::Kind::Warning,
             fmt::format("no Java code names the action {}", signature_of(terms_, action)),
             "executeAction has no case for it",
             {},
             Mishap::UnknownAction});
      }
    }
  }

  Outcome outcome_of(const java::Ending& ending, Term before, const Context& context) const {
    Outcome outcome{.draws = jvm::draws_of(ending)};
    for (const java::Warning& warning : ending.warnings) {
      Hazard& hazard = outcome.warnings.emplace_back(
          Hazard{Hazard::Kind::Cutoff, warning.text, "only one value is tried", warning.location});
      if (warning.kind >= 0) {
        hazard = {Hazard::Kind::Warning,
                  warning.text,
                  {},
                  warning.location,
                  static_cast<Mishap>(warning.kind)};
      }
    }
    if (ending.halt.kind != java::Halt::Kind::Returned) {
      Hazard hazard = jvm::hazard_of(ending.halt, "the Java code");
      if (hazard.location.source == nullptr && context.self == known::none) {
        hazard.location = launch_.named_at;
      }
      outcome.hazard = std::make_shared<Hazard>(std::move(hazard));
      return outcome;
    }
    const std::vector<Term> report =
        terms_.copy_arguments(static_cast<Term>(ending.halt.result.as_int()));
    outcome.result = report[0];
    outcome.letters = transformed(terms_.copy_arguments(report[1]), [&](Term letter) {
      return Letter::unpack(terms_, normalise(terms_, letter));
    });
    outcome.performed = report[2] == known::none
                            ? no_term
                            : terms_.tuple({terms_.argument(report[2], 0),
                                            terms_.core(terms_.argument(report[2], 1))});
    std::vector<Term> sets = terms_.copy_arguments(report[3]);
    for (std::size_t agent = 0; agent < sets.size(); ++agent) {
      const Term old =
          before == no_term ? empty_set : terms_.argument(terms_.argument(before, Percepts), agent);
      if (sets[agent] == known::none) {
        sets[agent] = old;
        continue;
      }
      sets[agent] = make_set(terms_, transformed(terms_.elements(sets[agent]), [&](Term each) {
                               return normalise(terms_, each);
                             }));
      if (sets[agent] != empty_set) {
        outcome.refreshed.push_back(context.agents[agent]);
      }
    }
    outcome.world =
        terms_.tuple({terms_.number(ending.heap), terms_.tuple(sets), report[4], report[5]});
    worlds_.intern(std::span(&outcome.world, 1));
    if (context.narrate) {
      StepStory story = jvm::story_of(ending.events, before == no_term || context.world != nullptr);
      outcome.story = std::move(story.deeds);
      outcome.output = std::move(story.output);
    }
    return outcome;
  }

  Terms& terms_;
  const Launch launch_;
  const jvm::Calls calls_;
  /// A property reads fields, so a step must end at each write. All are parsed before a run starts.
  mutable std::atomic<bool> is_read_ = false;
  mutable Interner worlds_;
  mutable Interner keys_;  ///< Of calls: the world, the entry and its arguments.
  LazyTable<std::vector<Outcome>> outcomes_;
};

}  // namespace

std::string entry_source(const std::vector<std::string>& makers) {
  std::string cases;
  for (std::size_t i = 0; i < makers.size(); ++i) {
    cases += fmt::format("    if (a == {}) {{ return {}; }}\n", i, makers[i]);
  }
  return jvm::entry_source(
      {{"start", "int a, int b", "return doxa.jason.Platform.start(a, b != 0, c -> make(c));"},
       {"call", "int a, int b", "return doxa.jason.Platform.call(a, b);"},
       {"rehearse", "int a, int b", "return doxa.jason.Platform.rehearse(a, b);"},
       {"turn", "", "return doxa.jason.Platform.turn();"},
       {"input", "", "return doxa.jason.Platform.input();"},
       {"pass", "int a", "return doxa.jason.Platform.pass(a);"}},
      "doxa.jason.Subject",
      fmt::format("  static java.lang.Object make(int a) {{\n{}    return null;\n  }}\n", cases));
}

std::shared_ptr<const Environment> make_java_world(std::unique_ptr<const java::Program> program,
                                                   Launch launch, Terms& terms) {
  return std::make_shared<JavaWorld>(std::move(program), std::move(launch), terms);
}

}  // namespace doxa::bdi::jason
