#include "doxa/engine/sat/bmc/query.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

// Time is encoded in the linear, incremental way of Biere, Heljanko, Junttila, Latvala and
// Schuppan: a temporal node leans on an input that promises something of the next position. At the
// end of a path the promise passes round the loop, in which each promised Until must be met.
//
// Paths are not tied to subformulas. A link holds if its operand holds where it stands, since every
// relation is reflexive, or at the anchor of any later path. So one path can serve many links, and
// the caller can start with a single path and add more only as they are needed.

namespace doxa::sat_engine {
namespace {

bool is_temporal(const Goal::Node& node) {
  return node.kind == Goal::Kind::Next || node.kind == Goal::Kind::Until ||
         node.kind == Goal::Kind::Release;
}

}  // namespace

Query::Query(Machine& machine, const Goal& goal, const StepPlan& plan, std::size_t paths,
             bool needs_lassos)
    : problem_(machine),
      goal_(goal),
      needs_lassos_(needs_lassos),
      has_loops_(needs_lassos || goal.contains(Goal::Kind::Release)),
      wishful_(problem_.circuit.input()),
      all_slots_(indices_below<Slot>(machine.slots().size())) {
  if (paths > 1) {
    find_views();
  }
  tracks_.reserve(paths);
  while (tracks_.size() < paths) {
    add_track(plan);
  }
  for (std::size_t path = 0; path < paths; ++path) {
    add_position(path);
    if (goal.fairness) {
      problem_.demand(tracks_[path].positions.front().holds[*goal.fairness]);
    }
  }
  problem_.demand(tracks_.front().positions.front().holds[goal.root]);
}

void Query::find_views() {
  std::map<std::pair<Goal::Relation, std::vector<AgentId>>, std::size_t> known;
  std::vector<bool> is_linked(all_slots_.size());
  views_by_node_.resize(goal_.nodes.size());
  for (std::size_t id = 0; id < goal_.nodes.size(); ++id) {
    const Goal::Node& node = goal_.nodes[id];
    if (node.kind != Goal::Kind::Link) {
      continue;
    }
    const auto [entry, is_new] = known.try_emplace({node.relation, node.agents}, views_.size());
    views_by_node_[id] = entry->second;
    if (!is_new) {
      continue;
    }
    Views& views = views_.emplace_back();
    if (node.relation == Goal::Relation::SameState) {
      views.push_back(all_slots_);
    } else if (node.relation == Goal::Relation::Pooled) {
      views.push_back(machine().view(node.agents));
    } else {
      for (const AgentId agent : node.agents) {
        views.push_back(machine().view({agent}));
      }
    }
    for (const std::vector<Slot>& view : views) {
      for (const Slot slot : view) {
        is_linked[slot] = true;
      }
    }
  }
  std::copy_if(all_slots_.begin(), all_slots_.end(), std::back_inserter(linked_slots_),
               [&](Slot slot) { return is_linked[slot]; });
}

void Query::add_track(const StepPlan& plan) {
  Circuit& circuit = problem_.circuit;
  const bool is_first = tracks_.empty();
  Track& track = tracks_.emplace_back(Track{Unrolling(problem_, plan, problem_.initial_state())});
  problem_.look_at(track.run.state(0));
  const Bit is_initial = problem_.copier.copy(machine().initial());
  if (is_first) {
    starts_initially_ = is_initial;
  } else {
    problem_.demand(is_initial);
    track.anchor_state = problem_.any_state();
  }
  if (has_loops_) {
    track.loops = circuit.input();
    track.loop_state = problem_.any_state();
  }
  track.met_in_loop.resize(goal_.nodes.size(), Circuit::no);
  for (const Goal::Node& node : goal_.nodes) {
    const bool wraps = has_loops_ && is_temporal(node);
    track.onward_at_end.push_back(wraps ? circuit.input() : Circuit::no);
    problem_.demand_if(track.onward_at_end.back(), track.loops);
    const bool is_sought = !is_first && node.kind == Goal::Kind::Link;
    track.holds_at_anchor.push_back(is_sought ? circuit.input() : Circuit::no);
  }
}

void Query::deepen_to(std::size_t bound) {
  for (std::size_t path = 0; path < tracks_.size(); ++path) {
    while (tracks_[path].run.length() < bound) {
      tracks_[path].run.extend();
      add_position(path);
    }
  }
}

std::vector<Bit> Query::within(std::size_t bound) const {
  return transformed(tracks_, [&](const Track& track) { return !track.run.goes_on(bound); });
}

void Query::add_position(std::size_t path) {
  problem_.machine.budget().check();
  Track& track = tracks_[path];
  const std::size_t here = track.positions.size();
  problem_.look_at(track.run.state(here));
  related_.clear();
  Position position;
  position.onward.resize(goal_.nodes.size(), Circuit::no);
  for (Goal::NodeId id = 0; id < goal_.nodes.size(); ++id) {
    position.holds.push_back(encode_node(id, path, position));
  }

  const Bit is_reached = here == 0 ? Circuit::yes : track.run.goes_on(here - 1);
  const Bit is_last = problem_.circuit.both(is_reached, !track.run.goes_on(here));
  if (here > 0) {
    tie_to_previous(track, position, is_reached);
  }
  tie_to_loop(track, position, is_last);
  if (path > 0) {
    tie_to_anchor(track, position, is_reached, is_last);
  }
  track.positions.push_back(std::move(position));
}

Bit Query::encode_node(Goal::NodeId id, std::size_t path, Position& position) {
  Circuit& circuit = problem_.circuit;
  const Goal::Node& node = goal_.nodes[id];
  std::vector<Bit> operands =
      transformed(node.operands, [&](Goal::NodeId operand) { return position.holds[operand]; });
  if (is_temporal(node)) {
    position.onward[id] = circuit.input();
  }
  switch (node.kind) {
    case Goal::Kind::Condition:
      return problem_.copier.copy(node.condition);
    case Goal::Kind::And:
      return circuit.all(operands);
    case Goal::Kind::Or:
      return circuit.any(operands);
    case Goal::Kind::Next:
      return position.onward[id];
    case Goal::Kind::Until:
      return circuit.either(operands[1], circuit.both(operands[0], position.onward[id]));
    case Goal::Kind::Release:
      return circuit.both(operands[1], circuit.either(operands[0], position.onward[id]));
    case Goal::Kind::Endless:
      return needs_lassos_ ? tracks_[path].loops : Circuit::yes;
    case Goal::Kind::Link:
      return encode_link(id, path, position);
  }
  return Circuit::no;
}

Bit Query::encode_link(Goal::NodeId id, std::size_t path, const Position& position) {
  Circuit& circuit = problem_.circuit;
  const std::vector<Bit>& state = tracks_[path].run.state(tracks_[path].positions.size());
  std::vector<Bit> ways{position.holds[goal_.nodes[id].operands.front()], wishful_};
  for (std::size_t other = path + 1; other < tracks_.size(); ++other) {
    const auto [entry, is_new] = related_.try_emplace({views_by_node_[id], other});
    if (is_new) {
      const std::vector<Bit> agreements =
          transformed(views_[views_by_node_[id]], [&](const std::vector<Slot>& view) {
            return agree(state, tracks_[other].anchor_state, view);
          });
      entry->second = circuit.any(agreements);
    }
    ways.push_back(circuit.both(entry->second, tracks_[other].holds_at_anchor[id]));
  }
  return circuit.any(ways);
}

void Query::tie_to_previous(Track& track, const Position& position, Bit is_reached) {
  for (Goal::NodeId id = 0; id < goal_.nodes.size(); ++id) {
    const Goal::Node& node = goal_.nodes[id];
    if (is_temporal(node)) {
      const Goal::NodeId promised = node.kind == Goal::Kind::Next ? node.operands.front() : id;
      problem_.demand_if(problem_.circuit.both(is_reached, track.positions.back().onward[id]),
                         position.holds[promised]);
    }
  }
}

/// A lasso's last state is the one that starts its loop, so both have the same next position.
void Query::tie_to_loop(Track& track, Position& position, Bit is_last) {
  Circuit& circuit = problem_.circuit;
  if (has_loops_) {
    const std::size_t here = track.positions.size();
    position.starts_loop = circuit.input();
    const Bit closes_loop = circuit.both(is_last, track.loops);
    problem_.demand_if(position.starts_loop, circuit.both(track.run.goes_on(here), !track.in_loop));
    problem_.demand_if(closes_loop, track.in_loop);
    problem_.demand_if(circuit.either(position.starts_loop, closes_loop),
                       agree(track.run.state(here), track.loop_state, all_slots_));
    track.in_loop = circuit.either(track.in_loop, position.starts_loop);
  }
  for (Goal::NodeId id = 0; id < goal_.nodes.size(); ++id) {
    const Goal::Node& node = goal_.nodes[id];
    if (!is_temporal(node)) {
      continue;
    }
    const Bit wraps = track.onward_at_end[id];
    problem_.demand_if(circuit.both(is_last, position.onward[id]), wraps);
    problem_.demand_if(circuit.both(position.starts_loop, wraps), position.onward[id]);
    if (node.kind == Goal::Kind::Until) {
      Bit& met = track.met_in_loop[id];
      problem_.demand_if(circuit.both(is_last, wraps), met);
      met = circuit.either(met, circuit.both(track.in_loop, position.holds[node.operands[1]]));
    }
  }
}

void Query::tie_to_anchor(Track& track, Position& position, Bit is_reached, Bit is_last) {
  Circuit& circuit = problem_.circuit;
  position.is_anchor = circuit.input();
  const std::vector<Bit>& state = track.run.state(track.positions.size());
  problem_.demand_if(position.is_anchor,
                     circuit.both(is_reached, agree(state, track.anchor_state, linked_slots_)));
  track.has_anchor = circuit.either(track.has_anchor, position.is_anchor);
  problem_.demand_if(is_last, track.has_anchor);
  for (Goal::NodeId id = 0; id < goal_.nodes.size(); ++id) {
    const Goal::Node& node = goal_.nodes[id];
    if (node.kind == Goal::Kind::Link) {
      const Goal::NodeId sought = node.relation == Goal::Relation::Chain ? id : node.operands[0];
      problem_.demand_if(circuit.both(position.is_anchor, track.holds_at_anchor[id]),
                         position.holds[sought]);
    }
  }
}

Bit Query::agree(const std::vector<Bit>& left, const std::vector<Bit>& right,
                 const std::vector<Slot>& slots) {
  const auto agrees = [&](Slot slot) { return !problem_.circuit.differ(left[slot], right[slot]); };
  return problem_.circuit.all(transformed(slots, agrees));
}

}  // namespace doxa::sat_engine
