// Fleets that are hard for the reductions. The agents believe p, q, n(N), got(Name) and junk, which
// nothing reads. They perceive lit, mine and owner(Name), and can flip, grab, release, mark, poke.
//
// Each fleet has only a few of the rare constructs, so that one that forbids a reduction does not
// hide the others (swarm testing: Groce et al., 2012).

#include "soak/fleets/fleet_drafts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "support/random_text.hpp"

namespace doxa::soak {
namespace {

using Texts = std::vector<std::string>;

/// The forms of one symbol. A fleet has all common ones, and `rare_count` of the others.
struct Production {
  char symbol;
  Texts common;
  Texts rare = {};
  std::size_t rare_count = 0;
};
using Productions = std::vector<Production>;

// Besides these, `t` is a receiver that spares symmetry if it can, `a` is any agent, and `f` the
// first.
const Productions world = {
    {'b', {"p", "q"}},
    {'p', {"p", "q", "p", "lit"}, {"mine", "n(1)", "got(_)", "lit", "owner(_)", "noise"}, 2},
    {'n', {"0", "1"}},
    {'x', {}, {"flip", "flip", "grab", "grab", "release", "mark", "mark"}, 3},
    {'e',
     {"+lit", "-lit"},
     {"+wet", "-wet", "skip", "fail", "+at(A)", "-at(A)", "-at(_)", "refresh", "refresh A",
      "send A -> @f : tell q", "send A -> A : tell p", "+at(@a)"},
     2},
    {'E',
     {"@e", "if lit { -lit } else { +lit }"},
     {"choose { @e | @e }", "choose { 1: @e | 2: @e }", "if at(_) { @e } else { @e }",
      "forall at(X) { -at(X), +seen(X) }", "forall at(X) { send A -> X : tell q }",
      "pick X where agent(X), -holder(_), +holder(X)", "if at(X) { +seen(X) }",
      "if at(X), X < A { @e }", "if count { at(_) } >= 2 { @e }", "if ~at(A) { @e }",
      "if findall { X : at(X) } = [Y | _] { +seen(Y) }", "if at(X), X != A { @e }"},
     3},
    {'V',
     {"percept lit;"},
     {"percept lit to A if at(A);", "percept lit to @a;", "percept lit to A if lit, ~at(A);",
      "percept lit to A if at(X), X != A;"},
     1},
    {'O',
     {"", "percept owner(X) if holder(X);"},
     {"percept owner(X) if at(X);", "percept owner(X) to @f if at(X);",
      "percept owner(X) to A if asked(A, X);"},
     2},
    {'G',
     {"action grab by A if ~holder(_) do +holder(A);\naction grab do skip;",
      "action grab by A if ~holder(_) do +holder(A);",
      "action grab by A do -holder(_), +holder(A);"}},
    {'W',
     {"", "", "", "", ""},
     {"input noise to @a;", "input noise;", "initially choose { +lit | skip };", "facts lit;",
      "facts at(@a);", "initially pick X where agent(X), +at(X);",
      "turn when idle if ~wet do +wet, +lit;", "turn if lit do -lit;",
      "turn if at(X) do -at(X), +seen(X);", "turn if holder(X) do -holder(X);",
      "message _ -> _ : _ _ do choose { deliver | skip };",
      "message A -> _ : _ _ if ~at(A) do +at(A), deliver;",
      "message _ -> _ : tell q if lit do skip;",
      "message A -> B : tell p do +asked(B, A), deliver;", "done if holder(_);"},
     3},
    {'F',
     {"@V\npercept mine to A if holder(A);\n@O\naction flip by A do @E;\n@G\n"
      "action release by A do -holder(A);\naction mark by A do +at(A);\n"
      "action poke(X) by A do +asked(X, A);\n@W\n"}}};

// A `%` marks a plan as atomic. The deeds `U` use a name in A, which `N` or a trigger has bound.
const Productions agentspeak = {
    {'C', {"true", "true", "@p", "not @p"}, {"r", "@p | @p", "not .intend(h)", "n(@n)"}, 1},
    {'m',
     {"tell, @b", "tell, @b", "achieve, h"},
     {"untell, @b", "askOne, @b", "askOne, n(_)", "signal, q", "unachieve, g", "achieve, serve",
      "achieve, serve", "tell, junk", "askAll, got(_)", "tell, ping", "tell, ping", "tell, n(1)"},
     3},
    {'s', {".send(@t, @m)", ".send(@t, @m)", ".send(@t, @m)", ".broadcast(@m)"}},
    {'D', {"+@b", "+@b", "-@b", "@s", "@s", "@s", "@x", "@x", "@R", "@R", "@R"}},
    {'R',
     {},
     {"!h",
      "!!h",
      "?@p",
      "-+n(@n)",
      "+junk",
      "-+junk(@n)",
      ".print(x)",
      ".fail",
      "if (@p) { +q } else { @s }",
      "if (not @p) { @x }",
      ".wait(10)",
      ".wait(20); +@b",
      ".wait({+@b})",
      ".wait(@p)",
      ".wait(@p, 15, _)",
      ".at(\"now +10 ms\", {+!h})",
      ".send(@t, askOne, @b, Ans); if (Ans \\== false) { +won }",
      ".send(@t, askOne, n(_), n(V)); -+n(V)",
      ".send(@t, askOne, got(_), got(Z)); +got(Z)",
      ".send(@t, askOne, @b, Ans, 10); if (Ans == timeout) { +won }",
      ".my_name(Me); .send(@t, tell, got(Me))",
      ".my_name(Me); .broadcast(tell, got(Me))",
      ".my_name(Me); .send(@t, achieve, meet(Me))",
      ".send(@a, @m)",
      ".df_register(job)",
      ".df_subscribe(job)",
      ".drop_desire(g)",
      ".succeed_goal(g)",
      ".abolish(@b)",
      "(@x |&| +@b)",
      ".random([0, 1], W); -+n(W)",
      "if (.count(p[source(_)], K) & K > 1) { +won }",
      "for (got(Y)) { .send(Y, @m) }",
      "for (p[source(Y)]) { -+got(Y) }",
      "@Y"},
     4},
    {'Y',
     {},
     {".kill_agent(@a)", ".my_name(I); .kill_agent(I)", ".create_agent(kid, \"kid.asl\")",
      ".stopMAS", "+U", "!!idle", "!idle"},
     2},
    {'N',
     {},
     {".my_name(A)", ".my_name(A)", "?got(A)", "?@b[source(A)]", "?owner(A)", "A = @a",
      ".all_names(L); .nth(0, L, A)", ".all_names(L); .max(L, A)",
      ".all_names(L); .sort(L, [_, A | _])", ".all_names(L); .random(L, A)",
      ".findall(X, got(X), L); .min(L, A)", ".findall(X, p[source(X)], [A | _])",
      ".setof(X, got(X), [A | _])", ".df_search(job, [A | _])", ".concat(w, 1, A)",
      ".term2string(A, \"w2\")"},
     2},
    {'U', {".send(A, @m)", ".send(A, @m)", "+got(A)", "@u", "@u"}},
    {'u',
     {},
     {"-+got(A)",
      "-got(A)",
      "+junk(A)",
      "poke(A)",
      ".print(A)",
      ".send(@t, tell, got(A))",
      ".broadcast(tell, got(A))",
      ".send(A, askOne, @b, Rep); if (Rep \\== false) { +won }",
      "if (not got(_)) { +got(A); .send(A, tell, won) }",
      "if (got(B) & B \\== A) { .send(B, tell, got(A)) } else { +got(A) }",
      "if (.my_name(A)) { +won }",
      "if (owner(A)) { +won }",
      "if (A == @a) { +won }",
      "if (.my_name(B) & A < B) { +won }",
      "if (got(B) & B < A) { +won } else { +got(A) }",
      "if (.my_name(B) & .min([A, B], B)) { +won }",
      "if (.my_name(B) & .sort([f(A), f(B)], [f(B) | _])) { +won }",
      ".concat(A, \"\", T); if (T == \"w1\") { +won }",
      ".term2string(A, T); if (.substring(\"2\", T)) { +won }",
      ".term2string(A, T); if (.length(T) > 2) { +won }",
      "A =.. [_, F | _]; .concat(F, x, T); +got(T)",
      "if (.substring(1, A)) { +won }",
      ".kill_agent(A)"},
     3},
    {'S', {"@D", "@D", "@D; @D", "@D; @D", "@D; @D; @D", "@N; @U"}},
    {'T', {"", "", "", ""}, {"; !g", "; !!g", "; !idle", "; .wait(10); !g", "; !h", "; +won"}, 2},
    {'Q', {"", ""}, {"; !g", ""}, 1},
    {'l', {"", "", "", ""}, {"%", ""}, 1},
    {'P',
     {"@l+@b[source(A)] : A \\== self <- @U.", "@l+@b[source(A)] : A \\== self & @C <- @U; @D.",
      "@l+@p : @C <- @D.", "+@b : not @b <- +won.", ""},
     {"-@p <- @D.", "-!g <- @D.", "-!g <- +won.", "-!h <- @D.", "+got(A) <- @U.",
      "+got(A) : not won <- +won; @U.", "+owner(A) <- @U.", "+mine <- +won; release.",
      "+provider(A, job) <- @U.", "!h.", "+@b[source(A)] : @b[source(B)] & A \\== B <- +won.",
      "+lit : not @b <- +won."},
     3},
    {'i', {"", "", ""}, {"p.", "got(@a).", "!h.", "!idle.", "got(w1). got(w2)."}, 1},
    {'g', {"!g.", "!g.", "!g.", "!g.", ""}},
    {'F',
     {"n(0).\nr :- p & not q.\n@i\n@g\n@l+!g : @C <- @S@T.\n+!g <- @D.\n@l+!h : @C <- @D@Q.\n"
      "+!h <- +won.\n@P\n@P\n@H"}},
    // A broker `B` knows its clients `A` only from their letters. `K` picks W among two of them.
    {'K',
     {"W = A", "W = B"},
     {".min([A, B], W)", ".max([f(A), f(B)], f(W))", ".sort([A, B], [W | _])",
      "if (A < B) { W = A } else { W = B }", "?hi[source(W)]", ".random([A, B], W)",
      ".findall(X, hi[source(X)], [W | _])", ".setof(X, hi[source(X)], [W | _])",
      ".concat(w, 1, W)", ".nth(1, [A, B], W)", ".reverse([A, B], [W | _])",
      ".union([A], [B], [W | _])", ".difference([A, B], [], [W | _])",
      ".intersection([A, B], [B, A], [W | _])", ".delete(A, [A, B], [W | _])",
      "for (hi[source(X)]) { -+last(X) }; ?last(W)",
      "if (.substring(1, A)) { W = A } else { W = B }"},
     6},
    {'J',
     {".send(W, tell, won)", ".send(W, tell, @b)", ".send(W, tell, got(A))",
      ".send(W, achieve, meet(B))", "poke(W)"}},
    {'j', {"", "", "; .send(A, tell, @b)"}},
    {'B', {"%+hi[source(A)] : got(B) <- @K; @J.\n%+hi[source(A)] <- +got(A)@j.\n"}},
    {'c', {"+@b", "-@b", "@x", "if (@b) { +won }", "if (not @b) { -+n(1) }"}},
    {'A',
     {"n(0).\n!g.\n+!g <- @c; .send(hub, tell, hi); @c.\n+got(A) <- .send(A, tell, @b).\n"
      "+!meet(A) <- .send(A, tell, @b).\n"}},
    {'H',
     {"+!idle <- !idle.\n"
      "@l+!serve[source(A)] : not got(_) <- +got(A); .send(A, tell, won).\n+!serve.\n"
      "+!meet(A) <- @U.\n+ping[source(A)] <- .send(A, tell, pong).\n"
      "+pong[source(A)] <- -pong[source(A)]; .send(A, tell, pong).\n"}}};

const Productions gwendolen = {
    {'C', {"True", "True", "B @p", "~B @p"}, {"B r", "G g [perform]", ".sent(_, :tell, p)"}, 1},
    {'m',
     {":tell, @b", ":tell, @b", ":perform, h"},
     {":tell, ping", ":tell, junk", ":achieve, p"},
     1},
    {'D', {"+@b", "+@b", "-@b", ".send(@t, @m)", ".send(@t, @m)", "@x", "@x", "@R", "@R"}},
    {'R',
     {},
     {"*@p", "*~@p", "+!h [perform]", "+!p [achieve]", "+n(1)", "-n(_)", "+junk", "print(x)",
      "+.lock, @x, +@b, -.lock", ".send(@a, @m)", "-!g [perform]", "-got(A), @U", "*got(A), @U",
      "*owner(A), @U", "+X"},
     3},
    {'U', {".send(A, @m)", "+got(A)", "@u"}},
    {'u',
     {},
     {"poke(A)", ".send(@t, :tell, got(A))", "+junk(A)", "toString(A, T), +got(T)", "print(A)",
      "append(A, x, T), +got(T)", ".send(A, :tell, won)"},
     2},
    {'S', {"@D", "@D, @D", "@D, @D", "@D, @D, @D"}},
    {'T', {""}, {"", "", "", ", +!g [perform]"}, 1},
    {'K',
     {"g [perform]", "g [perform]", "g [perform]", ""},
     {"g [achieve]", "g [perform]\nh [perform]"},
     1},
    {'P',
     {"", "+@p : {@C} <- @D;", "+@b : {~B @b} <- +won;"},
     {"-@p : {@C} <- @D;", "+got(A) : {True} <- @U;", "+owner(A) : {True} <- @U;",
      "+@b : {B got(A)} <- @U;", "+got(A) : {B got(X), X < A} <- +won;",
      "+got(@a) : {True} <- +won;", "+mine : {True} <- +won, release;",
      "-!g [perform] : {True} <- -!g [perform];"},
     3},
    {'M',
     {""},
     {"+.received(:tell, p) : {True} <- +got(From), +p;",
      "+.received(:tell, @b) : {~B got(_)} <- +got(From), .send(From, :tell, won);",
      "+.received(:tell, @b) : {From < To} <- +won;",
      "+.received(:tell, p) : {True} <- .send(From, :tell, got(To));",
      "+.received(:tell, q) : {~.sent(From, :tell, p)} <- .send(From, :tell, p);"},
     2},
    {'F',
     {":name: agent\n:Initial Beliefs:\nn(0)\n:Reasoning Rules:\nr :- p, ~q;\n"
      ":Initial Goals:\n@K\n:Plans:\n+!g [perform] : {@C} <- @S@T;\n+!g [perform] : {True} <- "
      "@D@T;\n"
      "+!g [achieve] : {@C} <- @D;\n+!g [achieve] : {True} <- @D, +g;\n"
      "+!p [achieve] : {True} <- +p;\n"
      "+!h [perform] : {@C} <- @D;\n+!h [perform] : {True} <- +won;\n@M\n"
      "+.received(:tell, ping) : {True} <- .send(From, :tell, pong);\n"
      "+.received(:tell, pong) : {True} <- .send(From, :tell, pong);\n"
      "+.received(:tell, M) : {True} <- +M;\n+.received(:perform, h) : {True} <- +!h [perform];\n"
      "@P\n@P\n"}}};

const Productions goal = {
    {'C',
     {"true", "bel(@b)", "bel(not(@b))", "bel(not(won))"},
     {"bel(percept(lit))", "bel(not(percept(lit)))", "a-goal(won)", "bel(percept(mine))",
      "bel(got(_))"},
     2},
    {'D', {"insert(@b)", "delete(@b)", "insert(won)", "@x", "allother.sendonce(:@b)", "@R"}},
    {'R',
     {},
     {"adopt(@b)", "drop(won)", "helper", "insert(junk)", "all.sendonce(!h)", "print(x)",
      "someother.sendonce(:@b)", "insert(n(U))", "allother.send(:@b) + insert(won)"},
     2},
    {'N',
     {},
     {"bel(me(A))", "bel(agent(A), not(me(A)), not(got(_)))", "bel(got(A))",
      "bel(percept(owner(A)))", "bel(received(A, p), not(got(_)))"},
     2},
    {'U', {"insert(got(A))", "A.sendonce(:@b)", "allother.sendonce(:got(A))", "poke(A)"}},
    {'S', {"if @C then @D.", "if @C then @D + @D.", "if @N then @U + insert(won)."}},
    {'o', {"linear", "linear", "random"}, {"linearall", "randomall"}, 1},
    {'X', {"always", "nogoals", "nogoals", "never"}},
    {'M',
     {"forall bel(received(F, p), not(got(F))) do insert(p, got(F)).",
      "if bel(received(F, @b), not(got(_))) then insert(got(F)).",
      "if bel(percept(lit), not(q)) then insert(q)."}},
    {'F',
     {"init module {\n  beliefs { n(0). }\n  goals { won. }\n  actionspec {\n"
      "    flip { pre { true } post { true } }\n    grab { pre { not(p) } post { p } }\n"
      "    release { pre { true } post { true } }\n    mark { pre { true } post { q } }\n"
      "    poke(X) { pre { true } post { true } }\n  }\n}\n"
      "event module { program {\n  @M\n} }\nmodule helper { program { if @C then @x. } }\n"
      "main module [exit=@X] { program [order=@o] {\n  @S\n  @S\n} }\n"}}};

const Texts atoms = {
    "B($, p)",         "B($, q)",          "B($, won)",        "B($, n(1))",   "B($, r)",
    "B($, got(_))",    "B($, got(^))",     "B($, got($))",     "B($, lit)",    "B($, mine)",
    "B($, junk)",      "B($, pong)",       "B($, owner(^))",   "G($, g)",      "G($, h)",
    "G($, won)",       "I($, g)",          "I($, h)",          "D($, flip)",   "D($, grab)",
    "D($, mark)",      "D($, send(p, _))", "D($, send(_, ^))", "ItD($, mark)", "P(lit)",
    "P(owner($))",     "Fact(lit)",        "Fact(wet)",        "Fact(at($))",  "Fact(holder($))",
    "Fact(holder(_))", "Fact(seen($))",    "Fact(asked($, ^))"};

struct AgentLanguage {
  const char* extension;
  const Productions* productions;
};

const AgentLanguage languages[] = {
    {"asl", &agentspeak}, {"gwen", &gwendolen}, {"gl", &goal}, {"eass", &gwendolen}};

/// The agents that run one program.
struct Role {
  std::string name;
  std::size_t count = 1;
  const AgentLanguage* language = nullptr;
  const char* start = "@F";

