// The reasoning cycle. An agent comes to believe what it is told, and drops the goals that it
// believes. With no plan, it takes one from any goal rule that applies. Otherwise it does the
// plan's first step or, if that is stuck, lets any repair rule replace it.

#include "interpreter.hpp"

#include <algorithm>

#include "program.hpp"

namespace triple {
namespace {

using namespace doxa::bdi;

/// The state as the interpreter works on it. doxa keeps it as one term.
struct Mind {
  Term beliefs = empty_set;
  Term goals = empty_set;
  Term aim = known::none;  ///< The goal that the plan is for.
  Term plan = known::nil;

  Term pack(Terms& terms) const { return terms.tuple({beliefs, goals, aim, plan}); }
  static Mind unpack(const Terms& terms, Term local) {
    const std::span<const Term> parts = terms.arguments(local);
    return {parts[0], parts[1], parts[2], parts[3]};
  }

  bool believes(const Terms& terms, const Literals& literals) const {
    return std::ranges::all_of(literals, [&](const Literal& literal) {
      return set_contains(terms, beliefs, literal.atom) == literal.positive;
    });
  }

  void revise(Terms& terms, const Literals& literals) {
    for (const auto& [atom, positive] : literals) {
      beliefs = positive ? set_with(terms, beliefs, atom) : set_without(terms, beliefs, atom);
      goals = positive ? set_without(terms, goals, atom) : goals;
    }
    if (plan == known::nil || !set_contains(terms, goals, aim)) {
      aim = known::none;
      plan = known::nil;
    }
  }
};

class Interpreter : public Agent {
 public:
  explicit Interpreter(Program program) : program_(std::move(program)) {}

  Term initial(const Context& context) const override {
    Mind mind{.goals = make_set(context.terms, program_.goals)};
    for (const Term belief : program_.beliefs) {
      mind.revise(context.terms, {{belief}});
    }
    return mind.pack(context.terms);
  }

  std::vector<Move> step(Term local, const Input& input, const Context& context) const override {
    Mind mind = Mind::unpack(context.terms, local);
    for (const Letter& letter : input.mail) {
      mind.revise(context.terms, {{letter.content}});
    }
    std::vector<Move> moves = mind.plan == known::nil
                                  ? apply_rules(program_.goal_rules, mind, context)
                                  : execute(mind, context);
    if (moves.empty()) {
      moves.push_back({.local = mind.pack(context.terms), .sleeps = true});
    }
    return moves;
  }

  bool satisfies(Term local, Modality modality, Term pattern,
                 const Context& context) const override {
    const std::vector<Term> candidates = parts(local, context.terms)[static_cast<int>(modality)];
    return std::ranges::any_of(candidates, [&](Term candidate) {
      Bindings bindings(context.terms);
      return bindings.unify(bindings.fresh(pattern), bindings.fresh(candidate));
    });
  }

  std::vector<doxa::Fact> describe(Term local, const Context& context) const override {
    static constexpr const char* groups[] = {"belief", "goal", "pursuing", "to do"};
    std::vector<doxa::Fact> facts;
    const char* const* group = groups;
    for (const std::vector<Term>& part : parts(local, context.terms)) {
      for (const Term term : part) {
        facts.push_back({.group = *group, .name = text_of(context.terms, term)});
      }
      ++group;
    }
    return facts;
  }

  bool is_state(Term local, const Context& context) const override {
    return context.terms.is(local, known::tuple, 4);
  }

 private:
  /// What the agent believes, wants, intends and intends to do, in the order of Modality.
  static std::vector<std::vector<Term>> parts(Term local, const Terms& terms) {
    const Mind mind = Mind::unpack(terms, local);
    const std::span<const Term> beliefs = terms.arguments(mind.beliefs);
    const std::span<const Term> goals = terms.arguments(mind.goals);
    return {{beliefs.begin(), beliefs.end()},
            {goals.begin(), goals.end()},
            std::vector<Term>(mind.aim == known::none ? 0 : 1, mind.aim),
            terms.elements(mind.plan)};
  }

  static Move move_to(Mind mind, const Literals& effects, const Context& context) {
    mind.revise(context.terms, effects);
    return {.local = mind.pack(context.terms)};
  }

  /// One move for each rule that applies: to a goal if there is no plan, else to its first step.
  static std::vector<Move> apply_rules(const std::vector<Rule>& rules, const Mind& mind,
                                       const Context& context) {
    Terms& terms = context.terms;
    const bool repairs = mind.plan != known::nil;
    std::vector<Move> moves;
    for (const Rule& rule : rules) {
      const bool fits = repairs ? terms.argument(mind.plan, 0) == rule.head
                                : set_contains(terms, mind.goals, rule.head);
      if (fits && mind.believes(terms, rule.guard)) {
        Mind next = mind;
        next.aim = repairs ? mind.aim : rule.head;
        next.plan = terms.list(rule.plan, repairs ? terms.argument(mind.plan, 1) : known::nil);
        moves.push_back(move_to(next, {}, context));
        const std::string deed = repairs ? "repairs its plan at " : "plans for ";
        moves.back().story = {
            {.text = deed + text_of(terms, rule.head), .location = rule.location}};
      }
    }
    return moves;
  }

  std::vector<Move> execute(const Mind& mind, const Context& context) const {
    Terms& terms = context.terms;
    const Term first = terms.argument(mind.plan, 0);
    Mind next = mind;
    next.plan = terms.argument(mind.plan, 1);

    const auto capability = std::ranges::find(program_.capabilities, first, &Capability::name);
    const bool is_capability = capability != program_.capabilities.end();
    if (is_capability && !mind.believes(terms, capability->precondition)) {
      return apply_rules(program_.repair_rules, mind, context);
    }
    Move move = move_to(next, is_capability ? capability->effects : Literals(), context);
    if (is_capability) {
      move.recorded = first;
      move.story = {{.text = "does " + text_of(terms, first)}};
    } else if (terms.is(first, terms.atom("send"), 2)) {
      move.letters = {
          {context.self, terms.argument(first, 0), terms.atom("tell"), terms.argument(first, 1)}};
    } else {
      move.action = first;
    }
    return {move};
  }

  Program program_;
};

void load(const doxa::Source& source, const doxa::LoadRequest& request, Setup& setup) {
  Program program = read_program(source, *setup.terms, request.diagnostics);
  // The .ail file gives the agent its name.
  setup.members.push_back(
      {"agent", std::make_shared<Interpreter>(std::move(program)), source.at(0)});
}

}  // namespace

AgentLanguage language() {
  return {.name = "3apl", .extensions = {".3apl"}, .load = load};
}

}  // namespace triple
