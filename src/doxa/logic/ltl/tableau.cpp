// Couvreur's tableau. A state is a set of terms that the run must satisfy. Unfolding them by
//   f U g = g | (f & X (f U g))     f R g = g & (f | X (f R g))
// gives covers: what must hold now, what is owed next, and which U were put off. A cover that asks
// for more than another in all three ways is dropped.
//
// A recurrence GF f is not unfolded. Every edge puts it off, and has one twin for each recurrence
// that meets just that one: runs can meet them in turn, so n of them cost n + 1 edges, not 2^n.

#include <algorithm>

#include "doxa/logic/ltl/draft.hpp"

namespace doxa::ltl {
namespace {

/// A cover is one set of items, each a role in its top bits and a literal or term below.
using Cover = IdSet;
using Covers = std::vector<Cover>;

constexpr std::uint32_t owed_role = 1U << 30;
constexpr std::uint32_t postponed_role = 2U << 30;

IdSet united(const IdSet& left, const IdSet& right) {
  IdSet all;
  all.reserve(left.size() + right.size());
  std::ranges::set_union(left, right, std::back_inserter(all));
  return all;
}

void make_set(IdSet& ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

bool is_contradictory(const Cover& cover) {
  const auto clash = [](std::uint32_t a, std::uint32_t b) { return a < owed_role && (a ^ 1) == b; };
  return std::ranges::adjacent_find(cover, clash) != cover.end();
}

IdSet items_in(const Covers& covers) {
  IdSet items;
  for (const Cover& cover : covers) {
    items.insert(items.end(), cover.begin(), cover.end());
  }
  make_set(items);
  return items;
}

class Tableau {
 public:
  Tableau(const Terms& terms, Budget& budget) : terms_(terms), budget_(budget) {}

  Draft build(TermId start) {
    state_for(owed_for(start));
    Draft draft;
    while (draft.size() < states_.size()) {
      draft.push_back(edges_of(*states_[draft.size()]));
    }
    return draft;
  }

 private:
  std::uint32_t state_for(IdSet owed) {
    const auto [entry, is_new] = state_ids_.emplace(std::move(owed), states_.size());
    if (is_new) {
      states_.push_back(&entry->first);
    }
    return entry->second;
  }

  /// The term's conjuncts, and all that they are sure to unfold in the same step. With the latter,
  /// G F f and `G F f & F f` are one state.
  const IdSet& owed_for(TermId id) {
    if (const auto found = owed_.find(id); found != owed_.end()) {
      return found->second;
    }
    const Term& term = terms_[id];
    IdSet owed;
    if (term.kind == Kind::And) {
      for (const TermId operand : term.operands) {
        const IdSet& part = owed_for(operand);
        owed.insert(owed.end(), part.begin(), part.end());
      }
      make_set(owed);
    } else if (term.kind == Kind::Release && !terms_.is_recurrence(id)) {
      owed = united({owed_role | id}, owed_for(term.operands[1]));
    } else if (term.kind != Kind::True) {
      owed = {owed_role | id};
    }
    return owed_.emplace(id, std::move(owed)).first->second;
  }

  const Covers& covers_of(TermId id) {
    if (const auto found = covers_.find(id); found != covers_.end()) {
      return found->second;
    }
    return covers_.emplace(id, unfold(id)).first->second;
  }

  Covers unfold(TermId id) {
    const Term& term = terms_[id];
    switch (term.kind) {
      case Kind::Literal:
        return {Cover{term.literal}};
      case Kind::Next:
        return {owed_for(term.operands[0])};
      case Kind::Until: {
        const Cover later = united(owed_for(id), {postponed_role | id});
        return sum(product(covers_of(term.operands[0]), {later}), covers_of(term.operands[1]));
      }
      case Kind::Release:
        if (terms_.is_recurrence(id)) {
          return {owed_for(id)};
        }
        return product(covers_of(term.operands[1]),
                       sum({owed_for(id)}, covers_of(term.operands[0])));
      case Kind::True:
      case Kind::And:
        return product_of(term.operands);
      default:
        break;
    }
    Covers covers;
    for (const TermId operand : term.operands) {
      std::ranges::copy(covers_of(operand), std::back_inserter(covers));
    }
    return minimal(std::move(covers));
  }

  Covers product_of(const std::vector<TermId>& ids) {
    Covers covers = {Cover{}};
    for (const TermId id : ids) {
      covers = product(covers, covers_of(id));
    }
    return covers;
  }

  Covers sum(Covers left, const Covers& right) {
    left.insert(left.end(), right.begin(), right.end());
    return minimal(std::move(left));
  }

  Covers product(const Covers& left, const Covers& right) {
    Covers covers;
    for (const Cover& one : left) {
      budget_.check();
      for (const Cover& other : right) {
        if (Cover both = united(one, other); !is_contradictory(both)) {
          covers.push_back(std::move(both));
        }
      }
    }
    // Minimal covers over different items have a minimal product.
    const IdSet left_items = items_in(left);
    const IdSet right_items = items_in(right);
    if (united(left_items, right_items).size() == left_items.size() + right_items.size()) {
      return covers;
    }
    return minimal(std::move(covers));
  }

  Covers minimal(Covers covers) {
    std::ranges::stable_sort(covers, {}, &Cover::size);
    Covers kept;
    std::vector<std::uint64_t> signatures;
    for (Cover& cover : covers) {
      budget_.check();
      std::uint64_t signature = 0;
      for (const std::uint32_t item : cover) {
        signature |= std::uint64_t{1} << (item * 0x9e3779b9U >> 26);
      }
      bool needed = true;
      for (std::size_t i = 0; needed && i < kept.size(); ++i) {
        needed = (signatures[i] & ~signature) != 0 || !std::ranges::includes(cover, kept[i]);
      }
      if (needed) {
        kept.push_back(std::move(cover));
        signatures.push_back(signature);
      }
    }
    return kept;
  }

  /// The terms of a state that none of the others unfolds.
  std::vector<TermId> roots_of(const IdSet& owed) {
    std::vector<bool> covered(owed.size());
    std::vector<TermId> roots;
    for (std::size_t i = owed.size(); i-- > 0;) {  // A term has a higher id than its operands.
      if (!covered[i]) {
        roots.push_back(owed[i] ^ owed_role);
        for (const std::uint32_t item : owed_for(roots.back())) {
          covered[std::ranges::lower_bound(owed, item) - owed.begin()] = true;
        }
      }
    }
    return roots;
  }

  std::vector<DraftEdge> edges_of(const IdSet& owed) {
    IdSet recurrences;
    for (const std::uint32_t item : owed) {
      if (terms_.is_recurrence(item ^ owed_role)) {
        recurrences.push_back(item ^ owed_role);
      }
    }
    std::vector<DraftEdge> edges;
    for (const Cover& cover : product_of(roots_of(owed))) {
      budget_.check();
      DraftEdge edge = edge_for(cover);
      edge.postponed = united(edge.postponed, recurrences);
      for (const TermId recurrence : recurrences) {
        add_twins(edge, recurrence, edges);
      }
      edges.push_back(std::move(edge));
    }
    return edges;
  }

  DraftEdge edge_for(const Cover& cover) {
    const auto owed = std::ranges::lower_bound(cover, owed_role);
    const auto postponed = std::ranges::lower_bound(cover, postponed_role);
    DraftEdge edge{state_for({owed, postponed}), {cover.begin(), owed}, {postponed, cover.end()}};
    for (std::uint32_t& item : edge.postponed) {
      item ^= postponed_role;
    }
    return edge;
  }

  void add_twins(const DraftEdge& edge, TermId recurrence, std::vector<DraftEdge>& edges) {
    const TermId goal = terms_[terms_[recurrence].operands[1]].operands[1];
    for (const Cover& cover : covers_of(goal)) {
      DraftEdge twin{edge.target, united(edge.guard, cover), edge.postponed};
      std::erase(twin.postponed, recurrence);
      if (!is_contradictory(twin.guard)) {
        edges.push_back(std::move(twin));
      }
    }
  }

  const Terms& terms_;
  Budget& budget_;
  std::unordered_map<TermId, IdSet> owed_;
  std::unordered_map<TermId, Covers> covers_;
  std::map<IdSet, std::uint32_t> state_ids_;
  std::vector<const IdSet*> states_;
};

}  // namespace

Draft build_tableau(const Terms& terms, TermId start, Budget& budget) {
  return Tableau(terms, budget).build(start);
}

}  // namespace doxa::ltl