  std::string file() const { return name + '.' + language->extension; }
  std::string member(std::size_t i) const {
    return count == 1 ? name : name + std::to_string(i + 1);
  }
};

class FleetWriter {
 public:
  explicit FleetWriter(Random& random) : random_(random) {}

  FleetDraft write() {
    cast();
    draft_.sample.files = {is_project() ? project_file() : ail_file()};
    const Choices in_world = choose_from(world);
    std::map<const AgentLanguage*, Choices> in_language;
    for (const Role& role : roles_) {
      Choices& own = in_language[role.language];
      if (own.empty()) {
        own = choose_from(*role.language->productions);
        own.insert(in_world.begin(), in_world.end());
      }
      add_file(role.file(), with_labels(text_of(role.start, own, role)));
    }
    add_file("world.env", text_of("@F", in_world, roles_.back()));
    drop_unused_plans();
    if (is_written(".create_agent")) {
      add_file("kid.asl", "!g.\n+!g <- .broadcast(tell, q).\n");
    }
    add_flags();
    draft_.atoms = atoms;
    if (is_project()) {
      draft_.atoms.emplace_back("B($, p[source(^)])");
    }
    return std::move(draft_);
  }

 private:
  using Choices = std::map<char, Texts>;

  void cast() {
    static const std::vector<Role> casts[] = {{{"hub"}, {"w", 2}},
                                              {{"hub"}, {"w", 2}},
                                              {{"hub"}, {"w", 2}},
                                              {{"hub"}, {"w", 3}},
                                              {{"w", 2}},
                                              {{"w", 3}},
                                              {{"hub"}, {"w1"}},
                                              {{"hub"}, {"w1"}, {"w2"}},
                                              {{"hub"}, {"aux"}, {"w", 2}},
                                              {{"v", 2}, {"w", 2}}};
    roles_ = casts[random_.below(std::size(casts))];
    const std::size_t mix = random_.below(12);
    for (Role& role : roles_) {
      constexpr std::size_t unmixed[] = {0, 0, 0, 0, 0, 0, 0, 1, 3, 2};
      role.language = &languages[mix < std::size(unmixed) ? unmixed[mix] : random_.below(3)];
      for (std::size_t i = 0; i < role.count; ++i) {
        draft_.agents.push_back(role.member(i));
      }
    }
    draft_.copies.assign(draft_.agents.end() - roles_.back().count, draft_.agents.end());
    if (is_project() && roles_.size() == 2 && roles_[0].count == 1 && random_.one_in(4)) {
      roles_[0].start = "@B";
      roles_[1].start = "@A";
    }
  }

