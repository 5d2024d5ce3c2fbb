#include "doxa/engine/bdd/machine/conjunction.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/bdd/diagram/manager.hpp"
#include "doxa/engine/bdd/machine/merging.hpp"

namespace doxa::bdd_engine {
namespace {

constexpr std::size_t work_for_a_node = 4;

/// The conjunction of `factors` less the variables of `cube`, unless it is large.
std::optional<Factor> small_product(std::vector<const Factor*> factors, const Bdd& cube,
                                    std::size_t cluster_nodes) {
  if (cluster_nodes == 0) {
    return std::nullopt;
  }
  std::size_t total = 0;
  for (const Factor* factor : factors) {
    total += factor->size;
  }
  const std::size_t limit = std::max(cluster_nodes, total + (total / 4));
  std::ranges::stable_sort(factors, {}, &Factor::size);
  Bdd product;
  const bool finished = finishes_within(work_for_a_node * limit, [&] {
    std::vector<Bdd> smaller =
        transformed(std::span(factors).first(factors.size() - 1), &Factor::function);
    product = and_exists(intersection_of(std::move(smaller)), factors.back()->function, cube);
  });
  if (!finished) {
    return std::nullopt;
  }
  Factor result(std::move(product));
  return result.size <= limit ? std::optional(std::move(result)) : std::nullopt;
}

/// Bucket elimination: an input goes once all the factors that read it are joined.
class InputEliminator {
 public:
  /// `hopeless` is the size of the smallest bucket that has failed, in this round or an earlier.
  InputEliminator(std::vector<Factor> factors, std::span<const VariableId> inputs,
                  const Symbols& symbols, std::size_t& hopeless)
      : symbols_(symbols), hopeless_(hopeless) {
    for (const VariableId input : inputs) {
      readers_[input];
    }
    for (Factor& factor : factors) {
      add(std::move(factor));
    }
  }

  std::vector<Factor> run() && {
    // The inputs with the smallest factors go first, and among equals the lowest.
    std::vector<std::tuple<std::size_t, Var, VariableId>> queue;
    for (const auto& [input, readers] : readers_) {
      std::size_t total = 0;
      for (const std::size_t reader : readers) {
        total += factors_[reader].size;
      }
      if (total > 0) {
        queue.emplace_back(total, -symbols_.bits(input).front(), input);
      }
    }
    std::ranges::sort(queue);
    for (const auto& entry : queue) {
      eliminate(std::get<2>(entry));
    }
    std::erase_if(factors_, [](const Factor& factor) { return factor.function.is_all(); });
    return std::move(factors_);
  }

 private:
  template <typename Visit>
  void for_readers_of(std::size_t factor, const Visit& visit) {
    for (const Var bit : factors_[factor].support) {
      if (const auto found = readers_.find(symbols_.owner(bit)); found != readers_.end()) {
        visit(found->second);
      }
    }
  }

  void add(Factor factor) {
    const std::size_t index = factors_.size();
    factors_.push_back(std::move(factor));
    for_readers_of(index, [&](std::set<std::size_t>& readers) { readers.insert(index); });
  }

  void eliminate(VariableId input) {
    const std::set<std::size_t> bucket = readers_[input];
    std::vector<const Factor*> members;
    members.reserve(bucket.size());
    std::size_t total = 0;
    for (const std::size_t reader : bucket) {
      members.push_back(&factors_[reader]);
      total += factors_[reader].size;
    }
    if (members.empty() || (members.size() > 1 && 2 * total > hopeless_)) {
      return;
    }
    std::optional<Factor> product =
        small_product(members, symbols_.cube({&input, 1}), symbols_.tuning().cluster_nodes);
    if (!product) {
      hopeless_ = std::min(hopeless_, total);
      return;
    }
    for (const std::size_t reader : bucket) {
      for_readers_of(reader, [&](std::set<std::size_t>& readers) { readers.erase(reader); });
      factors_[reader] = Factor(Bdd::all());
    }
    add(std::move(*product));
  }

