// The distributed search on threads that play the ranks, against the naive checker.

#include "doxa/engine/distributed/engine.hpp"

#include <gtest/gtest.h>

#include <barrier>
#include <thread>

#include "doxa/engine/explicit/engine.hpp"
#include "support/random_formula.hpp"
#include "support/random_scale.hpp"
#include "support/random_system.hpp"
#include "support/soundness.hpp"

namespace doxa::testing {
namespace {

using distributed_engine::Parcels;

struct PostOffice {
  explicit PostOffice(unsigned ranks) : boxes(ranks), round(ranks) {}
  std::vector<Parcels> boxes;
  std::barrier<> round;
};

class ThreadTransport : public distributed_engine::Transport {
 public:
  ThreadTransport(PostOffice& office, unsigned rank) : office_(office), rank_(rank) {}

  unsigned rank() const override { return rank_; }
  unsigned ranks() const override { return office_.boxes.size(); }
  bool exchange(Parcels& outgoing, Parcels& incoming) override {
    office_.boxes[rank_] = outgoing;
    office_.round.arrive_and_wait();
    incoming.clear();
    for (const Parcels& sent : office_.boxes) {
      incoming.push_back(sent[rank_]);
    }
    office_.round.arrive_and_wait();
    return true;
  }

 private:
  PostOffice& office_;
  unsigned rank_;
};

System system_of(std::uint64_t seed) {
  Random random(seed);
  System system = random_system(random, {});
  if (seed % 5 == 0) {
    // Gives each rank enough states at once to expand them in bulk.
    system.add_variable({"idle", {}, {0, 5}});
    system.initial = Expressions::yes;
  }
  return system;
}

/// What the last rank is told.
Recording search_on_ranks(std::uint64_t seed, const std::vector<Formula>& formulas) {
  const unsigned ranks = 2 + seed % 2;
  PostOffice office(ranks);
  std::vector<Recording> recordings(ranks);
  {
    std::vector<std::jthread> threads(ranks);
    for (unsigned rank = 0; rank < ranks; ++rank) {
      threads[rank] = std::jthread([&, rank] {
        ThreadTransport transport(office, rank);
        const auto engine = [&](const Task& task) { distributed_engine::search(task, transport); };
        recordings[rank] = record(engine, SystemModel(system_of(seed)), formulas);
      });
    }
  }
  return recordings.back();
}

TEST(Distributed, AgreesWithTheNaiveChecker) {
  for (std::uint64_t seed = 0; seed < 40 * random_scale() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const SystemModel model(system_of(seed));
    const Census census = search_on_ranks(seed, {}).counted;
    EXPECT_EQ(census.states, std::to_string(NaiveChecker(model.space(), {}).size()));
    const Census alone = record(explicit_engine::engines().at(0).explore, model, {}).counted;
    EXPECT_EQ(census.transitions + " " + census.deadlocks,
              alone.transitions + " " + alone.deadlocks);

    Random random(seed, 1);
    RandomFormulas draw(random, {});
    const std::vector formulas = {unary(Op::AG, draw.propositional(2)),
                                  unary(Op::AG, unary(Op::EX, Formula::constant(true))),
                                  unary(Op::EF, draw.propositional(2)), unary(Op::AF, draw.atom())};
    const Recording recording = search_on_ranks(seed, formulas);
    EXPECT_GE(expect_sound(model, formulas, {}, recording), 2U);
    EXPECT_EQ(recording.answers.at(3).reason.kind, Reason::Kind::Unsupported);
  }
}

TEST(Distributed, ALostRankLeavesEverythingUnknown) {
  struct Deserted : distributed_engine::Transport {
    unsigned rank() const override { return 0; }
    unsigned ranks() const override { return 2; }
    bool exchange(Parcels& /*outgoing*/, Parcels& /*incoming*/) override { return false; }
  } transport;
  const auto engine = [&](const Task& task) { distributed_engine::search(task, transport); };
  const Recording recording =
      record(engine, SystemModel(system_of(1)), {unary(Op::AG, Formula::constant(true))});
  EXPECT_EQ(recording.answers.at(0).verdict, Verdict::Unknown);
  EXPECT_EQ(recording.answers.at(0).reason.kind, Reason::Kind::RankLeft);
  EXPECT_FALSE(recording.counted.complete);
}

TEST(Distributed, ARankThatFailsSaysGoodbye) {
  struct Starved : distributed_engine::Transport {
    unsigned rank() const override { return 0; }
    unsigned ranks() const override { return 2; }
    bool exchange(Parcels& /*outgoing*/, Parcels& /*incoming*/) override { throw std::bad_alloc(); }
    void leave() override { has_left = true; }
    bool has_left = false;
  } transport;
  const auto engine = [&](const Task& task) { distributed_engine::search(task, transport); };
  EXPECT_THROW(record(engine, SystemModel(system_of(1)), {}), std::bad_alloc);
  EXPECT_TRUE(transport.has_left);
}

}  // namespace
}  // namespace doxa::testing
