// The moves of a group depend only on the group and the world, and a lane has few groups. So each
// thread remembers them, and expanding a state is one look-up for each lane and a copy for each
// successor. Stories, sampling and the rarer semantics go through Agent, in the same order.

#include <fmt/core.h>

#include <utility>

#include "doxa/base/prefetch.hpp"
#include "doxa/lang/can/atoms.hpp"
#include "doxa/lang/can/saved_state.hpp"
#include "doxa/lang/can/space.hpp"
#include "doxa/lang/can/wording.hpp"
#include "doxa/model/narrator.hpp"

namespace doxa::can {
namespace {

class CanStepper final : public IntentionStepper, public Narrator {
 public:
  explicit CanStepper(const Space& space)
      : IntentionStepper(space.width()),
        space_(space),
        layout_(space.layout()),
        program_(layout_.terms.program),
        agent_(layout_),
        coverage_(layout_.terms),
        has_lead_limit_(layout_.terms.options.max_lead > 0) {}
  CanStepper(const CanStepper&) = delete;
  CanStepper& operator=(const CanStepper&) = delete;
  ~CanStepper() override { space_.add_coverage(coverage_.reached(false)); }

  void initial_states(StepSink& sink) override { write(space_.initial_state(), sink.add()); }

  void expand(const Word* state, StepSink& sink) override {
    if (has_lead_limit_ && outgrows_leads(state, sink)) {
      return;
    }
    if (layout_.has_control()) {
      pass_on(agent_.transitions(state), sink);
    } else if (layout_.lanes() == 1) {
      expand_lanes<2>(state, sink);
    } else if (layout_.lanes() == 2) {
      expand_lanes<3>(state, sink);
    } else {
      expand_lanes<4>(state, sink);
    }
  }

  void expand_intention(const Word* state, Word intention, StepSink& sink) override {
    pass_on(agent_.transitions_of(state, intention), sink);
  }

  Truth evaluate(const Word* state, AtomId atom) override {
    return truth_of(Atom::of(atom).holds(layout_, state, flags_));
  }

  // A single run needs no bound on its growth, so the next three know none.

  bool sample_step(const Word* state, Random& random, Word* next,
                   std::vector<Hazard>& /*hazards*/) override {
    const std::vector<Transition>& moves = agent_.transitions(state);
    if (moves.empty()) {
      return false;
    }
    const auto choices = std::ranges::count(moves, false, continues);
    const std::span<const Transition> choice = choice_at(moves, random.below(choices));
    std::uint64_t total = 0;
    for (const Transition& move : choice) {
      total += std::max<std::uint64_t>(weight_of(move), 1);
    }
    std::uint64_t ticket = random.below(total);
    const Transition* drawn = choice.data();
    for (; ticket >= std::max<std::uint64_t>(weight_of(*drawn), 1); ++drawn) {
      ticket -= std::max<std::uint64_t>(weight_of(*drawn), 1);
    }
    write(drawn->next, next);
    return true;
  }

  bool is_step(const Word* from, const Word* to) override { return find(from, to) != nullptr; }
  bool is_stop(const Word* state) override { return agent_.transitions(state).empty(); }

  Stepper& stepper() override { return *this; }
  std::vector<Fact> describe(const Word* state) override { return facts_of(layout_, state); }

  std::pair<std::vector<Fact>, std::vector<Fact>> describe_change(const Word* from,
                                                                  const Word* to) override {
    return {facts_of(layout_, from, to), facts_of(layout_, to, from)};
  }

  StepStory describe_step(const Word* from, const Word* to) override {
    const Transition* move = find(from, to);
    return move == nullptr ? StepStory() : story_of(layout_, *move, false);
  }

  StepStory describe_choice(const Word* state, std::size_t index) override {
    std::vector<Transition> moves = agent_.transitions(state);
    StepList unlimited(layout_.width());
    std::erase_if(moves, [&](const Transition& move) {
      return is_cut_off(move.intention, move.step, unlimited);
    });
    const std::span<const Transition> choice = choice_at(moves, index);
    return choice.empty() ? StepStory() : story_of(layout_, choice.front(), choice.size() > 1);
  }

