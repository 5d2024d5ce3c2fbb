// A walk gives each group a random weight, from nearly equal ones to strict priorities, and draws a
// few anew on the way, as probabilistic concurrency testing does (Burckhardt, Kothari, Musuvathi
// and Nagarakatte, ASPLOS 2010). It is directed by the formulas: a group that has just changed an
// atom often pauses, so that others can move while that lasts. In its second half the groups move
// in turn, which leads to a stop or a fair loop. The walk is then labelled like any partial graph.
#include "doxa/engine/explicit/race/random_walks.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/labelling/explainer.hpp"
#include "doxa/engine/explicit/race/search.hpp"
#include "doxa/engine/explicit/reduce/observed.hpp"
#include "doxa/logic/normal_form.hpp"

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t shortest_walk = 64;
constexpr std::size_t most_words_in_a_walk = std::size_t{1} << 23;
/// After each step, this many atoms are looked at.
constexpr std::size_t most_atoms_watched = 64;

bool may_rest_on_a_loop(const Evidence& evidence) {
  return evidence.omits.side_runs || std::ranges::any_of(evidence.paths, [](const Path& path) {
           return path.loop.has_value();
         });
}

}  // namespace

RandomWalks::RandomWalks(Task task, const Partitioned& partitioned)
    : task_(std::move(task)),
      is_fairness_feasible_(Fairness(task_, partitioned).others.empty()),
      conjuncts_(transformed(task_.properties,
                             [](const Property& each) { return conjuncts_of(each.formula); })),
      observed_(observed_by(transformed(task_.properties, &Property::formula), {})),
      groups_(partitioned.group_stepper(observed_)),
      explorer_(task_.model.space(), Explorer::Keep::States, 1, task_.budget),
      unfair_{explorer_, {}, task_.budget},
      fair_{explorer_, task_.fairness, task_.budget},
      starts_(task_.model.space().width(), false, &task_.budget),
      steps_(task_.model.space().width(), false, &task_.budget),
      weights_(partitioned.group_count()) {}

void RandomWalks::advance() {
  const std::size_t width = task_.model.space().width();
  if (walks_++ == 0) {
    groups_->stepper().initial_states(starts_);
  }
  if (starts_.size() == 0) {
    return;
  }
  // Each doubling of the length gets about the same time (Luby, Sinclair and Zuckerman, 1993).
  const std::size_t length = std::max(shortest_walk, 16 * weights_.size())
                             << std::min(std::countr_zero(walks_), 10);
  Walk walk(width);
  take_walk(walk, std::min(length, std::max(most_words_in_a_walk / (2 * width), shortest_walk)));
  judge(walk);
}

GroupId RandomWalks::pick(Random& random) {
  std::uint64_t total = 0;
  for (const GroupId group : enabled_) {
    total += weights_[group];
  }
  auto group = enabled_.begin();
  for (std::uint64_t ticket = random.below(total); ticket >= weights_[*group]; ++group) {
    ticket -= weights_[*group];
  }
  return *group;
}

