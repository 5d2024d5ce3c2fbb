// A round expands one slice of one level, in pieces that the threads take in order. Whatever ends
// a round early, a full store or a limit, the pieces finished without a break from its start are
// kept and the others are done again. So the states below `expanded_` always have all their steps
// recorded, once each, and the store grows only while no thread uses it.

#include "doxa/engine/explicit/search/explorer.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t largest_slice = std::size_t{1} << 18;
constexpr std::size_t smallest_piece = 64;
constexpr std::size_t largest_piece = BulkStepper::most_states;

}  // namespace

Explorer::Explorer(const StateSpace& space, Keep keep, unsigned threads, Budget& budget)
    : store_(space.width()), space_(space), keep_(keep), budget_(budget), team_(threads) {
  expanders_.resize(team_.size());
}

Expander& Explorer::expander(unsigned member) {
  if (!expanders_[member]) {
    const std::uint64_t limit = budget_.limits().states;
    const std::size_t unused = std::size_t{team_.size()} * StateStore::allotment_size;
    const std::size_t most_allotted = limit == 0 || limit >= no_state ? no_state : limit + unused;
    // Models need not expect two steppers to be made at once.
    const std::lock_guard lock(making_expander_);
    expanders_[member] = std::make_unique<Expander>(space_, store_, budget_, most_allotted);
    allotments_.push_back(&expanders_[member]->allotment());
  }
  return *expanders_[member];
}

void Explorer::advance(std::size_t most) {
  const std::uint64_t limit = budget_.limits().states;
  if (limit != 0 && store_.size() > limit) {
    throw Stopped(StopReason::States);
  }
  if (store_full_) {
    store_.grow(team_, budget_);
    store_full_ = false;
  }
  try {
    if (!initial_listed_) {
      list_initial_states();
      return;
    }
    if (expanded_ == level_end_) {
      level_end_ = store_.size();
    }
    const std::size_t count = std::min({level_end_ - expanded_, largest_slice, most});
    const std::size_t even_share = count / (std::size_t{16} * team_.size());
    expand_slice(expanded_ + count, std::clamp(even_share, smallest_piece, largest_piece));
  } catch (const StoreFull&) {
    store_full_ = true;
  }
}

void Explorer::finish() {
  while (!finished()) {
    advance();
  }
}

void Explorer::list_initial_states() {
  const auto close_round = [&] {
    store_.seal(allotments_);
    initial_count_ = store_.size();
  };
  try {
    initial_whole_ = expander(0).add_initial_states();
  } catch (...) {
    close_round();
    throw;
  }
  close_round();
  initial_listed_ = true;
}

void Explorer::expand_slice(std::size_t end, std::size_t piece) {
  const std::size_t pieces = (end - expanded_ + piece - 1) / piece;
  expansions_.resize(std::max(expansions_.size(), pieces));
  for (std::size_t i = 0; i < pieces; ++i) {
    expansions_[i].finished = false;
  }

  const auto close_round = [&] {
    const StateStore::Renumbering renumbering = store_.seal(allotments_);
    std::size_t done = 0;
    while (done < pieces && expansions_[done].finished) {
      ++done;
    }
    absorb(done, renumbering);
    expanded_ = std::min(expanded_ + done * piece, end);
  };
  try {
    team_.share(expanded_, end, piece, [&](unsigned member, std::size_t from, std::size_t to) {
      Expansion& result = expansions_[(from - expanded_) / piece];
      expander(member).expand(from, to, keep_ == Keep::Edges, result);
    });
  } catch (...) {
    close_round();
    throw;
  }
  close_round();
}

void Explorer::absorb(std::size_t pieces, const StateStore::Renumbering& renumbering) {
  if (keep_ == Keep::Edges) {
    append_edges(pieces, renumbering);
  }
  for (const Expansion& expansion : std::span(expansions_).first(pieces)) {
    transitions_ += expansion.transitions;
    stop_count_ += expansion.stops.size();
    if (!expansion.stops.empty()) {
      first_stop_ = std::min(first_stop_, expansion.stops.front());
    }
    append_all(gaps_, expansion.gaps);
  }
}

void Explorer::append_edges(std::size_t pieces, const StateStore::Renumbering& renumbering) {
  std::vector<std::pair<std::size_t, std::uint64_t>> places;
  std::size_t lists = edges_.count;
  std::uint64_t targets = edges_.starts[lists];
  for (const Expansion& expansion : std::span(expansions_).first(pieces)) {
    places.emplace_back(lists, targets);
    lists += expansion.ends.size();
    targets += expansion.targets.size();
  }
  edges_.starts.reserve(lists + 1);
  edges_.targets.reserve(targets + 1);
  edges_.stops.extend(lists);

  constexpr std::size_t pieces_at_once = 16;
  team_.share(0, pieces, pieces_at_once, [&](unsigned, std::size_t from, std::size_t to) {
    for (std::size_t i = from; i < to; ++i) {
      auto [list, first_target] = places[i];
      std::ranges::transform(expansions_[i].targets, &edges_.targets[first_target],
                             std::cref(renumbering));
      for (const std::uint64_t end : expansions_[i].ends) {
        edges_.starts[++list] = first_target + end;
      }
    }
  });
  for (const Expansion& expansion : std::span(expansions_).first(pieces)) {
    for (const StateId stop : expansion.stops) {
      edges_.stops.insert(stop);
    }
  }
  edges_.count = lists;
}

std::vector<Occurrence> Explorer::occurrences() const {
  std::vector<Occurrence> all;
  for (const auto& member : expanders_) {
    if (member) {
      for (const Occurrence& occurrence : member->occurrences()) {
        note_occurrence(all, occurrence.hazard, occurrence.state);
      }
    }
  }
  std::ranges::stable_sort(all, {}, &Occurrence::state);
  return all;
}

Graph Explorer::graph() const {
  StateSet open(store_.size());
  for (const StateId gap : gaps_) {
    open.insert(gap);
  }
  for (std::size_t state = edges_.count; state < store_.size(); ++state) {
    open.insert(state);
  }
  return {.states = store_,
          .edges = edges_,
          .open = std::move(open),
          .initial_count = initial_count_,
          .has_all_initial_states = initial_whole_,
          .stops_repeat = space_.traits().stops_repeat};
}

void Explorer::for_states(std::size_t begin, std::size_t end,
                          const std::function<void(Stepper&, StateId, StateId)>& work) {
  constexpr std::size_t piece = 4096;
  team_.share(begin, end, piece, [&](unsigned member, std::size_t from, std::size_t to) {
    budget_.check();
    work(expander(member).stepper(), from, to);
  });
}

}  // namespace doxa::explicit_engine