  std::string save(const Word* state) override { return save_state(layout_, state); }

  std::optional<State> load(std::string_view text) override {
    const std::optional<Layout::Words> words = load_state(layout_, text);
    if (!words) {
      return std::nullopt;
    }
    return State(words->begin(), words->begin() + layout_.width());
  }

 private:
  /// A step of one member of a group.
  struct Move {
    Word world;
    Word group;
    Word emigrant;  ///< The new term if it belongs in another lane, or else none.
    Word lane : 2;  ///< Where the emigrant goes.
    Word continues : 1;
    Word is_cut_off : 1;  ///< Then `group` is the event that would be posted.
    Word odds : 28;
  };

  static bool continues(const Transition& move) { return move.step.continues; }

  static std::span<const Transition> choice_at(const std::vector<Transition>& moves,
                                               std::size_t index) {
    auto start = moves.begin();
    for (; index > 0 && start != moves.end(); --index) {
      start = std::find_if_not(start + 1, moves.end(), continues);
    }
    return {start,
            start == moves.end() ? start : std::find_if_not(start + 1, moves.end(), continues)};
  }

  std::uint64_t weight_of(const Transition& move) const {
    return move.is_up_to_environment ? 0 : program_.odds[move.step.odds].weight;
  }

  void write(const Layout::Words& state, Word* to) const {
    std::copy_n(state.begin(), layout_.width(), to);
  }

  const Transition* find(const Word* from, const Word* to) {
    for (const Transition& move : agent_.transitions(from)) {
      if (std::equal(to, to + layout_.width(), move.next.begin())) {
        return &move;
      }
    }
    return nullptr;
  }

  template <std::size_t Width>
  void expand_lanes(const Word* state, StepSink& sink) {
    moves_.tidy();
    std::array<Word, Width> from{};
    std::copy_n(state, Width, from.begin());
    // All lanes are looked up first, so that their cache misses overlap.
    std::array<Memo<Move>::List, Width> lists{};
    for (std::size_t lane = 1; lane < Width; ++lane) {
      if (from[lane] != Layout::empty_group) {
        const Memo<Move>::List* known = moves_.find(from[0], from[lane]);
        lists[lane] = known ? *known : list_moves(from[0], from[lane], sink);
        fetch_ahead<CacheLevel::First>(moves_[lists[lane]].data());
      }
    }
    for (std::size_t lane = 1; lane < Width; ++lane) {
      for (const Move& move : moves_[lists[lane]]) {
        if (move.is_cut_off) [[unlikely]] {
          report_recursion(move.group, sink);
          continue;
        }
        const Word joined = move.emigrant == none ? 0 : join(from[move.lane], move.emigrant);
        Word* next = open_outcome(move, sink);
        std::memcpy(next, from.data(), sizeof from);
        next[0] = move.world;
        next[lane] = move.group;
        if (move.emigrant != none) {
          next[move.lane] = joined;
        }
      }
    }
  }

  Word* open_outcome(const Move& move, StepSink& sink) const {
    if (!sink.wants_choices()) {
      return sink.add_outcome();
    }
    if (!move.continues) {
      sink.begin_choice({}, program_.odds[move.odds].cost);
    }
    return sink.add_outcome(program_.odds[move.odds].weight);
  }

  Memo<Move>::List list_moves(Word world, Word group, StepSink& sink) {
    std::vector<Move>& moves = moves_.items();
    const std::size_t start = moves.size();
    Word only = 0;
    Word previous = none;
    for (const Word term : layout_.members(group, only)) {
      if (std::exchange(previous, term) == term) {
        continue;
      }
      const std::size_t lane = layout_.lane_of(term);
      for (const Step& step : agent_.rules().steps(world, term)) {
        if (is_cut_off(term, step, sink)) {
          moves.push_back({world, step.subject, none, 0, 0, 1, 0});
          continue;
        }
        coverage_.record(term, step);
        const std::size_t target = step.term == none ? lane : layout_.lane_of(step.term);
        const Word next = layout_.replace(group, term, target == lane ? step.term : none, scratch_);
        moves.push_back({step.world, next, target == lane ? none : step.term,
                         static_cast<Word>(target), step.continues, 0, step.odds});
      }
    }
    return moves_.keep(world, group, start);
  }