  const Symbols& symbols_;
  std::size_t& hopeless_;
  std::vector<Factor> factors_;
  std::map<VariableId, std::set<std::size_t>> readers_;
};

/// Next comes the factor that retires the most variables for those that it brings in.
std::vector<const Factor*> greedy_sequence(const std::vector<Factor>& factors,
                                           const std::vector<Var>& quantified) {
  std::map<Var, int> readers;
  std::vector<const Factor*> sequence;
  for (const Factor& factor : factors) {
    sequence.push_back(&factor);
    for (const Var bit : factor.support) {
      ++readers[bit];
    }
  }
  std::set<Var> present;
  const auto merit = [&](const Factor* factor) {
    double gain = 0;
    for (const Var bit : factor->support) {
      if (std::ranges::binary_search(quantified, bit)) {
        gain += (present.contains(bit) ? 1.0 : 0.5) / readers[bit];
      }
      gain -= present.contains(bit) ? 0 : 0.5;
    }
    return gain;
  };
  constexpr std::ptrdiff_t most_candidates = 32;
  for (auto next = sequence.begin(); next != sequence.end(); ++next) {
    const auto end = next + std::min(most_candidates, sequence.end() - next);
    const auto best = std::ranges::max_element(next, end, {}, merit);
    std::rotate(next, best, best + 1);
    for (const Var bit : (*next)->support) {
      present.insert(bit);
      --readers[bit];
    }
  }
  return sequence;
}

}  // namespace

std::vector<Factor> compacted(std::vector<Factor> factors, std::span<const VariableId> hidden,
                              const Symbols& symbols) {
  const auto is_false = [](const Factor& factor) { return factor.function.empty(); };
  std::size_t hopeless = std::numeric_limits<std::size_t>::max();
  std::vector<std::pair<Bdd, Bdd>> failed;
  const auto try_to_join = [&](const Factor& upper, const Factor& lower) {
    if (contains(failed, std::pair(upper.function, lower.function))) {
      return std::optional<Factor>();
    }
    std::optional<Factor> both =
        small_product({&upper, &lower}, Bdd::all(), symbols.tuning().cluster_nodes);
    if (!both) {
      failed.emplace_back(upper.function, lower.function);
    }
    return both;
  };
  while (true) {
    factors = InputEliminator(std::move(factors), hidden, symbols, hopeless).run();
    if (std::ranges::any_of(factors, is_false)) {
      return {Factor(Bdd())};
    }
    const std::size_t unjoined = factors.size();
    std::ranges::stable_sort(factors, {},
                             [](const Factor& factor) { return factor.support.back(); });
    factors = merge_neighbours<Factor>(factors, try_to_join);
    if (hidden.empty() || factors.size() == unjoined) {
      return factors;
    }
  }
}

Conjunction::Conjunction(const std::vector<Factor>& factors, const Bdd& written, const Bdd& hidden)
    : written_(written),
      forward_(schedule(factors, written & hidden)),
      backward_(schedule(factors, swap_partners(written, written) & hidden)),
      whole_(forward_) {
  for (Stage& stage : whole_) {
    stage.quantified = exists(stage.quantified, written);
  }
}

Conjunction::Schedule Conjunction::schedule(const std::vector<Factor>& factors,
                                            const Bdd& quantified) {
  const std::vector<Var> bits = quantified.support();
  const std::vector<const Factor*> sequence = greedy_sequence(factors, bits);
  std::map<Var, std::size_t> last_reader;
  for (std::size_t i = 0; i < sequence.size(); ++i) {
    for (const Var bit : sequence[i]->support) {
      last_reader[bit] = i;
    }
  }
  std::vector<std::vector<Var>> retired(sequence.size());
  for (const Var bit : bits) {
    retired[last_reader[bit]].push_back(bit);
  }
  Schedule stages;
  for (std::size_t i = 0; i < sequence.size(); ++i) {
    stages.push_back({sequence[i]->function, cube_of(retired[i])});
  }
  return stages;
}

Bdd Conjunction::multiply(Bdd product, const Schedule& stages) {
  for (const Stage& stage : stages) {
    product = and_exists(product, stage.factor, stage.quantified);
  }
  return product;
}

Bdd Conjunction::step(const Bdd& states, Direction direction) const {
  return direction == Direction::Forward ? swap_partners(multiply(states, forward_), written_)
                                         : multiply(swap_partners(states, written_), backward_);
}

Event Conjunction::event_from(const Bdd& states) const {
  return {multiply(states, whole_), written_};
}

}  // namespace doxa::bdd_engine
