// The explorer has numbered the states but kept no choices, so they are listed once more, on all
// threads and in pieces, which are then joined in order.

#include "doxa/engine/prob/unfolding.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>

#include "doxa/base/interner.hpp"

namespace doxa::prob_engine {
namespace {

using explicit_engine::StateStore;

/// A lottery is interned as 64-bit numbers: the two of its cost, then its weights.
Word intern_lottery(const std::vector<std::uint64_t>& numbers, std::vector<Word>& words,
                    Interner& interner) {
  words.resize(2 * numbers.size());
  std::memcpy(words.data(), numbers.data(), numbers.size() * sizeof(std::uint64_t));
  return interner.intern(words);
}

Lottery lottery_from(std::span<const Word> words) {
  std::vector<std::uint64_t> numbers(words.size() / 2);
  std::memcpy(numbers.data(), words.data(), words.size_bytes());
  Lottery lottery{{static_cast<std::int64_t>(numbers[0]), static_cast<std::int64_t>(numbers[1])},
                  {numbers.begin() + 2, numbers.end()}};
  lottery.rounded_cost =
      static_cast<double>(lottery.cost.numerator) / static_cast<double>(lottery.cost.denominator);
  __uint128_t total = 0;
  for (const std::uint64_t weight : lottery.weights) {
    total += weight;
  }
  for (const std::uint64_t weight : lottery.weights) {
    lottery.probabilities.push_back(static_cast<double>(weight) / static_cast<double>(total));
  }
  return lottery;
}

/// Lists the choices of consecutive states into a piece of the process. Targets are looked up in
/// batches; until then an outcome holds its position among those that the model gave.
class PieceBuilder : private StepSink {
 public:
  PieceBuilder(const StateStore& store, Interner& lotteries, Mdp& piece, Budget& budget)
      : StepSink(store.width(), true),
        store_(store),
        lotteries_(lotteries),
        piece_(piece),
        budget_(budget),
        batch_(StateStore::batch_size * store.width()) {
    set_buffer(batch_.data(), batch_.data() + batch_.size());
  }

  void build(Stepper& stepper, StateId begin, StateId end, StateSet& stops) {
    for (StateId state = begin; state < end; ++state) {
      has_gap_ = false;
      stepper.expand(store_[state], *this);
      close_choice();
      if (has_gap_) {
        piece_.choice_list.resize(piece_.first_choice.back() + 1);
        piece_.targets.resize(piece_.choice_list.back().first_outcome);
      } else if (piece_.choice_count() == piece_.first_choice.back()) {
        stops.insert(state);
        std::copy_n(store_[state], width(), add());
        close_choice();
      }
      piece_.end_state();
    }
    look_up_targets();
  }

  void build_opening(Stepper& stepper) {
    stepper.initial_states(*this);
    close_choice();
    look_up_targets();
  }

 private:
  void look_up_targets() {
    on_full();
    for (StateId& target : piece_.targets) {
      target = found_[target];
    }
  }

  void report(const Hazard& hazard) override {
    has_gap_ = has_gap_ || hazard.kind != Hazard::Kind::Warning;
  }
  void keep_alive() override { budget_.check(); }

  void on_full() override {
    const std::size_t count = (next_slot() - batch_.data()) / width();
    found_.resize(found_.size() + count);
    if (!store_.find_all(batch_.data(), count, found_.data() + found_.size() - count)) {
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
      piece_.add_sure_choice(listed_++);
    } else if (!weights_.empty()) {
      const bool by_chance = weights_.size() > 1 && std::ranges::max(weights_) > 0;
      numbers_.assign({static_cast<std::uint64_t>(cost_.numerator),
                       static_cast<std::uint64_t>(cost_.denominator)});
      for (const std::uint64_t weight : weights_) {
        if (!by_chance || weight > 0) {
          piece_.targets.push_back(listed_);
        }
        if (by_chance && weight > 0) {
          numbers_.push_back(weight);
        }
        ++listed_;
      }
      piece_.end_choice(intern_lottery(numbers_, words_, lotteries_));
    }
    weights_.clear();
  }

  const StateStore& store_;
  Interner& lotteries_;
  Mdp& piece_;
  Budget& budget_;
  std::vector<Word> batch_;
  std::vector<StateId> found_;
  StateId listed_ = 0;
  bool has_gap_ = false;
  Ratio cost_;
  std::vector<std::uint64_t> weights_;
  std::vector<std::uint64_t> numbers_;
  std::vector<Word> words_;
};

void append_piece(const Mdp& piece, Mdp& whole) {
  if (whole.targets.size() + piece.targets.size() >= no_choice) {
    throw Stopped(StopReason::Memory);
  }
  const auto choices = static_cast<ChoiceId>(whole.choice_count());
  const auto outcomes = static_cast<std::uint32_t>(whole.targets.size());
  for (const ChoiceId first : std::span(piece.first_choice).subspan(1)) {
    whole.first_choice.push_back(choices + first);
  }
  whole.choice_list.pop_back();
  for (const Mdp::Choice& choice : piece.choice_list) {
    whole.choice_list.push_back({outcomes + choice.first_outcome, choice.lottery});
  }
  whole.targets.insert(whole.targets.end(), piece.targets.begin(), piece.targets.end());
}

}  // namespace

Unfolding::Unfolding(explicit_engine::Explorer& explorer, Budget& budget)
    : stops(explorer.store().size()),
      initial_count(explorer.initial_count()),
      has_all_initial_states(explorer.graph().has_all_initial_states) {
  Interner interned;
  std::vector<Word> words;
  intern_lottery({0, 1}, words, interned);

  // A piece is joined as soon as those before it are, so that few are held at a time.
  mdp.first_choice.reserve(explorer.store().size() + 1);
  mdp.choice_list.reserve(explorer.transitions() * 9 / 8 + explorer.stop_count() + 1);
  mdp.targets.reserve(mdp.choice_list.capacity());
  std::mutex mutex;
  std::map<StateId, Mdp> waiting;
  explorer.for_states(0, explorer.expanded(), [&](Stepper& stepper, StateId begin, StateId end) {
    Mdp piece(lotteries);
    PieceBuilder(explorer.store(), interned, piece, budget).build(stepper, begin, end, stops);
    const std::lock_guard lock(mutex);
    waiting.emplace(begin, std::move(piece));
    while (!waiting.empty() && waiting.begin()->first == mdp.size()) {
      append_piece(waiting.begin()->second, mdp);
      waiting.erase(waiting.begin());
    }
  });
  while (mdp.size() < explorer.store().size()) {
    mdp.end_state();
  }
  if (explorer.space().traits().has_probabilities &&
      (initial_count > 1 || !has_all_initial_states)) {
    opening.emplace(lotteries);
    if (has_all_initial_states) {
      PieceBuilder(explorer.store(), interned, *opening, budget).build_opening(explorer.stepper());
    }
    opening->end_state();
  }
  for (Word id = 0; id < interned.size(); ++id) {
    lotteries.push_back(lottery_from(interned[id]));
  }
}

}  // namespace doxa::prob_engine
