// The explorer has numbered the states but kept no choices, so they are listed once more, on all
// threads and in pieces, which are then joined in order.

#include "doxa/engine/prob/mdp/explored_mdp.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>

#include "doxa/base/interner.hpp"

namespace doxa::prob_engine {
namespace {

using explicit_engine::StateStore;

/// A distribution is interned as 64-bit numbers: the two of its cost, then its weights.
Word intern_distribution(const std::vector<std::uint64_t>& numbers, std::vector<Word>& words,
                         Interner& interner) {
  words.resize(2 * numbers.size());
  std::memcpy(words.data(), numbers.data(), numbers.size() * sizeof(std::uint64_t));
  return interner.intern(words);
}

Distribution distribution_from(std::span<const Word> words) {
  std::vector<std::uint64_t> numbers(words.size() / 2);
  std::memcpy(numbers.data(), words.data(), words.size_bytes());
  Distribution distribution{
      {static_cast<std::int64_t>(numbers[0]), static_cast<std::int64_t>(numbers[1])},
      {numbers.begin() + 2, numbers.end()}};
  distribution.rounded_cost = static_cast<double>(distribution.cost.numerator) /
                              static_cast<double>(distribution.cost.denominator);
  __uint128_t total = 0;
  for (const std::uint64_t weight : distribution.weights) {
    total += weight;
  }
  for (const std::uint64_t weight : distribution.weights) {
    distribution.probabilities.push_back(static_cast<double>(weight) / static_cast<double>(total));
  }
  return distribution;
}

/// Lists the choices of consecutive states into a piece of the process. Targets are looked up in
/// batches, and the outcomes that do not count are taken out at the end.
class PieceBuilder : private StepSink {
 public:
  PieceBuilder(const StateStore& store, Interner& distributions, Budget& budget)
      : StepSink(store.width(), true),
        store_(store),
        distributions_(distributions),
        budget_(budget),
        batch_(StateStore::batch_size * store.width()) {
    set_buffer(batch_.data(), batch_.data() + batch_.size());
  }

  CompactMdp build(Stepper& stepper, StateId begin, StateId end, StateSet& stops) && {
    piece_.starts.reserve(end - begin + 1);
    for (StateId state = begin; state < end; ++state) {
      const std::size_t first_listed = listed_;
      has_gap_ = false;
      stepper.expand(store_[state], *this);
      close_choice();
      if (has_gap_) {
        drop_from(first_listed);
      } else if (listed_ == first_listed) {
        stops.insert(state);
        std::copy_n(store_[state], width(), add());
        close_choice();
      }
      end_state();
    }
    return finish();
  }

  CompactMdp build_opening(Stepper& stepper) && {
    stepper.initial_states(*this);
    close_choice();
    end_state();
    return finish();
  }

 private:
  std::uint32_t kept() const { return static_cast<std::uint32_t>(listed_ - dropped_.size()); }

  void end_state() {
    if (listed_ >= no_choice) {
      throw Stopped(StopReason::Memory);
    }
    piece_.starts.push_back({kept(), static_cast<std::uint32_t>(piece_.bundles.size())});
  }

  void drop_from(std::size_t first) {
    piece_.bundles.resize(piece_.starts.back().bundle);
    dropped_.erase(std::ranges::lower_bound(dropped_, first), dropped_.end());
    for (std::size_t position = first; position < listed_; ++position) {
      dropped_.push_back(position);
    }
  }

  CompactMdp finish() {
    on_full();
    if (!dropped_.empty()) {
      for (const std::size_t position : dropped_) {
        piece_.targets[position] = no_state;
      }
      std::erase(piece_.targets, no_state);
    }
    return std::move(piece_);
  }

  void report(const Hazard& hazard) override { has_gap_ = has_gap_ || hazard.hides_steps(); }
  void keep_alive() override { budget_.check(); }

  void on_full() override {
    const std::size_t count = (next_slot() - batch_.data()) / width();
    std::vector<StateId>& found = piece_.targets;
    found.resize(found.size() + count);
    if (!store_.find_all(batch_.data(), count, found.data() + found.size() - count)) {
      throw InternalError("a model listed a step that its exploration did not");
    }
    set_buffer(batch_.data(), batch_.data() + batch_.size());
  }