  Word join(Word group, Word term) {
    if (const Memo<Word>::List* known = joins_.find(group, term)) {
      return joins_[*known].front();
    }
    joins_.tidy();
    const Word joined = joins_.items().emplace_back(layout_.replace(group, none, term, scratch_));
    joins_.keep(group, term, joins_.items().size() - 1);
    return joined;
  }

  void pass_on(const std::vector<Transition>& moves, StepSink& sink) {
    for (const Transition& move : moves) {
      if (is_cut_off(move.intention, move.step, sink)) {
        report_recursion(move.step.subject, sink);
        continue;
      }
      if (move.intention != none) {
        coverage_.record(move.intention, move.step);
      }
      if (!move.step.continues) {
        sink.begin_choice({}, program_.odds[move.step.odds].cost);
      }
      write(move.next, sink.add_outcome(weight_of(move)));
    }
  }

  bool is_cut_off(Word intention, const Step& step, StepSink& sink) {
    if (step.rule != Step::Rule::Post || !program_.events[step.subject].is_recursive) {
      return false;
    }
    const Word depth = layout_.terms.node(intention).depth;
    if (!growth_ && depth > 0) {
      growth_ = space_.growth(sink);
    }
    return depth > 0 && depth >= growth_->max_depth;
  }

  void report_recursion(Word posted, StepSink& sink) {
    const Word index = growth_->event == none ? posted : growth_->event;
    if (index != reported_event_) {
      const Event& event = program_.events[index];
      const std::string_view how_deep =
          growth_->event == none ? "more deeply than --max-depth allows" : "apparently without end";
      recursion_ = {
          Hazard::Kind::Cutoff,
          fmt::format("the event '{}' is posted inside its own plans {}; the search stopped at "
                      "depth {}",
                      event.name, how_deep, growth_->max_depth),
          fmt::format("each level keeps its backup plans, so no state repeats; to loop, write "
                      "'goal(done, {}, false)'; to search deeper, give --max-depth",
                      event.name),
          program_.plans[event.plans.front()].location};
      reported_event_ = index;
    }
    sink.report(recursion_);
  }

  bool outgrows_leads(const Word* state, StepSink& sink) const {
    const Word* world = layout_.terms.worlds[state[0]].data();
    const std::int64_t limit = layout_.terms.options.max_lead;
    for (std::size_t word = program_.bit_words; word < program_.world_words; ++word) {
      if (std::abs(std::int64_t{static_cast<std::int32_t>(world[word])}) > limit) {
        const Belief& belief = *std::ranges::find(program_.beliefs, word, &Belief::lead_word);
        sink.report({Hazard::Kind::Cutoff,
                     fmt::format("the weights for and against '{}' drift more than {} apart",
                                 belief.name, limit),
                     "to search further, give --max-lead",
                     {}});
        return true;
      }
    }
    return false;
  }

  const Space& space_;
  Layout& layout_;
  const Program& program_;
  Agent agent_;
  Coverage coverage_;
  bool has_lead_limit_;
  Memo<Move> moves_{20};
  Memo<Word> joins_{18};
  FlagCache flags_;
  std::vector<Word> scratch_;
  std::optional<Growth> growth_;
  Word reported_event_ = none;
  Hazard recursion_;
};

}  // namespace

std::unique_ptr<Stepper> Space::stepper() const {
  return std::make_unique<CanStepper>(*this);
}

std::unique_ptr<IntentionStepper> Space::intention_stepper() const {
  return std::make_unique<CanStepper>(*this);
}

std::unique_ptr<Narrator> Space::narrator() const {
  return std::make_unique<CanStepper>(*this);
}

}  // namespace doxa::can
