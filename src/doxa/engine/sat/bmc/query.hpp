#pragma once

#include <map>
#include <vector>

#include "doxa/engine/sat/encoding/unrolling.hpp"

namespace doxa::sat_engine {

/// The SAT problem "these symbolic paths are a witness of the goal". All its demands are for good:
/// a larger bound only adds to them, and a bound is an assumption that the paths have ended.
class Query {
 public:
  struct Position {
    std::vector<Bit> holds;   ///< By node.
    std::vector<Bit> onward;  ///< By temporal node: what it needs of the next position holds there.
    Bit starts_loop = Circuit::no;
    Bit is_anchor = Circuit::no;
  };

  /// Every path but the first has an anchor: the one position at which links reach it.
  struct Track {
    Unrolling run;
    std::vector<Position> positions;

    Bit loops = Circuit::no;
    std::vector<Bit> loop_state;
    std::vector<Bit> onward_at_end;  ///< By temporal node.
    Bit in_loop = Circuit::no;       ///< The loop starts before the newest position.
    std::vector<Bit> met_in_loop;    ///< By Until node.

    std::vector<Bit> anchor_state;
    std::vector<Bit> holds_at_anchor;  ///< By Link node: what the link looks for.
    Bit has_anchor = Circuit::no;
  };

  /// The goal and the plan must outlive it.
  Query(Machine& machine, const Goal& goal, const StepPlan& plan, std::size_t paths,
        bool needs_lassos);

  void deepen_to(std::size_t bound);
  /// Assumptions: no path has more than `bound` steps.
  std::vector<Bit> within(std::size_t bound) const;
  /// An input that makes every link true. Assume it false to find a witness. If there is no
  /// solution even when it is free, then more paths would not help.
  Bit wishful() const { return wishful_; }
  /// The first path starts in an initial state. This is not among the problem's demands.
  Bit starts_initially() const { return starts_initially_; }

  Problem& problem() { return problem_; }
  const Machine& machine() const { return problem_.machine; }
  const Goal& goal() const { return goal_; }
  const std::vector<Track>& tracks() const { return tracks_; }

 private:
  /// Slots, of which any one list must agree.
  using Views = std::vector<std::vector<Slot>>;

  void find_views();
  void add_track(const StepPlan& plan);
  void add_position(std::size_t path);
  Bit encode_node(Goal::NodeId id, std::size_t path, Position& position);
  Bit encode_link(Goal::NodeId id, std::size_t path, const Position& position);
  void tie_to_previous(Track& track, const Position& position, Bit is_reached);
  void tie_to_loop(Track& track, Position& position, Bit is_last);
  void tie_to_anchor(Track& track, Position& position, Bit is_reached, Bit is_last);
  Bit agree(const std::vector<Bit>& left, const std::vector<Bit>& right,
            const std::vector<Slot>& slots);

  Problem problem_;
  const Goal& goal_;
  bool needs_lassos_;
  bool has_loops_;
  Bit wishful_;
  Bit starts_initially_;
  std::vector<Track> tracks_;
  std::vector<Slot> all_slots_;
  std::vector<Slot> linked_slots_;
  std::vector<Views> views_;
  std::vector<std::size_t> views_by_node_;
  /// For the position being added: whether it is related to a path's anchor, by views and path.
  std::map<std::pair<std::size_t, std::size_t>, Bit> related_;
};

}  // namespace doxa::sat_engine
