// A perform goal that recurs as the last deed leaves a frame behind, and it takes a cycle to return
// from each. So the depth of a loop that can end is there for other intentions to see, and is kept.
//
// Below a plan that never returns, only the set of frames shows: to properties, and to a deed that
// drops a goal. From the first repeat up they are folded into that set. A step that comes back to a
// folded frame, or that needs their number, is cut off.

#include <algorithm>
#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/folding.hpp"
#include "doxa/lang/bdi/gwendolen/cycle.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi::gwendolen {

/// The top frame has just been given an endless plan.
void Cycle::fold_tail_calls() {
  Intention& intention = state_.current;
  const Frame top = intention.top(terms_);
  const std::vector<Term> bindable = variables_in(terms_, top.event);
  const auto can_change = [&](Term content) {
    return std::ranges::any_of(variables_in(terms_, content),
                               [&](Term each) { return contains(bindable, each); });
  };
  std::vector<Frame> frames = intention.all_frames(terms_);
  std::ranges::reverse(frames);
  frames.pop_back();

  // Each is (event, plan, deeds), and whether it shares variables with the top.
  std::vector<std::pair<Term, bool>> contents;
  std::set<std::pair<Term, bool>> seen;
  std::size_t whole = frames.size();
  for (std::size_t level = 0; level < frames.size(); ++level) {
    const Frame& frame = frames[level];
    const Term content = terms_.tuple({frame.event, frame.plan, frame.deeds});
    const bool is_shared = can_change(content);
    const std::pair key(is_shared ? content : normalise(terms_, content), is_shared);
    if (whole == frames.size() &&
        (is_folded(frame) || (level >= program_.whole_frames && seen.contains(key)))) {
      whole = level;
      contents.clear();
      seen.clear();
    }
    if (seen.insert(key).second) {
      contents.push_back(key);
    }
  }
  if (whole == frames.size()) {
    return;
  }
  std::ranges::stable_sort(contents, {}, [&](const std::pair<Term, bool>& each) {
    return folding_order(each.first, context_);
  });
  Word used = terms_.variables(intention.pack(terms_));
  intention.pop_to(terms_, whole);
  for (const auto& [content, is_shared] : contents) {
    const Term placed = is_shared ? content : shift(terms_, content, used);
    used = std::max(used, terms_.variables(placed));
    intention.push(terms_, {terms_.argument(placed, 0), terms_.argument(placed, 1),
                            terms_.argument(placed, 2), names_.folded});
  }
  intention.push(terms_, top);
}

/// For a frame that is about to be resumed, or dropped with those above it.
void Cycle::need_whole(const Frame& frame) const {
  if (is_folded(frame)) {
    throw needs_whole_stack("leaves a loop of perform goals", context_);
  }
}

/// Waiting intentions are ranked by their rows, of which a folded one has at least those counted.
/// `ranked` has them in that order.
void Cycle::need_ranks(const std::vector<std::pair<std::size_t, Term>>& ranked) const {
  for (std::size_t i = 0; i < ranked.size(); ++i) {
    const auto [rows, queued] = ranked[i];
    const bool is_surely_last = i + 1 == ranked.size() && (i == 0 || ranked[i - 1].first < rows);
    if (rows > 0 && !is_surely_last &&
        std::ranges::any_of(Intention::unpack(terms_, queued).all_frames(terms_),
                            [&](const Frame& frame) { return is_folded(frame); })) {
      throw needs_whole_stack("ranks its waiting intentions by their depths", context_);
    }
  }
}

}  // namespace doxa::bdi::gwendolen