  bool is_project() const {
    return std::ranges::all_of(roles_, [](const Role& role) { return role.language == languages; });
  }

  SourceFile project_file() const {
    std::string text = "MAS fleet {\n  environment: \"world.env\"\n  agents:\n";
    for (const Role& role : roles_) {
      text += role.count == 1 ? fmt::format("    {};\n", role.name)
                              : fmt::format("    {} #{};\n", role.name, role.count);
    }
    return {"fleet.mas2j", text + "}\n"};
  }

  SourceFile ail_file() const {
    std::string text = "env = world.env\n";
    std::size_t number = 0;
    for (const Role& role : roles_) {
      for (std::size_t i = 0; i < role.count; ++i) {
        text += fmt::format("mas.agent.{0}.file = {1}\nmas.agent.{0}.name = {2}\n", ++number,
                            role.file(), role.member(i));
      }
    }
    return {"fleet.ail",
            fmt::format("{}mas.group.crew = {}\n", text, fmt::join(draft_.copies, ", "))};
  }

  Choices choose_from(const Productions& productions) {
    Choices chosen;
    for (const Production& production : productions) {
      Texts& forms = chosen[production.symbol] = production.common;
      for (std::size_t i = 0; i < production.rare_count; ++i) {
        forms.push_back(production.rare[random_.below(production.rare.size())]);
      }
    }
    return chosen;
  }

