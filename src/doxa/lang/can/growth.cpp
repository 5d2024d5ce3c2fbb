// A fixed bound on depth cannot serve: a counter may end after 50,000 nested plans, while a
// recursion that branches has too many states at depth 20. So two short searches settle it.
//
// The first always goes on from the deepest state. If an intention is deeper than the number of
// (beliefs, event) pairs that were ever posted, one pair is nested in itself, and left alone it can
// do so again for ever. Goals and other intentions blur that argument, hence a generous margin.
// If the recursion is endless, the second search finds the greatest depth that is still cheap.

#include "doxa/lang/can/growth.hpp"

#include <map>
#include <queue>
#include <tuple>
#include <unordered_set>

#include "doxa/lang/can/agent.hpp"

namespace doxa::can {
namespace {

constexpr std::size_t margin = 128;
/// In transitions: how long the first search goes on, in all and without getting deeper.
constexpr std::size_t most_effort = 3'000'000;
constexpr std::size_t patience = 200'000;
/// In transitions: how large a search may become before its recursion is cut off.
constexpr std::size_t cheap_search = 300'000;

struct WordsHash {
  std::size_t operator()(const Layout::Words& words) const {
    return hash_words(words.data(), words.size());
  }
};

class GrowthAnalyser {
 public:
  GrowthAnalyser(Layout& layout, const Layout::Words& initial, StepSink& sink)
      : terms_(layout.terms), agent_(layout), initial_(initial), sink_(sink) {}

  Growth analyse() {
    const bool is_endless = dive();
    return {most_nested_event(), is_endless ? affordable_depth() : none,
            static_cast<Word>(posted_at_.size())};
  }

 private:
  using Seen = std::unordered_set<Layout::Words, WordsHash>;

  bool posts_recursively(const Step& step) const {
    return step.rule == Step::Rule::Post && terms_.program.events[step.subject].is_recursive;
  }
  Word depth_of(Word term) const { return term == none ? 0 : terms_.node(term).depth; }

  const std::vector<Transition>& expand(const Layout::Words& state) {
    sink_.keep_alive();
    const std::vector<Transition>& listed = agent_.transitions(state.data());
    effort_ += listed.size();
    return listed;
  }

  bool dive() {
    // Of equally deep states the latest comes first, and of its successors one that is no retreat.
    using Entry = std::tuple<Word, std::size_t, Layout::Words>;
    std::priority_queue<Entry> open;
    open.emplace(0, 0, initial_);
    Seen seen{initial_};
    std::size_t last_record = 0;
    while (!open.empty() && effort_ < most_effort && effort_ < last_record + patience) {
      const auto [reached, age, state] = open.top();
      open.pop();
      for (const Transition& move : expand(state)) {
        const Word depth = depth_of(move.step.term);
        if (posts_recursively(move.step)) {
          posts_.insert(state[0] | (std::uint64_t{move.step.subject} << 32));
          if (depth >= posted_at_.size()) {
            posted_at_.resize(depth + 1, none);
            last_record = effort_;
          }
          posted_at_[depth] = move.step.subject;
        }
        if (seen.insert(move.next).second) {
          open.emplace(rank(move, reached), seen.size(), move.next);
        }
      }
      if (posted_at_.size() > margin + 2 * (posts_.size() + terms_.program.events.size())) {
        return true;
      }
    }
    return false;
  }

  /// The total depth of the state's intentions.
  Word rank(const Transition& move, Word before) const {
    return before + depth_of(move.step.term) - depth_of(move.intention);
  }

  Word most_nested_event() const {
    std::map<Word, std::size_t> counts;
    Word most = none;
    for (const Word event : posted_at_) {
      if (event != none && ++counts[event] > counts[most]) {
        most = event;
      }
    }
    return most;
  }

  /// Explores with a growing bound, putting off each post that the bound forbids.
  Word affordable_depth() {
    const auto is_posted = [](Word event) { return event != none; };
    const auto least =
        static_cast<Word>(std::ranges::find_if(posted_at_, is_posted) - posted_at_.begin() + 1);
    const auto most = static_cast<Word>(least + 8 + 2 * posts_.size());
    std::map<Word, std::vector<Layout::Words>> waiting{{least, {initial_}}};
    Seen seen;
    effort_ = 0;
    for (Word bound = least; bound <= most; ++bound) {
      std::vector<Layout::Words>& open = waiting[bound];
      while (!open.empty()) {
        const Layout::Words state = open.back();
        open.pop_back();
        if (effort_ > cheap_search) {
          return std::max(least, bound - 1);
        }
        if (!seen.insert(state).second) {
          continue;
        }
        for (const Transition& move : expand(state)) {
          const Word needed = posts_recursively(move.step) ? depth_of(move.intention) + 1 : 0;
          waiting[std::max(bound, needed)].push_back(move.next);
        }
      }
    }
    return most;
  }

  const Terms& terms_;
  Agent agent_;
  const Layout::Words& initial_;
  StepSink& sink_;
  std::size_t effort_ = 0;
  std::unordered_set<std::uint64_t> posts_;
  std::vector<Word> posted_at_;  ///< By depth: the recursive event that was last posted there.
};

}  // namespace

Growth analyse_growth(Layout& layout, const Layout::Words& initial, StepSink& sink) {
  return GrowthAnalyser(layout, initial, sink).analyse();
}

}  // namespace doxa::can
