#include "lang/labs/random_specification.hpp"
#include "soak/drafts.hpp"

namespace doxa::soak {
namespace {

/// A swarm has no stigmergy and seldom looks at `id`, so its agents are interchangeable.
Forms swarm_forms(char symbol) {
  switch (symbol) {
    case 'a':
      return {{"A: 2", "A: 2", "A: 3", "A: 2, B: 1", "A: 2, B: 2"}};
    case 'n':
      return {{"0", "1", "2"}};
    case 'i':
      return {{"0", "0", "0", "0", "1", "0..2", "1 - id % 2", "id % 2"}};
    case 'c':
      return {{"=", "=", "!=", "<", ">="}};
    case 'C':
      return {{"x @c @n", "y = 0", "e @c @n", "e @c x"}};
    case 'L':
      return {{"x <- @n", "x <- (x + 1) % 3", "y <- 1 - y", "Skip", "y <- x % 2", "x <- y + 1"}};
    case 'G':
      return {{"e <-- @n", "e <-- (e + 1) % 3", "e <-- x", "x <- e", "cell[x % 2] <-- y", "@g"}};
    case 'g':
      return {{"{ t := count A a, (x of a) = @n; e <-- t % 3 }", "cell[x] <-- 1", "y <- 1 / x",
               "e <-- [0..2]", "{ k[] := pick 1 A; x <- x of k[0] }", "x <- [0..2]"}};
    case 'P':
      return {
          {"@L", "@L", "@L", "@G", "@G", "(@C -> @P)", "(@C => @P)", "(@P ++ @P)", "(@L || @L)"},
          5};
    case 'b':
      return {{"@L; @G", "y <- 1; y <- 0; Behavior"}};
    case 'B':
      return {{"@P; @G; Behavior", "@L; @P; @G; Behavior", "@L; @G; @L", "@L; (@P; Behavior ++ @G)",
               "@G; @L; @L; Behavior"}};
    default:
      return {{"e @c @n", "e @c @n", "cell[0] = 1", "forall A a, x of a @c @n", "e = 0",
               "exists A a, y of a = 1", "x of 0 @c @n", "cell[e] = 0"}};
  }
}

Forms labs_atom_forms(char symbol) {
  if (symbol != 'A') {
    return swarm_forms(symbol);
  }
  return {{"e @c @n", "x of 0 @c @n", "v of 0 @c @n", "cell[0] @c @n", "cell[e] = 0", "u @c @n",
           "forall A a, p of a @c q of a", "exists A a, v of a @c @n", "exists A a, x of a @c e"}};
}

void add_labs_flags(Sample& sample, Random& random) {
  for (const char* flag : {"--fair", "--sync"}) {
    if (random.one_in(6)) {
      sample.flags[flag] = "";
    }
  }
  if (random.one_in(8)) {
    sample.flags["--steps"] = std::to_string(1 + random.below(5));
  }
}

}  // namespace

Draft draft_labs(Random& random) {
  const bool faults = random.one_in(2);
  const std::string text = labs::RandomSpecification(random, faults).text();
  Draft draft{{.files = {{"system.labs", text}}, .own_properties = random.one_in(3)},
              random_texts(10, "(@A)", labs_atom_forms, random)};
  add_labs_flags(draft.sample, random);
  return draft;
}

Draft draft_swarm(Random& random) {
  std::string text = random_text(
      "system {\n  environment = e: 0; cell[2]: 0\n  spawn = @a\n}\n"
      "agent A {\n  interface = x: @i; y: 0\n  Behavior = @B\n}\n",
      swarm_forms, random);
  if (text.find("B:") != std::string::npos) {
    text += random_text("agent B {\n  interface = x: 0; y: 0\n  Behavior = @b\n}\n", swarm_forms,
                        random);
  }
  text += random_text("check {\n  P1 = always @A\n  P2 = eventually @A\n  P3 = fairly @A\n}\n",
                      swarm_forms, random);
  Draft draft{{.files = {{"swarm.labs", text}}, .own_properties = random.one_in(3)},
              random_texts(6, "(@A)", swarm_forms, random)};
  add_labs_flags(draft.sample, random);
  draft.is_reducible = true;
  return draft;
}

}  // namespace doxa::soak