  /// The other agents that have no copies.
  Texts receivers_for(const Role& sender) const {
    Texts receivers;
    for (const Role& role : roles_) {
      if (role.count == 1 && &role != &sender) {
        receivers.push_back(role.name);
      }
    }
    return receivers;
  }

  std::string text_of(const char* start, Choices choices, const Role& role) {
    choices['a'] = draft_.agents;
    choices['f'] = {draft_.agents.front()};
    choices['t'] = receivers_for(role);
    if (choices['t'].empty()) {
      const bool is_agentspeak = role.language == languages;
      const std::string all =
          is_agentspeak ? fmt::format("[{}]", fmt::join(draft_.copies, ", ")) : "crew";
      choices['t'] = random_.one_in(4) ? draft_.copies : Texts{all};
      if (!random_.one_in(4)) {
        choices['s'] = {".broadcast(@m)"};
      }
    }
    return random_text(start, [&](char symbol) { return Forms{choices.at(symbol)}; }, random_);
  }

  static std::string with_labels(std::string text) {
    for (std::size_t at = 0; (at = text.find('%', at)) != std::string::npos;) {
      text.replace(at, 1, fmt::format("@l{}[atomic] ", at));
    }
    return text;
  }

  bool is_written(std::string_view text) const {
    return std::ranges::any_of(draft_.sample.files, [&](const SourceFile& file) {
      return file.text.find(text) != std::string::npos;
    });
  }

