#include <fmt/core.h>

#include "lang/can/naive_agent.hpp"
#include "soak/drafts.hpp"

namespace doxa::soak {
namespace {

Forms can_forms(char symbol) {
  switch (symbol) {
    case 'b':
      return {{"b0", "b1", "b2"}};
    case 's':
      return {{"", "", "@b", "@b", "b0, b2"}};
    case 'w':
      return {{"1", "2", "3", "0.5", "1/3"}};
    case 'k':
      return {{"", "[cost 1]", "[cost 2]", "[cost 3]", "[cost 1/2]"}};
    case 'C':
      return {{"true", "true", "@b", "!@b", "@b | !@b"}};
    case 'S':
      return {{"false", "@b & @b", "b0 & b1 & b2"}};
    case 'E':
      return {{"<{@s}, {@s}>", "<{@b}, {@b}>"}};
    case 'O':
      return {{"@E", "@E", "@E, @E", "@w @E, @w @E", "@w @E, @w @E", "@w @E, @w @E, @w @E"}};
    default:
      return {{"", "", "// Environment updates\nu0 : @C <- @O\n",
               "// Environment updates\nu0 : @b <- @w <{@b}, {}, {e3}>, @w @E\n"}};
  }
}

Draft draft_of(const naive::Program& program, const std::string& text, Random& random) {
  Draft draft{{.files = {{"agent.can", text}}, .own_properties = true},
              {"b0", "b1", "b2", "b0", "b1", "b2", "@no_failure", "@failure", "@empty_intention",
               "@finished", "@all_done"}};
  for (const auto& [flag, is_given] : {std::pair("--blocking-parallel", program.blocking_parallel),
                                       std::pair("--blocking-failure", program.blocking_failure),
                                       std::pair("--fair", random.one_in(5))}) {
    if (is_given) {
      draft.sample.flags[flag] = "";
    }
  }
  if (random.one_in(8)) {
    draft.sample.flags["--max-depth"] = std::to_string(2 + random.below(6));
  }
  return draft;
}

}  // namespace

Draft draft_can(Random& random) {
  const naive::Program program = naive::RandomPrograms(random.next()).next();
  return draft_of(program, program.text(), random);
}

Draft draft_uncertain_can(Random& random) {
  // An agent that tries again and again has loops, with and without a price.
  if (random.one_in(2)) {
    const std::string text = random_text(
        "// Belief bases\n1. @s\n// Events\ne0\n// Plans\ne0 : true <- goal(@S, e3, false).\n"
        "e3 : true <- a0.\ne3 : @C <- a1.\ne3 : @C <- a2.\n// Actions\n"
        "mention : b0 & b1 & b2 <- <{}, {}>\na0 : true @k <- @O\na1 : @C @k <- @O\n"
        "a2 : @C @k <- @O\n@U",
        can_forms, random);
    Draft draft = draft_of({}, text, random);
    draft.measures = 10;
    return draft;
  }
  naive::Program program = naive::RandomPrograms(random.next()).next();
  program.external.resize(std::min<std::size_t>(program.external.size(), 2));
  std::string pattern;
  for (std::size_t action = 0; action < program.actions.size(); ++action) {
    pattern += fmt::format("a{} : @C @k <- @O\n", action);
  }
  program.actions.clear();
  Draft draft =
      draft_of(program, program.text() + random_text(pattern + "@U", can_forms, random), random);
  if (random.one_in(3)) {
    draft.sample.flags["--plan-choice"] = "weighted";
  }
  draft.measures = 4;
  return draft;
}

}  // namespace doxa::soak
