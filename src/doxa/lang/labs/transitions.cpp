#include "doxa/lang/labs/transitions.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace doxa::labs {
namespace {

constexpr std::size_t max_members = 2000;
constexpr std::size_t members_worth_two_cases = 10;

/// Builds one transition.
class TransitionBuilder {
 public:
  TransitionBuilder(const Storage& storage, const Inference& inference, const Options& options,
                    Inputs& inputs, Range agents)
      : storage_(storage),
        inference_(inference),
        options_(options),
        inputs_(inputs),
        agents_(agents) {
    if (agents.low == agents.high) {
      transition_.movers = {static_cast<AgentId>(agents.low)};
    }
    inputs.begin_transition(agents.low == agents.high ? std::optional(transition_.movers[0])
                                                      : std::nullopt);
    script_.actor = inputs.choose(agents);
  }

  void build_action(const Species& species, const Edge& edge, Expr allowed) {
    evaluator_.set_actor(species, script_.actor);
    script_.edge = &edge;
    transition_.label = fmt::format("takes the step on line {}", edge.process->location.line());
    transition_.location = edge.process->location;
    move_control(edge);
    count_step(allowed);
    take_turn();
    if (!edge.skips_conditional()) {
      require_no_messages(species);
    }
    for (const Test& test : edge.tests) {
      const Expr holds = evaluator_.defined_and_true(*test.condition);
      evaluator_.require(test.kind == Test::Kind::Fails ? graph_.negate(holds) : holds);
    }
    for (const Statement& statement : edge.process->statements) {
      evaluator_.execute(statement);
    }
    raise_flags(edge);
    if (options_.sync && edge.process->kind != Process::Kind::Block) {
      send_at_once(edge);
    }
    transition_.blocks = {{{{Expressions::yes, next_.assignments(), transition_.location}}}};
  }

  void build_message(TupleId tuple, MessageKind kind, Expr allowed) {
    transition_.label =
        fmt::format("{} '{}'", kind == MessageKind::Propagate ? "propagates" : "confirms",
                    program_.tuple_name(tuple));
    transition_.location = program_.declarations[program_.tuples[tuple].variables[0]].name.location;
    TupleCopies copies(storage_, tuple, next_);
    evaluator_.require(copies.is_pending(kind, script_.actor));
    count_step(allowed);
    const Delivery delivery = copies.plan(kind, script_.actor, Expressions::yes, evaluator_);
    script_.deliveries = {delivery};
    transition_.blocks = {{cases_of(delivery)}};
  }

  /// Adds the transition to the system, unless it can neither fire nor go wrong.
  void finish(std::vector<Script>& scripts) {
    transition_.guard = evaluator_.passes();
    transition_.hazards = evaluator_.hazards();
    transition_.inputs = inputs_.used();
    script_.writes = evaluator_.writes();
    if (transition_.guard != Expressions::no || !transition_.hazards.empty()) {
      storage_.system().transitions.push_back(std::move(transition_));
      scripts.push_back(std::move(script_));
    }
  }

 private:
  /// Most messages reach no older copy. In a large stigmergy that case is a command of its own,
  /// which changes only flags; in a small one, telling the cases apart costs more than it saves.
  std::vector<Command> cases_of(const Delivery& delivery) {
    std::vector<Command> commands;
    Expr is_heard = Expressions::yes;
    if (delivery.receives.size() >= std::min(options_.many_agents, members_worth_two_cases)) {
      Delivery unheard = delivery;
      std::ranges::fill(unheard.receives, Expressions::no);
      NextState quiet = next_;
      TupleCopies(storage_, delivery.tuple, quiet).deliver(unheard);
      is_heard = graph_.any(delivery.receives);
      commands.push_back({graph_.negate(is_heard), quiet.assignments(), transition_.location});
    }
    TupleCopies copies(storage_, delivery.tuple, next_);
    const auto members = std::ssize(delivery.receives);
    const auto in_reach = members - std::ranges::count(delivery.receives, Expressions::no);
    if (in_reach > 2 && 3 * in_reach > members) {
      copies.deliver(delivery);
      copies.close_all_gaps();
    } else {
      const std::vector<Gap> gaps = copies.gaps(delivery);
      copies.deliver(delivery);
      copies.close_gaps(gaps);
    }
    commands.push_back({is_heard, next_.assignments(), transition_.location});
    return commands;
  }

