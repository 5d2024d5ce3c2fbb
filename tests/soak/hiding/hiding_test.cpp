// Searches that hide local steps, and that forget what is not read again, against a plain listing
// of seeded random systems. See docs/testing.md.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "doxa/base/vectors.hpp"
#include "soak/fleets/fleet_drafts.hpp"
#include "soak/hiding/comparison.hpp"
#include "soak/settings.hpp"
#include "support/random_scale.hpp"
#include "support/random_text.hpp"

namespace doxa::soak {
namespace {

/// A hub that works in rounds with two copies of w, which answer it well or badly.
FleetDraft draft_rounds(Random& random) {
  static const std::map<char, std::vector<std::string>> productions = {
      {'H',
       {"%l[atomic] +!here[source(A)] : first(B) <- -first(B); !!work(0, [A, B]).\n"
        "%m[atomic] +!here[source(A)] <- +first(A).\n"
        "+!work(N, G) : N < @n <- @c @o .send(G, achieve, go(N)); @W; @d; @d; !!work(N + 1, @g).\n"
        "+!work(N, G) <- @d.\n@P"}},
      {'n', {"1", "1", "2"}},
      {'g', {"G", "G", "[]"}},
      {'c', {".abolish(done);", ".abolish(done);", ".abolish(said(_));", "", "-done;"}},
      {'o', {"", "", "if (done) { +early };", ".print(G);"}},
      {'W',
       {".wait(.count(done[source(_)], .length(G)))", ".wait(.count(done[source(_)], 2), 10, _)",
        ".wait(.count(said(N)[source(_)], .length(G)))", ".wait(both(N))", ".wait(done)",
        ".wait(10)"}},
      {'d',
       {".print(G)", ".print(N)", "+seen(N)", "-seen(N - 1)", "-+seen(N)", "+won",
        "if (seen(N - 1)) { +won }", "if (said(N + 1)) { +early }",
        "if (.count(done[source(_)]) > 1) { +won }", "if (.length(G) > 1) { +won }",
        ".findall(X, said(X), L); .print(L)", ".findall(X, said(X), [_ | _]); +won",
        "for (said(Y)) { -+seen(Y) }", "if (.desire(work(_, _))) { +won }",
        "if (.desire(work(_, []))) { +early }", "?said(0)", "if (both(0)) { +early }",
        ".abolish(said(_)); if (said(0)) { +early }", "-done[source(_)]"}},
      {'P',
       {"both(N) :- .count(said(N)[source(_)], K) & K > 1.\n", "both(N) :- said(N) & done.\n",
        "both(N) :- said(N).\n+said(1) <- +early.\n"}},
      {'C', {"!start.\n+!start <- @s .send(hub, achieve, here).\n+!go(N)[source(A)] <- @a.\n"}},
      {'s', {"", "", "", "", ".send(hub, tell, done);"}},
      {'t', {".send(A, tell, done)", ".send(A, tell, done)", ".send(A, tell, said(N))"}},
      {'a', {"@t", "@t", "@t", "@t; @t", "+busy; @t", "if (N == 0) { @t }", "@t; .wait(5)"}}};
  const Grammar grammar = [](char symbol) { return Forms{productions.at(symbol)}; };
  FleetDraft draft{.agents = {"hub"},
                   .atoms = {"B(hub, won)", "B(hub, early)", "B(hub, won) & B(hub, early)",
                             "B(hub, seen(1))", "B(w1, busy) & B(hub, won)", "B(hub, both(0))"}};
  draft.sample.files = {{"rounds.mas2j", "MAS rounds { agents: hub; w #2; }"},
                        {"hub.asl", random_text("@H", grammar, random)},
                        {"w.asl", random_text("@C", grammar, random)}};
  std::ranges::replace(draft.sample.files[1].text, '%', '@');
  return draft;
}

/// An agent that keeps a count, which it may or may not look at.
FleetDraft draft_counter(Random& random) {
  static const std::map<char, std::vector<std::string>> productions = {
      {'A', {"n(0).\n@m\n!go(0).\n+!go(K) : K < 3 & @c <- @r @d; @d; !!go(K + 1).\n+!go(_).\n@P"}},
      {'m', {"m(0).", "m(0).", "m(0). m(1)."}},
      {'c', {"n(N)", "n(N)", "n(N) & m(M)", "n(N) & N < 2", "N = 1 & n(N)"}},
      {'r', {"", "", "?m(V); -+m(V + N);", "T = N + 1; -+n(T);", "T = N + 1; T < 3;"}},
      {'d',
       {"-+n(N + 1)", "-+n(N + 1)", "-+n(2 * N)", ".print(N)", ".wait(5)", "-+m(N)",
        ".random([0, 1], R); if (R == 0) { -+n(N + 1) }", "if (N > 0) { +won }",
        "if (m(1)) { +won }", ".member(G, [up, down]); !G", ".send(b, tell, heard)"}},
      {'P', {"+!up : n(N) <- -+n(N + 1).\n+!down <- -+n(0).", "+!up : n(1) <- +won.\n+!up."}},
      {'B', {"+heard.", "+heard <- .send(a, achieve, up).", "+heard <- .send(a, tell, n(1))."}}};
  const Grammar grammar = [](char symbol) { return Forms{productions.at(symbol)}; };
  FleetDraft draft{.agents = {"a"}, .atoms = {"B(a, won)", "B(a, won)", "B(a, n(2))"}};
  draft.sample.files = {{"counter.mas2j", "MAS counter { agents: a; b; }"},
                        {"a.asl", random_text("@A", grammar, random)},
                        {"b.asl", random_text("@B", grammar, random)}};
  return draft;
}

std::vector<std::string> conditions_for(const FleetDraft& draft, Random& random) {
  const auto any = [&](const std::vector<std::string>& all) {
    return all[random.below(all.size())];
  };
  std::vector<std::string> conditions(random.below(3));
  for (std::string& condition : conditions) {
    for (const char letter : any(draft.atoms)) {
      condition += letter == '$' || letter == '^' ? any(draft.agents) : std::string(1, letter);
    }
  }
  if (conditions.empty()) {
    conditions.emplace_back("false");
  }
  return conditions;
}

Counts soak(FleetDraft (*draft_of)(Random&), double systems, std::size_t most_states) {
  Counts counts;
  const auto wanted = static_cast<std::size_t>(systems * random_scale());
  for (std::uint64_t seed = setting("DOXA_SOAK_SEED", 0); counts["systems"] < wanted; ++seed) {
    name_on_crash(seed);
    Random random(seed);
    const FleetDraft draft = draft_of(random);
    const std::optional<std::string> difference =
        compare_with_listing(draft.sample, conditions_for(draft, random), most_states, counts);
    if (difference) {
      ADD_FAILURE() << "seed " << seed << ": " << *difference;
      break;
    }
  }
  for (const auto& [name, count] : counts) {
    fmt::print("{:>10}  {}\n", count, name);
  }
  return counts;
}

TEST(Hiding, KeepsWhatRandomFleetsCanDo) {
  Counts counts = soak(draft_fleet, 60, 1000);
  EXPECT_GT(counts["searches under hiding"], 0U);
  EXPECT_LT(counts["states after hiding"], counts["states"]);
}

TEST(Forgetting, KeepsWhatRandomCountersDecide) {
  EXPECT_GT(soak(draft_counter, 60, 2000)["runs replayed"], 0U);
}

TEST(Hiding, KeepsWhatRandomRoundsOfAnswersCanDo) {
  Counts counts = soak(draft_rounds, 20, 10'000);
  EXPECT_GT(counts["systems with permits"], 0U);
  EXPECT_GT(counts["systems that lose their permits"], 0U);
}

}  // namespace
}  // namespace doxa::soak
