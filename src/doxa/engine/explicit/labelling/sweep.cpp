// "One way catch them young" (Fisler, Fraer, Kamhi, Vardi and Yang, TACAS 2001), on bit sets. The
// set `alive` always includes every node with an accepted run. It loses the nodes without a living
// successor, and those that cannot reach some mark or fairness set, until nothing changes.
//
// Each fixpoint is a series of sweeps in which a node looks at its successors. A sweep needs no
// reversed edges and no queue, its random accesses fall in a bit set that fits the cache, and
// threads take disjoint blocks. Sweeps run from the last state to the first and see their own
// updates, so a few suffice. Where they do not, the caller's linear search takes over.

#include "doxa/engine/explicit/labelling/sweep.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t passes_allowed = 48;
constexpr std::size_t most_phases = 16;
constexpr std::size_t blocks_at_once = 64;

/// A set of states for each state of the automaton.
using NodeSet = std::vector<StateSet>;

/// Reads a set that other threads are changing. A stale bit only costs another sweep.
bool holds_now(StateSet& set, StateId state) {
  const std::uint64_t block =
      std::atomic_ref(set.block(state / 64)).load(std::memory_order_relaxed);
  return ((block >> (state % 64)) & 1) != 0;
}

class Sweeper {
 public:
  Sweeper(const Product& product, ThreadTeam& team, Budget& budget)
      : product_(product),
        team_(team),
        budget_(budget),
        blocks_((product.graph.size() + 63) / 64),
        finishing_(product.automaton.edges.size(), StateSet(product.graph.size())),
        alive_(finishing_.size(), StateSet(product.graph.size(), true)),
        work_left_(static_cast<std::int64_t>(passes_allowed * product.size())) {}

  std::optional<StateSet> run() {
    find_finishing_nodes();
    const Automaton::Marks marks = product_.automaton.all_marks;
    if (!accepts_cycles(product_.automaton)) {
      keep_those_reaching([](const Automaton::Edge&, StateId) { return false; });
    } else {
      for (NodeSet before; before != alive_ && work_left_ > 0;) {
        drop_dead_ends();
        before = alive_;
        for (Automaton::Marks rest = marks; rest != 0; rest &= rest - 1) {
          const Automaton::Marks mark = rest & ~(rest - 1);
          keep_those_reaching([&](const auto& edge, StateId) { return (edge.marks & mark) != 0; });
        }
        for (const StateSet& set : product_.fairness) {
          keep_those_reaching([&](const Automaton::Edge&, StateId state) { return set[state]; });
        }
      }
    }
    return work_left_ > 0 ? std::optional(std::move(alive_[0])) : std::nullopt;
  }

 private:
  /// The states of one block in which the edge's guard holds.
  std::uint64_t allowed(const Automaton::Edge& edge, std::size_t block) const {
    std::uint64_t states = ~std::uint64_t{0};
    for (const Automaton::Literal literal : edge.guard) {
      states &= product_.states_of(literal).block(block);
    }
    return states;
  }

  void find_finishing_nodes() {
    for (std::size_t phase = 0; phase < finishing_.size(); ++phase) {
      for (const Automaton::Edge& edge : product_.automaton.edges[phase]) {
        const bool last = edge.target == product_.automaton.accept_all;
        if (!last && !product_.open_accepts) {
          continue;
        }
        const StateSet& where = last ? product_.may_finish : product_.graph.open;
        for (std::size_t block = 0; block < blocks_; ++block) {
          finishing_[phase].block(block) |= where.block(block) & allowed(edge, block);
        }
      }
    }
  }

  /// Those of `candidates`, states of one block, with a step in the product that is `good`.
  template <typename Good>
  std::uint64_t with_step(std::size_t phase, std::size_t block, std::uint64_t candidates,
                          const Good& good) const {
    std::uint64_t found = 0;
    for (const Automaton::Edge& edge : product_.automaton.edges[phase]) {
      if (edge.target == product_.automaton.accept_all) {
        continue;
      }
      for (std::uint64_t rest = candidates & ~found & allowed(edge, block); rest != 0;) {
        const int bit = std::countr_zero(rest);
        rest &= rest - 1;
        const auto state = static_cast<StateId>(block * 64 + bit);
        const auto is_good = [&](StateId next) { return good(edge, state, next); };
        if (std::ranges::any_of(product_.graph.successors(state), is_good)) {
          found |= std::uint64_t{1} << bit;
        }
      }
    }
    return found;
  }

  /// Flips in `set` the bits that `flips` picks among those that `candidates` offers, until it
  /// picks none.
  template <typename Candidates, typename Flips>
  void iterate(NodeSet& set, const Candidates& candidates, const Flips& flips) {
    std::atomic<bool> changed = true;
    const auto sweep_blocks = [&](unsigned, std::size_t from, std::size_t to) {
      budget_.check();
      std::int64_t work = 0;
      bool flipped_any = false;
      for (std::size_t block = blocks_ - from; block-- > blocks_ - to;) {
        for (std::size_t phase = set.size(); phase-- > 0;) {
          const std::uint64_t offered = candidates(phase, block);
          work += 1 + std::popcount(offered);
          if (const std::uint64_t flipped = offered == 0 ? 0 : flips(phase, block, offered)) {
            std::uint64_t& bits = set[phase].block(block);
            std::atomic_ref(bits).store(bits ^ flipped, std::memory_order_relaxed);
            flipped_any = true;
          }
        }
      }
      work_left_ -= work;
      if (flipped_any) {
        changed = true;
      }
    };
    while (changed.exchange(false) && work_left_ > 0) {
      team_.share(0, blocks_, blocks_at_once, sweep_blocks);
    }
  }

  void drop_dead_ends() {
    const auto lives = [&](const Automaton::Edge& edge, StateId, StateId next) {
      return holds_now(alive_[edge.target], next);
    };
    iterate(
        alive_,
        [&](std::size_t phase, std::size_t block) {
          return alive_[phase].block(block) & ~finishing_[phase].block(block);
        },
        [&](std::size_t phase, std::size_t block, std::uint64_t offered) {
          return offered & ~with_step(phase, block, offered, lives);
        });
  }

  /// Keeps the nodes that can reach a finishing one, or a step to a living one that `counts`.
  template <typename Counts>
  void keep_those_reaching(const Counts& counts) {
    NodeSet reaching = finishing_;
    const auto leads_on = [&](const Automaton::Edge& edge, StateId state, StateId next) {
      return holds_now(counts(edge, state) ? alive_[edge.target] : reaching[edge.target], next);
    };
    iterate(
        reaching,
        [&](std::size_t phase, std::size_t block) {
          return alive_[phase].block(block) & ~reaching[phase].block(block);
        },
        [&](std::size_t phase, std::size_t block, std::uint64_t offered) {
          return with_step(phase, block, offered, leads_on);
        });
    alive_ = std::move(reaching);
  }

  const Product& product_;
  ThreadTeam& team_;
  Budget& budget_;
  std::size_t blocks_;
  NodeSet finishing_;
  NodeSet alive_;
  std::atomic<std::int64_t> work_left_;
};

}  // namespace

std::optional<StateSet> sweep(const Product& product, ThreadTeam& team, Budget& budget) {
  // Sweeps visit every pair of a state and a phase, of which a large automaton reaches few.
  if (product.automaton.edges.size() > most_phases) {
    return std::nullopt;
  }
  return Sweeper(product, team, budget).run();
}

}  // namespace doxa::explicit_engine
