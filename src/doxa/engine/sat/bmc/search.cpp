#include "doxa/engine/sat/bmc/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "doxa/base/vectors.hpp"
#include "doxa/model/system/sat_solver.hpp"

// A problem for one bound contains those for all smaller ones, so the bound may jump, and a
// question that proves hard may be left for a larger one. Each round tries one path and two at the
// full bound, four at half of it, and so on: every level costs about the same, and any witness is
// within reach of some round.

namespace doxa::sat_engine {
namespace {

/// Without --bound. A small model would otherwise fill the memory with a property that holds.
constexpr std::size_t longest_path = 100'000;
constexpr std::size_t every_bound = std::numeric_limits<std::size_t>::max();
/// What tidying a witness may spend on one question, and in vain in a row, as gates times
/// questions.
constexpr int tidying_conflicts = 1000;
constexpr std::size_t tidying_work = 1'000'000;

}  // namespace

struct Search::Level {
  Query query;
  SatSolver solver;
  std::size_t demands_given = 0;
  std::size_t least_open_bound = 0;  ///< There is no witness for a smaller one.

  Level(const Search& search, std::size_t paths)
      : query(search.machine_, search.goal_, search.plan_, paths, search.needs_lassos_),
        solver(query.problem().circuit, &search.machine_.budget()) {
    solver.require(query.starts_initially());
  }