  void move_control(const Edge& edge) {
    const Expr source = graph_.constant(static_cast<Value>(edge.source));
    const Expr target = graph_.constant(static_cast<Value>(edge.target));
    std::vector<Expr> points;
    for (Value agent = agents_.low; agent <= agents_.high; ++agent) {
      const VariableId control = storage_.control(agent);
      points.push_back(next_.code(control));
      if (source != target) {
        const Expr acts = graph_.equal(script_.actor, graph_.constant(agent));
        next_.set_code(control, graph_.if_then_else(acts, target, points.back()));
      }
    }
    const Expr position = graph_.subtract(script_.actor, graph_.constant(agents_.low));
    evaluator_.require(graph_.equal(graph_.select(position, std::move(points)), source));
  }

  void count_step(Expr allowed) {
    evaluator_.require(allowed);
    if (const std::optional<VariableId> steps = storage_.steps()) {
      const Expr taken = next_.code(*steps);
      const Expr has_room = graph_.less(taken, graph_.constant(graph_[taken].range.high));
      if (!options_.outlives_bound) {
        evaluator_.require(has_room);
      }
      next_.set_code(*steps,
                     graph_.add(taken, options_.outlives_bound ? has_room : Expressions::yes));
    }
  }

  void take_turn() {
    if (const std::optional<VariableId> turn = storage_.turn()) {
      evaluator_.require(graph_.equal(next_.code(*turn), script_.actor));
      next_.set_code(*turn, graph_.remainder(graph_.add(script_.actor, Expressions::yes),
                                             graph_.constant(program_.agent_count())));
    }
  }

  void require_no_messages(const Species& species) {
    for (const TupleId tuple : species.tuples) {
      for (const MessageKind kind : {MessageKind::Propagate, MessageKind::Confirm}) {
        const Expr pending = TupleCopies(storage_, tuple, next_).is_pending(kind, script_.actor);
        evaluator_.require(graph_.negate(pending));
      }
    }
  }

  void raise_flags(const Edge& edge) {
    for (const TupleId tuple : edge.queried) {
      TupleCopies(storage_, tuple, next_).raise_flag(MessageKind::Confirm, script_.actor);
    }
    for (const TupleId tuple : edge.written) {
      TupleCopies copies(storage_, tuple, next_);
      copies.raise_flag(MessageKind::Propagate, script_.actor);
      copies.stamp(script_.actor);
    }
  }

  void send_at_once(const Edge& edge) {
    std::vector<TupleId> tuples;
    for (TupleId tuple = 0; tuple < program_.tuples.size(); ++tuple) {
      if (inference_.has_traffic[tuple]) {
        tuples.push_back(tuple);
      }
    }
    if (!edge.queried.empty()) {
      send_any(MessageKind::Confirm, tuples);
    }
    if (!edge.written.empty()) {
      send_any(MessageKind::Propagate, tuples);
    }
    if (!script_.deliveries.empty()) {
      for (const TupleId tuple : tuples) {
        TupleCopies(storage_, tuple, next_).close_all_gaps();
      }
    }
  }

  /// Serves any one pending flag of that kind, whoever has it.
  void send_any(MessageKind kind, const std::vector<TupleId>& tuples) {
    const Expr sender = inputs_.choose({0, program_.agent_count() - 1});
    const Expr position = inputs_.choose({0, std::ssize(tuples) - 1});
    std::vector<Expr> pending;
    pending.reserve(tuples.size());
    for (const TupleId tuple : tuples) {
      pending.push_back(TupleCopies(storage_, tuple, next_).is_pending(kind, sender));
    }
    evaluator_.require(graph_.select(position, std::move(pending)));
    const std::size_t first = script_.deliveries.size();
    for (Value i = 0; i < std::ssize(tuples); ++i) {
      const Expr happens = graph_.equal(position, graph_.constant(i));
      script_.deliveries.push_back(
          TupleCopies(storage_, tuples[i], next_).plan(kind, sender, happens, evaluator_));
    }
    for (std::size_t i = 0; i < tuples.size(); ++i) {
      TupleCopies(storage_, tuples[i], next_).deliver(script_.deliveries[first + i]);
    }
  }

