// Agents a and b, in Gwendolen, EASS, AgentSpeak or GOAL, around one environment. They believe p, q
// and n(N), perceive lit and noise, and can do flip, poke and count(N).

#include <fmt/core.h>

#include "soak/drafts.hpp"

namespace doxa::soak {
namespace {

Forms world_forms(char symbol) {
  switch (symbol) {
    case 'a':
      return {{"a", "b"}};
    case 'b':
      return {{"p", "q"}};
    case 'p':
      return {{"p", "q", "lit", "lit", "noise"}};
    case 'n':
      return {{"0", "1"}};
    case 'w':
      return {{"1", "2", "3"}};
    case 'x':
      return {{"flip", "flip", "poke", "count(@n)"}};
    case 'e':
      return {{"+lit", "-lit", "+lit", "-lit", "+wet", "-wet", "skip", "fail"}};
    case 'E':
      return {{"@e", "choose { @e | @e }", "choose { @w: @e | @w: @e }",
               "choose { @w: +wet | @w: @e }", "choose { @w: +lit | @w: -lit }",
               "if lit { @e } else { @e }", "choose { @w: @e | @w: choose { @w: @e | @w: @e } }"}};
    case 'W':
      return {{"", "", "", "input noise to @a;", "initially choose { +lit | skip };",
               "initially choose { @w: +wet | @w: skip };", "facts lit;",
               "turn when idle if ~wet do +wet, choose { @w: +lit | @w: -lit };",
               "message _ -> _ : _ _ do choose { @w: deliver | @w: skip };"}};
    default:
      return {{"B(@a, @p)", "B(@a, @b)", "B(@a, n(1))", "G(@a, g)", "I(@a, g)", "D(@a, flip)",
               "ItD(@a, flip)", "Fact(lit)", "Fact(wet)", "P(lit)"}};
  }
}

Forms gwendolen_forms(char symbol) {
  switch (symbol) {
    case 'C':
      return {{"True", "True", "B @p", "~B @p", "B n(@n)", "B r", "G g [achieve]"}};
    case 'D':
      return {{"+@b", "+@b", "-@b", "@x", "@x", "@x", ".send(@a, :tell, @b)", "*@p", "*~@p",
               "+!h [perform]", "+n(@n)", "-n(_)", "+.lock, @x, -.lock", "-!g [achieve]", "@R"}};
    case 'R':
      return {{"+g", "+X", "+!g [achieve]", "+!g [perform]", "sum(p, 1, Y)"}};
    case 'S':
      return {{"@D", "@D, @D", "@D, @D, @D"}};
    case 'K':
      return {{"g [achieve]", "g [perform]", "g [perform]\nh [perform]"}};
    case 'P':
      return {{"", "+@p : {@C} <- @S;", "-@p : {@C} <- @D;", "-!g [achieve] : {True} <- @D;"}};
    case 'F':
      return {
          {":name: agent\n:Initial Beliefs:\nn(0)\n:Reasoning Rules:\nr :- p, ~q;\n"
           ":Initial Goals:\n@K\n:Plans:\n+!g [achieve] : {@C} <- @S;\n"
           "+!g [achieve] : {True} <- @D, +g;\n+!g [perform] : {True} <- @S;\n"
           "+!h [perform] : {@C} <- @x;\n+!h [perform] : {True} <- +@b;\n"
           "+.received(:tell, M) : {True} <- +M;\n@P\n@P\n"}};
    default:
      return world_forms(symbol);
  }
}

Forms agentspeak_forms(char symbol) {
  switch (symbol) {
    case 'C':
      return {{"true", "true", "@p", "not @p", "n(@n)", "r", "@p | @p"}};
    case 'D':
      return {{"+@b", "-@b", "@x", "@x", "@x", ".send(@a, tell, @b)", "-+n(@n)", "!h", "?@p", "@R",
               "if (@C) { @D } else { @D }"},
              10};
    case 'R':
      return {{"!!h", ".wait(10)", ".fail", ".drop_desire(g)", ".send(@a, achieve, h)",
               ".random([0, 1], V); -+n(V)", "(@x |&| +@b)", ".succeed_goal(g)", "+U"}};
    case 'S':
      return {{"@D", "@D; @D", "@D; @D; @D"}};
    case 'T':
      return {{"", "", "; !g", "; !!g"}};
    case 'P':
      return {{"", "+@p : @C <- @D.", "-@p : @C <- @D.", "-!g <- @D."}};
    case 'F':
      return {
          {"n(0).\nr :- p & not q.\n!g.\n+!g : @C <- @S@T.\n+!g <- @S.\n"
           "+!h : @C <- @x.\n+!h <- +@b.\n@P\n@P\n"}};
    default:
      return world_forms(symbol);
  }
}

Forms goal_forms(char symbol) {
  switch (symbol) {
    case 'C':
      return {{"true", "bel(@b)", "bel(not(@b))", "bel(lit)", "bel(not(lit))", "a-goal(g)",
               "bel(n(@n))", "goal(g), not(bel(r))"}};
    case 'D':
      return {{"insert(@b)", "insert(@b)", "delete(@b)", "@x", "@x", "@x", "insert(g)", "@R"}};
    case 'R':
      return {{"@a.sendonce(:@b)", "allother.sendonce(:@b)", "adopt(@b)", "drop(g)", "helper",
               "insert(not(n(_)), n(@n))", "insert(n(U))"}};
    case 'S':
      return {{"if @C then @D.", "if @C then @D + @D."}};
    case 'o':
      return {{"linear", "linear", "random", "linearall", "randomall"}};
    case 'X':
      return {{"always", "nogoals", "nogoals", "noaction", "never"}};
    case 'F':
      return {
          {"init module {\n  knowledge { r :- p, not(q). }\n  beliefs { n(0). }\n  goals { g. }\n"
           "  actionspec {\n    flip { pre { true } post { true } }\n"
           "    poke { pre { not(@b) } post { @b } }\n"
           "    count(N) { pre { n(M) } post { not(n(M)), n(N) } }\n  }\n}\n"
           "event module { program {\n  if bel(percept(lit), not(lit)) then insert(lit).\n"
           "  if bel(lit, not(percept(lit))) then delete(lit).\n"
           "  forall bel(received(F, p), not(told)) do insert(p, told).\n} }\n"
           "module helper { program { if @C then @x. } }\n"
           "main module [exit=@X] { program [order=@o] {\n  @S\n  @S\n  @S\n} }\n"}};
    default:
      return world_forms(symbol);
  }
}

struct AgentLanguage {
  const char* extension;
  Forms (*forms)(char);
};

constexpr AgentLanguage agent_languages[] = {{"gwen", gwendolen_forms},
                                             {"asl", agentspeak_forms},
                                             {"gl", goal_forms},
                                             {"eass", gwendolen_forms}};

Draft draft_society(const std::vector<AgentLanguage>& languages, Random& random) {
  Draft draft{.atoms = random_texts(14, "@A", world_forms, random), .measures = 4};
  std::vector<SourceFile>& files = draft.sample.files;
  files = {{"system.ail", "env = world.env\n"},
           {"world.env", random_text("percept lit;\naction flip do @E;\naction poke do @E;\n"
                                     "action count(_) do skip;\n@W\n",
                                     world_forms, random)}};
  for (std::size_t i = 0; i < languages.size(); ++i) {
    const char name = static_cast<char>('a' + i);
    files.push_back({fmt::format("{}.{}", name, languages[i].extension),
                     random_text("@F", languages[i].forms, random)});
    files.front().text += fmt::format("mas.agent.{0}.file = {1}\nmas.agent.{0}.name = {2}\n", i + 1,
                                      files.back().name, name);
  }
  const char* const schedulers[] = {"on-change", "round-robin", "free"};
  draft.sample.flags = {{"--scheduler", schedulers[random.below(3)]}, {"--max-stack", "4"}};
  if (random.one_in(4)) {
    draft.sample.flags["--fair"] = "";
  }
  return draft;
}

}  // namespace

Draft draft_gwendolen(Random& random) {
  return draft_society({agent_languages[0], agent_languages[0]}, random);
}

Draft draft_eass(Random& random) {
  return draft_society({agent_languages[3], agent_languages[3]}, random);
}

Draft draft_agentspeak(Random& random) {
  return draft_society({agent_languages[1], agent_languages[1]}, random);
}

Draft draft_goal(Random& random) {
  return draft_society({agent_languages[2], agent_languages[2]}, random);
}

Draft draft_mixed_agents(Random& random) {
  const std::size_t first = random.below(3);
  const std::size_t second = (first + 1 + random.below(2)) % 3;
  return draft_society({agent_languages[first], agent_languages[second]}, random);
}

}  // namespace doxa::soak