  void deepen_to(std::size_t bound) {
    query.deepen_to(bound);
    const std::vector<Bit>& demands = query.problem().demands;
    for (; demands_given < demands.size(); ++demands_given) {
      query.machine().budget().check();
      solver.require(demands[demands_given]);
    }
  }
};

Search::Search(Machine& machine, Continuation& continuation, Goal goal, const Options& options)
    : machine_(machine),
      continuation_(continuation),
      goal_(std::move(goal)),
      options_(options),
      last_bound_(std::min<std::uint64_t>(options.bound.value_or(longest_path), 1U << 30)) {}

Search::~Search() = default;

void Search::restart() {
  levels_.clear();
  turn_ = 0;
  more_paths_help_from_.reset();
  plan_ = plan_steps(machine_, goal_, options_.reductions, needs_lassos_);
  levels_.push_back(std::make_unique<Level>(*this, 1));
}

void Search::start_from(Snapshot state) {
  start_ = std::move(state);
  turn_ = 0;
  more_paths_help_from_.reset();
  for (const auto& level : levels_) {
    level->least_open_bound = 0;
  }
}

bool Search::might_do_better_unshared() const {
  constexpr std::size_t most_gates = 50'000;
  return stalls_ > 0 && !plan_.shared.empty() && machine_.circuit().size() <= most_gates;
}

std::unique_ptr<Search> Search::unshared() const {
  Options options = options_;
  options.reductions.shared_steps = false;
  auto search = std::make_unique<Search>(machine_, continuation_, goal_, options);
  search->start_ = start_;
  search->needs_lassos_ = needs_lassos_;
  return search;
}

std::size_t Search::depth() const {
  return bound_at(0);
}

std::size_t Search::bound_at(std::size_t level) const {
  return std::min(last_bound_, reach_ >> (std::max<std::size_t>(level, 1) - 1));
}

bool Search::wants_level(std::size_t level) const {
  const std::size_t bound = bound_at(level);
  const std::size_t paths = std::size_t{1} << level;
  // Links join each pair of paths, so their cost grows with the square.
  const bool is_affordable = paths <= 2 + reach_ / 2 && paths * paths <= 4 + 16 * reach_;
  return more_paths_help_from_ && *more_paths_help_from_ <= bound && is_affordable &&
         paths / 2 < goal_.most_paths(std::max(bound, reach_ / 2));
}

Status Search::advance() {
  if (levels_.empty()) {
    restart();
  }
  // Two paths can do all that one can, and to prove that one is too few may be the hard part.
  if (turn_ == 0 && stalls_ > 0 && wants_level(1)) {
    turn_ = 1;
  }
  if (turn_ == levels_.size()) {
    const std::size_t paths = std::min(std::size_t{1} << turn_, goal_.most_paths(every_bound));
    levels_.push_back(std::make_unique<Level>(*this, paths));
  }
  if (attempt(*levels_[turn_], bound_at(turn_))) {
    if (take_solution(*levels_[turn_])) {
      return Status::Found;
    }
    needs_lassos_ = true;
    restart();
    return Status::Open;
  }
  // If this level was too hard, so is the next.
  const bool is_decided = bound_at(turn_) < levels_[turn_]->least_open_bound;
  has_stalled_this_round_ = turn_ < 2 ? !is_decided : has_stalled_this_round_;
  std::size_t& least_for_one = levels_.front()->least_open_bound;
  least_for_one = std::max(least_for_one, levels_[turn_]->least_open_bound);
  if ((is_decided || turn_ == 0) && wants_level(turn_ + 1)) {
    ++turn_;
    return Status::Open;
  }
  turn_ = 0;
  return finish_round();
}

std::vector<Bit> Search::assumptions_for(Level& level, std::size_t bound) const {
  std::vector<Bit> assumptions = level.query.within(bound);
  const std::vector<Bit>& first = level.query.tracks().front().run.state(0);
  for (Slot slot = 0; start_ && slot < first.size(); ++slot) {
    if (!is_constant(first[slot])) {
      assumptions.push_back(first[slot].negated_if(!(*start_)[slot]));
    }
  }
  assumptions.push_back(!level.query.wishful());
  return assumptions;
}

bool Search::attempt(Level& level, std::size_t bound) {
  if (bound < level.least_open_bound) {
    return false;
  }
  level.deepen_to(bound);
  std::vector<Bit> assumptions = assumptions_for(level, bound);
  const std::optional<bool> is_found = level.solver.solve_within(conflicts_, assumptions);
  if (is_found == true) {
    return true;
  }
  if (is_found) {
    const std::vector<Bit> ends = level.query.within(bound);
    const bool bound_matters =
        std::any_of(ends.begin(), ends.end(), [&](Bit end) { return level.solver.needed(end); });
    const bool paths_matter = level.solver.needed(assumptions.back());
    level.least_open_bound = bound_matters || paths_matter ? bound + 1 : every_bound;
    if (!paths_matter) {
      return false;
    }
  }
  if (!more_paths_help_from_ && goal_.contains(Goal::Kind::Link)) {
    assumptions.pop_back();
    if (level.solver.solve_within(conflicts_, assumptions) != false) {
      more_paths_help_from_ = bound == 0 ? 0 : bound * 3 / 4;
    }
  }
  return false;
}

/// False if a path of the solution may be unable to go on for ever.
bool Search::take_solution(Level& level) {
  std::vector<bool> values = level.solver.values();
  Witness witness = read_witness(level.query, values);
  for (const Snapshot& end : witness.open_ends) {
    if (!continuation_.exists_from(end)) {
      return false;
    }
  }
  values_ = std::move(values);
  witness_ = std::move(witness);
  return true;
}

Status Search::finish_round() {
  if (std::exchange(has_stalled_this_round_, false)) {
    conflicts_ = std::min(conflicts_ + conflicts_ / 2, 1'000'000);
    if (++stalls_ % 2 == 1 || reach_ >= last_bound_) {
      return Status::Open;
    }
  }
  // At the last bound, further rounds only add paths.
  const bool may_add_paths =
      more_paths_help_from_ && reach_ < std::max<std::size_t>(4 * last_bound_, 64);
  if (levels_.front()->least_open_bound == every_bound ||
      (reach_ >= last_bound_ && !may_add_paths)) {
    return Status::Exhausted;
  }
  if (reach_ >= last_bound_) {
    reach_ = 2 * reach_ + 1;
  } else {
    reach_ = std::min(last_bound_, reach_ + std::min<std::size_t>(1 + reach_ / 4, 256));
  }
  return Status::Open;
}

std::string Search::extent() const {
  if (levels_.empty() || levels_.front()->least_open_bound == 0) {
    return {};
  }
  const std::size_t bound = std::min(levels_.front()->least_open_bound - 1, last_bound_);
  if (levels_.front()->least_open_bound == every_bound && !options_.bound) {
    return "at any bound";
  }
  std::string text = fmt::format("within {} step{}", bound, bound == 1 ? "" : "s");
  std::size_t paths = 1;
  for (const auto& level : levels_) {
    if (level->least_open_bound > bound) {
      paths = level->query.tracks().size();
    }
  }
  if (more_paths_help_from_ && paths < goal_.most_paths(bound)) {
    text += fmt::format(" and {} path{}", paths, paths == 1 ? "" : "s");
  }
  return text;
}

std::vector<bool> Search::decisive_slots() {
  Query& query = levels_[turn_]->query;
  if (!witness_.open_ends.empty() && !continuation_.no_state_stops()) {
    std::vector<bool> all(machine_.slots().size(), true);
    return all;
  }
  return decisive_inputs(query.problem().circuit, query.problem().demands,
                         query.tracks().front().run.state(0), values_);
}

Evidence Search::tidy_evidence() {
  Level& level = *levels_[turn_];
  try {
    drop_steps(level);
    if (!plan_.shared.empty()) {
      drop_firings(level);
      try_without_sharing();
    }
  } catch (const Stopped&) {
    return witness_.evidence;  // A limit must not cost a witness that is already there.
  }
  return witness_.evidence;
}

bool Search::improve(Level& level, const std::vector<Bit>& assumptions) {
  return level.solver.solve_within(tidying_conflicts, assumptions) == true && take_solution(level);
}

void Search::drop_steps(Level& level) {
  std::size_t low = level.least_open_bound;
  while (low < witness_.steps) {
    const std::size_t middle = (low + witness_.steps - 1) / 2;
    if (!improve(level, assumptions_for(level, middle))) {
      low = middle + 1;
    }
  }
}

/// Tries to do without half of the moves that fire, then without each half of that, and so on.
void Search::drop_firings(Level& level) {
  std::vector<Bit> fired;
  std::vector<Bit> idle;
  for (const Query::Track& track : level.query.tracks()) {
    for (std::size_t position = 0; position < witness_.steps; ++position) {
      for (const Unrolling::Firing& firing : track.run.step(position)) {
        (firing.fires.value_in(values_) ? fired : idle).push_back(!firing.fires);
      }
    }
  }
  const std::size_t patience = std::max<std::size_t>(
      tidying_work / level.query.problem().circuit.size(), 2 * std::bit_width(fired.size()));
  const auto is_met = [&](Bit bit) { return bit.value_in(values_); };
  std::vector<std::span<const Bit>> parts{fired};
  for (std::size_t failures = 0; !parts.empty() && failures < patience;) {
    const std::span<const Bit> part = parts.back();
    parts.pop_back();
    if (std::all_of(part.begin(), part.end(), is_met)) {
      continue;
    }
    std::vector<Bit> assumptions = assumptions_for(level, witness_.steps);
    append_all(assumptions, part);
    append_all(assumptions, idle);
    std::copy_if(fired.begin(), fired.end(), std::back_inserter(assumptions), is_met);
    failures = improve(level, assumptions) ? 0 : failures + 1;
    if (part.size() > 1) {
      parts.push_back(part.first(part.size() / 2));
      parts.push_back(part.subspan(part.size() / 2));
    }
  }
}

/// A witness of the fewest shared steps need not have the fewest moves. On a small problem, look
/// for one that does.
void Search::try_without_sharing() {
  constexpr std::size_t most_gates = 40'000;
  std::size_t moves = 0;
  for (const Path& path : witness_.evidence.paths) {
    moves = std::max(moves, path.states.size() - (path.loop ? 0 : 1));
  }
  if (moves <= witness_.steps || levels_.size() * moves * machine_.circuit().size() > most_gates) {
    return;
  }
  const std::unique_ptr<Search> serial = unshared();
  serial->restart();
  Level level(*serial, levels_[turn_]->query.tracks().size());
  level.deepen_to(moves - 1);
  if (serial->improve(level, serial->assumptions_for(level, moves - 1))) {
    serial->drop_steps(level);
    witness_ = std::move(serial->witness_);
  }
}

}  // namespace doxa::sat_engine