  void on_choice(std::span<const std::uint32_t> /*moves*/, const Ratio& cost) override {
    close_choice();
    cost_ = cost;
  }
  void on_outcome(std::uint64_t weight) override { weights_.push_back(weight); }

  void close_choice() {
    if (weights_.size() == 1 && cost_.numerator == 0) {
      ++listed_;
    } else if (!weights_.empty()) {
      close_bundle();
    }
    weights_.clear();
  }

  void close_bundle() {
    const std::uint32_t first = kept();
    const bool by_chance = weights_.size() > 1 && std::ranges::max(weights_) > 0;
    numbers_.assign({static_cast<std::uint64_t>(cost_.numerator),
                     static_cast<std::uint64_t>(cost_.denominator)});
    for (const std::uint64_t weight : weights_) {
      if (by_chance && weight == 0) {
        dropped_.push_back(listed_);
      } else if (by_chance) {
        numbers_.push_back(weight);
      }
      ++listed_;
    }
    if (numbers_ != last_numbers_) {
      last_distribution_ = intern_distribution(numbers_, words_, distributions_);
      last_numbers_.swap(numbers_);
    }
    piece_.bundles.push_back({first, kept(), last_distribution_});
  }

  const StateStore& store_;
  Interner& distributions_;
  Budget& budget_;
  CompactMdp piece_;
  std::vector<Word> batch_;
  std::size_t listed_ = 0;            ///< The outcomes of the choices that are closed.
  std::vector<std::size_t> dropped_;  ///< Positions among those, in rising order.
  bool has_gap_ = false;
  Ratio cost_;
  std::vector<std::uint64_t> weights_;
  std::vector<std::uint64_t> numbers_;
  std::vector<std::uint64_t> last_numbers_;
  Word last_distribution_ = sure_distribution;
  std::vector<Word> words_;
};

}  // namespace

ExploredMdp::ExploredMdp(explicit_engine::Explorer& explorer, Budget& budget)
    : stops(explorer.store().size()),
      initial_count(explorer.initial_count()),
      has_all_initial_states(explorer.graph().has_all_initial_states),
      budget_(budget) {
  Interner interned;
  std::vector<Word> words;
  intern_distribution({0, 1}, words, interned);

  // A piece is joined as soon as those before it are, so that few are held at a time.
  compact.starts.reserve(explorer.store().size() + 1);
  compact.targets.reserve((explorer.transitions() * 9 / 8) + explorer.stop_count());
  compact.bundles.reserve(explorer.store().size());
  std::mutex mutex;
  std::map<StateId, CompactMdp> waiting;
  explorer.for_states(0, explorer.expanded(), [&](Stepper& stepper, StateId begin, StateId end) {
    CompactMdp piece =
        PieceBuilder(explorer.store(), interned, budget).build(stepper, begin, end, stops);
    const std::lock_guard lock(mutex);
    waiting.emplace(begin, std::move(piece));
    while (!waiting.empty() && waiting.begin()->first == compact.size()) {
      compact.append(waiting.begin()->second);
      waiting.erase(waiting.begin());
    }
  });
  compact.starts.resize(explorer.store().size() + 1, CompactMdp::Start(compact.starts.back()));
  if (explorer.space().traits().has_probabilities &&
      (initial_count > 1 || !has_all_initial_states)) {
    const CompactMdp ways =
        has_all_initial_states
            ? PieceBuilder(explorer.store(), interned, budget).build_opening(explorer.stepper())
            : CompactMdp{.starts = {{}, {}}};
    opening = ways.written_out(distributions, budget);
  }
  for (Word id = 0; id < interned.size(); ++id) {
    distributions.push_back(distribution_from(interned[id]));
  }
}

const Mdp& ExploredMdp::mdp() const {
  const std::lock_guard lock(mutex_);
  if (!mdp_) {
    mdp_ = compact.written_out(distributions, budget_);
  }
  return *mdp_;
}

void ExploredMdp::drop_compact() {
  mdp();
  compact = {};
}

}  // namespace doxa::prob_engine