void RandomWalks::take_walk(Walk& walk, std::size_t length) {
  Random random(walks_);
  const std::uint64_t spread = 1 + (random.one_in(2) ? random.below(4) : random.below(32));
  const auto draw_weight = [&] { return std::uint64_t{16} << random.below(spread); };
  std::ranges::generate(weights_, draw_weight);
  const bool pauses = !random.one_in(4);
  std::vector<AtomId> atoms(observed_.atoms.begin(), observed_.atoms.end());
  while (atoms.size() > most_atoms_watched) {
    std::swap(atoms[random.below(atoms.size())], atoms.back());
    atoms.pop_back();
  }
  Stepper& stepper = groups_->stepper();

  StateId at = walk.states.add(starts_[random.below(starts_.size())], no_state, task_.budget);
  GroupId mover = 0;
  std::map<std::pair<StateId, GroupId>, int> turns;
  for (std::size_t step = 0; step < 2 * length; ++step, ++steps_taken_) {
    task_.budget.check();
    groups_->find_enabled(walk.states[at], enabled_);
    if (enabled_.empty()) {
      walk.stop = stepper.is_stop(walk.states[at]) ? at : no_state;
      break;
    }
    const bool is_in_turn = step >= length;
    const auto next_in_turn = std::ranges::upper_bound(enabled_, mover);
    mover = !is_in_turn                      ? pick(random)
            : next_in_turn == enabled_.end() ? enabled_.front()
                                             : *next_in_turn;
    steps_.clear();
    groups_->expand_group(walk.states[at], mover, steps_);
    if (steps_.size() == 0 || (is_in_turn && ++turns[{at, mover}] > 3)) {
      break;
    }
    const Word* next = steps_[random.below(steps_.size())];
    const auto changes = [&](AtomId atom) {
      return stepper.evaluate(walk.states[at], atom) != stepper.evaluate(next, atom);
    };
    if (pauses && !is_in_turn && std::ranges::any_of(atoms, changes)) {
      weights_[mover] = random.one_in(2) ? 1 : draw_weight();
    } else if (random.one_in(length / 4)) {
      weights_[mover] = draw_weight();
    }
    const StateId reached = walk.states.add(next, at, task_.budget);
    walk.successors.resize(walk.states.size());
    if (!contains(walk.successors[at], reached)) {
      walk.successors[at].push_back(reached);
    }
    at = reached;
  }
  walk.successors.resize(walk.states.size());
}

void RandomWalks::judge(const Walk& walk) {
  EdgeLists edges;
  StateSet closed(walk.states.size());
  for (StateId state = 0; state < walk.states.size(); ++state) {
    edges.add(walk.successors[state], state == walk.stop);
  }
  if (walk.stop != no_state) {
    closed.insert(walk.stop);
  }
  const Graph graph{.states = walk.states,
                    .edges = edges,
                    .open = ~closed,
                    .initial_count = 1,
                    .has_all_initial_states = starts_.size() == 1 && starts_.is_complete(),
                    .stops_repeat = task_.model.space().traits().stops_repeat};
  std::optional<Labeller> unfair;
  std::optional<Labeller> fair;
  for (std::size_t property = 0; property < conjuncts_.size(); ++property) {
    if (task_.observer.is_settled(property)) {
      continue;
    }
    for (const Formula& conjunct : conjuncts_[property]) {
      std::optional<Answer> answer = answer_on(graph, conjunct, unfair, fair);
      if (answer && (answer->verdict == Verdict::Violated || conjuncts_[property].size() == 1)) {
        task_.observer.answer(property, std::move(*answer));
        break;
      }
    }
  }
}

std::optional<Answer> RandomWalks::answer_on(const Graph& graph, const Formula& formula,
                                             std::optional<Labeller>& unfair,
                                             std::optional<Labeller>& fair) {
  // A truth is left to the full search, unless it is plain that it cannot be vacuous.
  const bool may_prove =
      is_fairness_feasible_ && formula.op() == Op::EF && formula.operand().is_propositional();
  const auto answer_of = [&](Labeller& labeller) -> std::optional<Answer> {
    const Verdict verdict = labeller.verdict(formula);
    if (verdict != Verdict::Violated && !(verdict == Verdict::Holds && may_prove)) {
      return std::nullopt;
    }
    return Answer{.verdict = verdict,
                  .evidence = explain(labeller, formula, verdict == Verdict::Holds)};
  };
  if (is_fairness_feasible_) {
    std::optional<Answer> answer = answer_of(unfair ? *unfair : unfair.emplace(graph, unfair_));
    if (!answer || !answer->evidence || task_.fairness.empty()) {
      return answer;
    }
    if (!may_rest_on_a_loop(*answer->evidence)) {
      answer->evidence->omits.continuations = true;
      return answer;
    }
  }
  return answer_of(fair ? *fair : fair.emplace(graph, fair_));
}

}  // namespace doxa::explicit_engine