  const Storage& storage_;
  const Program& program_ = storage_.program();
  const Inference& inference_;
  const Options& options_;
  Expressions& graph_ = storage_.graph();
  Inputs& inputs_;
  Range agents_;
  NextState next_{storage_};
  Evaluator evaluator_{storage_, next_, &inputs_};
  Transition transition_;
  Script script_;
};

class SystemBuilder {
 public:
  SystemBuilder(const Storage& storage, const Inference& inference, const Options& options,
                Expr allowed)
      : storage_(storage), inference_(inference), options_(options), allowed_(allowed) {}

  std::vector<Script> build() {
    require_few_members();
    for (AgentId agent = 0; agent < program_.agent_count(); ++agent) {
      add_actions(agent);
      add_messages(agent);
    }
    if (storage_.steps() && !options_.outlives_bound) {
      add_rest_at_bound();
    }
    return std::move(scripts_);
  }

 private:
  void require_few_members() const {
    for (TupleId tuple = 0; tuple < program_.tuples.size(); ++tuple) {
      if (inference_.has_traffic[tuple] && program_.members_of(tuple).size() > max_members) {
        throw InputError(Diag::Limit,
                         program_.stigmergies[program_.tuples[tuple].stigmergy].name.location,
                         fmt::format("a stigmergy has at most {} members", max_members));
      }
    }
  }

  void add_actions(AgentId agent) {
    const Species& species = program_.species_of(agent);
    for (const Edge& edge : inference_.controls[program_.species_by_agent[agent]].edges) {
      const bool touches_copies = !edge.written.empty() || (options_.sync && !edge.queried.empty());
      const bool for_all = touches_copies && species.count >= options_.many_agents;
      if (!for_all || agent == species.first) {
        TransitionBuilder builder(storage_, inference_, options_, inputs_,
                                  for_all ? species.ids() : Range{agent, agent});
        builder.build_action(species, edge, allowed_);
        builder.finish(scripts_);
      }
    }
  }

  void add_messages(AgentId agent) {
    for (const TupleId tuple : program_.species_of(agent).tuples) {
      const std::vector<AgentId>& members = program_.members_of(tuple);
      const bool for_all = members.size() >= options_.many_agents;
      if (!inference_.has_traffic[tuple] || (for_all && agent != members[0])) {
        continue;
      }
      for (const MessageKind kind : {MessageKind::Propagate, MessageKind::Confirm}) {
        TransitionBuilder builder(storage_, inference_, options_, inputs_,
                                  {agent, for_all ? members.back() : agent});
        builder.build_message(tuple, kind, allowed_);
        builder.finish(scripts_);
      }
    }
  }

  /// A run that has taken all its steps stands still, so that it is not mistaken for a deadlock.
  void add_rest_at_bound() {
    System& system = storage_.system();
    const Expr bound = system.expressions.constant(*options_.steps);
    system.transitions.push_back(
        {.label = "stands still",
         .guard = system.expressions.equal(system.read(*storage_.steps()), bound)});
    scripts_.emplace_back();
  }

  const Storage& storage_;
  const Program& program_ = storage_.program();
  const Inference& inference_;
  const Options& options_;
  Expr allowed_;
  Inputs inputs_{storage_.system()};
  std::vector<Script> scripts_;
};

}  // namespace

std::vector<Script> add_transitions(const Storage& storage, const Inference& inference,
                                    const Options& options, Expr allowed) {
  return SystemBuilder(storage, inference, options, allowed).build();
}

}  // namespace doxa::labs