  /// A plan that never runs would still make a reduction that reads the text hold back.
  void drop_unused_plans() {
    const auto drop_lines = [&](const std::string& part) {
      for (SourceFile& file : draft_.sample.files) {
        for (std::size_t at = 0; (at = file.text.find(part)) != std::string::npos;) {
          const std::size_t start = file.text.rfind('\n', at) + 1;
          file.text.erase(start, file.text.find('\n', at) + 1 - start);
        }
      }
    };
    for (const auto& [use, plan] : {std::pair{"achieve, meet", "+!meet"},
                                    {"achieve, serve", "+!serve"},
                                    {"tell, ping", "pong"}}) {
      if (!is_written(use)) {
        drop_lines(plan);
      }
    }
  }

  void add_file(std::string name, std::string text) {
    draft_.sample.files.push_back({std::move(name), std::move(text)});
  }

  void add_flags() {
    std::map<std::string, std::string>& flags = draft_.sample.flags;
    flags["--max-stack"] = "6";
    if (random_.one_in(3)) {
      flags["--fair"] = "";
    }
    if (random_.one_in(20)) {
      flags["--scheduler"] = random_.one_in(2) ? "on-change" : "round-robin";
    }
    for (const auto& [flag, odds] :
         {std::pair{"--timed", 6}, {"--instant-actions", 3}, {"--all-plans", 12}}) {
      if (is_project() && random_.one_in(odds)) {
        flags[flag] = "";
      }
    }
  }

  Random& random_;
  std::vector<Role> roles_;
  FleetDraft draft_;
};

}  // namespace

FleetDraft draft_fleet(Random& random) {
  return FleetWriter(random).write();
}

}  // namespace doxa::soak
