// Which symmetries of a model its formulas share (Emerson and Sistla; Ip and Dill, both 1996). To
// be interchangeable is an equivalence, and the swaps within a class generate all its permutations.
// Formulas are interned in a normal form, so a symmetry may be missed but is never invented.
#include "doxa/engine/explicit/reduce/symmetry.hpp"

#include <algorithm>
#include <unordered_map>

#include "doxa/base/disjoint_sets.hpp"
#include "doxa/base/interner.hpp"
#include "doxa/engine/explicit/reduce/observed.hpp"

namespace doxa::explicit_engine {
namespace {

/// Nodes that the search for symmetries may visit, a fraction of a second's worth.
constexpr std::size_t search_allowance = std::size_t{1} << 22;

/// Numbers what formulas say after a renaming, up to the order and grouping of And and Or.
class FormulaKeys {
 public:
  FormulaKeys(const Partitioned& partitioned, const Observed& observed)
      : partitioned_(partitioned), atoms_(observed.atoms.begin(), observed.atoms.end()) {}

  std::vector<Word> of(const std::vector<Formula>& formulas, const Permutation& renaming) {
    atom_keys_ = partitioned_.atom_keys(atoms_, renaming);
    visited += renaming.size();
    return transformed(formulas, [&](const Formula& formula) { return key_of(formula); });
  }

  std::size_t visited = 0;

 private:
  void add_operands(const Formula& formula, bool flattens, std::vector<Word>& keys) {
    for (const Formula& operand : formula.operands()) {
      if (flattens && operand.op() == formula.op()) {
        add_operands(operand, true, keys);
      } else {
        keys.push_back(key_of(operand));
      }
    }
  }

  Word key_of(const Formula& formula) {
    ++visited;
    const Op op = formula.op();
    const bool is_unordered = op == Op::And || op == Op::Or;
    std::vector<Word> parts;
    add_operands(formula, is_unordered, parts);
    if (is_unordered) {
      sort_unique(parts);
    } else if (op == Op::Atom) {
      parts = {atom_keys_[std::ranges::lower_bound(atoms_, formula.atom_id()) - atoms_.begin()]};
    } else if (op == Op::All || op == Op::Exists) {
      parts.push_back(counts_runs_that_stop(formula) ? 1 : 0);
    } else if (op > Op::AU) {
      append_all(parts, formula.agents());
    }
    parts.push_back(static_cast<Word>(op));
    return keys_.intern(parts);
  }

  const Partitioned& partitioned_;
  std::vector<AtomId> atoms_;
  std::vector<Word> atom_keys_;
  Interner keys_;
};

}  // namespace

SymmetryClasses symmetry_classes(const Partitioned& partitioned, std::size_t agents,
                                 const Observed& observed) {
  const SymmetryClasses in_model =
      observed.sees_choices ? SymmetryClasses() : partitioned.interchangeable(observed);
  if (in_model.empty()) {
    return {};
  }
  FormulaKeys keys(partitioned, observed);
  Permutation renaming = indices_below<AgentId>(agents);
  const std::vector<Word> original = keys.of(observed.conditions, renaming);
  const std::size_t allowance = search_allowance + (agents * keys.visited);
  const auto can_swap = [&](AgentId left, AgentId right) {
    std::swap(renaming[left], renaming[right]);
    const bool can = keys.visited < allowance && keys.of(observed.conditions, renaming) == original;
    std::swap(renaming[left], renaming[right]);
    return can;
  };
  SymmetryClasses classes;
  for (const std::vector<AgentId>& candidates : in_model) {
    SymmetryClasses split;
    for (const AgentId agent : candidates) {
      const auto found = std::ranges::find_if(
          split, [&](const auto& members) { return can_swap(members[0], agent); });
      (found == split.end() ? split.emplace_back() : *found).push_back(agent);
    }
    append_all(classes, filtered(split, [](const auto& members) { return members.size() > 1; }));
  }
  return classes;
}

Permutation rotation_of(std::span<const AgentId> members, std::size_t count, std::size_t agents) {
  Permutation renaming = indices_below<AgentId>(agents);
  for (std::size_t i = 0; i < count; ++i) {
    renaming[members[i]] = members[(i + 1) % count];
  }
  return renaming;
}

// One swap and one rotation generate all permutations of a class.
std::vector<std::size_t> first_of_each_orbit(const Partitioned& partitioned, std::size_t agents,
                                             const std::vector<Formula>& formulas) {
  const Observed observed = observed_by(formulas, {});
  FormulaKeys keys(partitioned, observed);
  std::unordered_map<Word, std::uint32_t> first_with;
  DisjointSets orbits(formulas.size());
  const auto join_images = [&](const Permutation& renaming, bool is_identity) {
    const std::vector<Word> images = keys.of(formulas, renaming);
    for (std::uint32_t i = 0; i < images.size(); ++i) {
      const auto image =
          is_identity ? first_with.try_emplace(images[i], i).first : first_with.find(images[i]);
      if (image != first_with.end()) {
        const auto [first, later] = std::minmax({orbits.find(i), orbits.find(image->second)});
        orbits.join(first, later);
      }
    }
  };
  join_images(indices_below<AgentId>(agents), true);
  for (const std::vector<AgentId>& members : partitioned.interchangeable(observed)) {
    for (const std::size_t turned : {std::size_t{2}, members.size()}) {
      join_images(rotation_of(members, turned, agents), false);
    }
  }
  return filtered(indices_below<std::size_t>(formulas.size()),
                  [&](std::uint32_t i) { return orbits.find(i) == i; });
}

}  // namespace doxa::explicit_engine
