// Interval analysis (Cousot and Cousot). Only its owner writes an attribute, so attributes have an
// interval at each control point; a variable that others can change has one for all time. Rounds
// over the edges grow the intervals until none changes. At first they grow exactly, then by leaps
// to the numbers that the program compares with, then to powers of two, which cost no extra bits.
// After k rounds they hold all that k steps can reach, which is enough if runs are that short.

#include "doxa/lang/labs/ranges/inference.hpp"

#include <algorithm>
#include <bit>

#include "doxa/lang/labs/ranges/abstract_step.hpp"

namespace doxa::labs {
namespace {

constexpr int exact_rounds = 40;
constexpr int threshold_rounds = 120;
constexpr int last_round = 400;
/// Beyond this many intervals for one species, its attributes are treated like shared variables.
constexpr std::size_t max_pointwise_intervals = 1 << 20;

class RangeAnalyser {
 public:
  RangeAnalyser(const Program& program, Inference& result) : program_(program), result_(result) {}

  void run(std::optional<Value> steps) {
    start();
    is_short_ = steps && *steps <= last_round;
    for (round_ = 0; changed_ && round_ < (is_short_ ? *steps : last_round); ++round_) {
      changed_ = false;
      for (std::size_t species = 0; species < program_.species.size(); ++species) {
        for (const Edge& edge : result_.controls[species].edges) {
          follow(species, edge);
        }
      }
    }
    if (changed_ && !is_short_) {
      result_.values.assign(result_.values.size(), Interval::of(stored_range));
      return;
    }
    for (std::size_t species = 0; species < program_.species.size(); ++species) {
      std::erase_if(result_.controls[species].edges,
                    [&](const Edge& edge) { return !points_[species][edge.source].is_reached; });
    }
  }

 private:
  struct Point {
    bool is_reached = false;
    std::vector<Interval> attributes;
  };

  void start() {
    result_.values.resize(program_.declarations.size());
    program_.for_each_variable(
        [&](DeclarationId id, AgentId agent) { add_initial_values(id, agent); });
    positions_.resize(program_.declarations.size());
    for (const Species& species : program_.species) {
      const Control& control = result_.controls[points_.size()];
      const std::vector<DeclarationId>& attributes = program_.types[species.type].attributes;
      Point first{true};
      if (control.points * attributes.size() <= max_pointwise_intervals) {
        for (const DeclarationId id : attributes) {
          positions_[id] = first.attributes.size();
          first.attributes.push_back(result_.values[id]);
        }
      }
      points_.emplace_back(control.points);
      points_.back()[0] = std::move(first);
    }
  }

  void add_initial_values(DeclarationId id, AgentId agent) {
    const InitialValues initial = program_.initial_values(id, agent);
    const bool is_undef = program_.declarations[id].starts_undef();
    result_.values[id] =
        join(result_.values[id], is_undef ? Interval{.has_undef = true}
                                          : meet(Interval::of(initial.range), stored_range));
  }

  void follow(std::size_t species, const Edge& edge) {
    const Point& source = points_[species][edge.source];
    if (!source.is_reached) {
      return;
    }
    const auto before = [&](DeclarationId id) {
      return positions_[id] ? source.attributes[*positions_[id]] : result_.values[id];
    };
    const std::optional<AbstractStep::Facts> facts =
        AbstractStep({program_, program_.species[species], before, result_.values, thresholds_})
            .run(edge);
    if (!facts) {
      return;
    }
    std::vector<Interval> after = source.attributes;
    for (const auto& [id, interval] : *facts) {
      if (positions_[id]) {
        after[*positions_[id]] = interval;
      }
      grow(result_.values[id], interval, !positions_[id]);
    }
    Point& target = points_[species][edge.target];
    changed_ = changed_ || !target.is_reached;
    target.is_reached = true;
    target.attributes.resize(after.size());
    // Every cycle has an edge that does not lead forward, so leaps are needed only on those.
    for (std::size_t i = 0; i < after.size(); ++i) {
      grow(target.attributes[i], after[i], edge.target <= edge.source);
    }
  }

  void grow(Interval& known, const Interval& more, bool may_leap) {
    Interval grown = join(known, more);
    if (grown == known) {
      return;
    }
    changed_ = true;
    if (!is_short_ && known.has_range() && round_ >= (may_leap ? exact_rounds : threshold_rounds)) {
      grown.high = grown.high > known.high ? leap_up(grown.high) : grown.high;
      grown.low = grown.low < known.low ? leap_down(grown.low) : grown.low;
    }
    known = grown;
  }

  Value leap_up(Value value) const {
    const auto power =
        static_cast<Value>(std::bit_ceil<std::uint64_t>(std::max<Value>(value, 0) + 1));
    const auto threshold = thresholds_.lower_bound(value);
    const bool has_threshold = round_ < threshold_rounds && threshold != thresholds_.end();
    return has_threshold ? std::min(*threshold, power - 1) : power - 1;
  }

  Value leap_down(Value value) const {
    const Value power = value >= 0 ? 0 : static_cast<Value>(std::bit_ceil<std::uint64_t>(-value));
    const auto above = thresholds_.upper_bound(value);
    const bool has_threshold = round_ < threshold_rounds && above != thresholds_.begin();
    return has_threshold ? std::max(*std::prev(above), -power) : -power;
  }

  const Program& program_;
  Inference& result_;
  std::vector<std::vector<Point>> points_;             ///< By species.
  std::vector<std::optional<std::size_t>> positions_;  ///< Of a declaration in Point::attributes.
  std::set<Value> thresholds_;
  int round_ = 0;
  bool changed_ = true;
  bool is_short_ = false;  ///< Runs have so few steps that a round can be spent on each.
};

void note_effects(const Program& program, std::size_t species, Inference& result) {
  for (const Edge& edge : result.controls[species].edges) {
    result.queried[species].insert(edge.queried.begin(), edge.queried.end());
    for (const std::set<TupleId>* tuples : {&edge.queried, &edge.written}) {
      for (const TupleId tuple : *tuples) {
        result.has_traffic[tuple] = true;
      }
    }
    for (const Statement& statement : edge.process->statements) {
      for (const Term& target : statement.targets) {
        if (target.kind == Term::Kind::Variable) {
          result.is_assigned[*program.find_variable(program.species[species], target.name)] = true;
        }
      }
    }
  }
}

}  // namespace

Inference infer(const Program& program, std::optional<Value> steps) {
  Inference result;
  for (const Species& species : program.species) {
    result.controls.push_back(species.count > 0 ? make_control(program, species) : Control{1});
  }
  RangeAnalyser(program, result).run(steps);
  result.is_assigned.resize(program.declarations.size());
  result.has_traffic.resize(program.tuples.size());
  result.queried.resize(program.species.size());
  for (std::size_t species = 0; species < program.species.size(); ++species) {
    note_effects(program, species, result);
  }
  return result;
}

}  // namespace doxa::labs
