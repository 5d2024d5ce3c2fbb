// One run can refute a claim about all runs, and confirm a claim about some run, but not the other
// way round. One state that an agent cannot rule out refutes its knowledge. Links lead from later
// traces to earlier ones, so one backward pass carries each value to where it is needed.

#include "doxa/evidence/check/valuation.hpp"

#include <algorithm>
#include <bit>

#include "doxa/logic/lasso.hpp"

namespace doxa::html {
namespace {

/// Nested quantifiers multiply the work. After this many evaluations they are left Unknown.
constexpr std::size_t most_effort = 500'000;

Truth opposite_of(Truth truth) {
  return truth == Truth::Unknown ? truth : truth_of(truth == Truth::False);
}

Truth both_of(Truth left, Truth right) {
  if (left == Truth::False || right == Truth::False) {
    return Truth::False;
  }
  return left == Truth::True ? right : left;
}

Truth either_of(Truth left, Truth right) {
  return opposite_of(both_of(opposite_of(left), opposite_of(right)));
}

Truth joined_by(Op op, Truth left, Truth right) {
  switch (op) {
    case Op::And:
      return both_of(left, right);
    case Op::Or:
      return either_of(left, right);
    case Op::Implies:
      return either_of(opposite_of(left), right);
    default:
      return left == Truth::Unknown || right == Truth::Unknown ? Truth::Unknown
                                                               : truth_of(left == right);
  }
}

bool is_branch(const TraceLink& link) {
  return link.agents.empty() && !link.unrelated;
}

}  // namespace

Op path_operator_of(Op op) {
  switch (op) {
    case Op::AX:
    case Op::EX:
      return Op::Next;
    case Op::AF:
    case Op::EF:
      return Op::Finally;
    case Op::AG:
    case Op::EG:
      return Op::Globally;
    case Op::AU:
    case Op::EU:
      return Op::Until;
    default:
      return op;
  }
}

EvidenceValues::EvidenceValues(const std::vector<Trace>& traces, const StateSpace& space,
                               Stepper& stepper)
    : traces_(traces),
      stepper_(stepper),
      shared_(std::make_shared<Shared>(
          Shared{space.agents(), relational_view(space), space.traits().stops_repeat})) {}

EvidenceValues::EvidenceValues(const EvidenceValues& outer, const SlotValues& assignment)
    : traces_(outer.traces_),
      stepper_(outer.stepper_),
      shared_(outer.shared_),
      assignment_(assignment) {}

const std::vector<EvidenceValues::Values>& EvidenceValues::of(const Formula& formula) {
  if (const auto found = known_.find(formula); found != known_.end()) {
    return found->second;
  }
  std::vector<Values> values;
  values.reserve(traces_.size());
  for (std::size_t trace = 0; trace < traces_.size(); ++trace) {
    values.push_back(on_trace(formula, trace));
  }
  if (formula.is_state_formula()) {
    spread_over_links(formula, values);
  }
  return known_.emplace(formula, std::move(values)).first->second;
}

Truth EvidenceValues::at(const Formula& formula, Site site) {
  ++shared_->effort;
  if (!formula.is_propositional()) {
    return of(formula)[site.trace][site.position];
  }
  if (shared_->relations == nullptr) {
    return evaluate(formula, traces_[site.trace].states[site.position].data(), stepper_);
  }
  Scene scene = scene_at(site);
  return truth_of(relational_stepper().satisfies(scene, formula, nullptr));
}

EvidenceValues& EvidenceValues::under(const Formula& quantifier, Individual individual) {
  SlotValues assignment = assignment_;
  assignment[std::countr_zero(shared_->relations->slots_named(quantifier))] = individual;
  std::unique_ptr<EvidenceValues>& inner = inner_[assignment];
  if (!inner) {
    inner = std::make_unique<EvidenceValues>(EvidenceValues(*this, assignment));
  }
  return *inner;
}

Truth EvidenceValues::of_first_order(const Formula& quantifier, Site site,
                                     std::optional<Individual>& decider) {
  if (shared_->relations == nullptr || shared_->effort > most_effort) {
    return Truth::Unknown;
  }
  const Truth deciding = truth_of(quantifier.op() == Op::ForSome);
  Truth truth = opposite_of(deciding);
  for (const Individual each : relational_stepper().range(scene_at(site).state, quantifier)) {
    const Truth own = under(quantifier, each).at(quantifier.operand(), site);
    if (own == deciding) {
      decider = each;
      return own;
    }
    truth = own == Truth::Unknown ? own : truth;
  }
  return truth;
}

std::optional<Individual> EvidenceValues::deciding_individual(const Formula& quantifier,
                                                              Site site) {
  std::optional<Individual> decider;
  of_first_order(quantifier, site, decider);
  return decider;
}

/// None where one of them is not active, since the knowledge may then be true of anything.
std::vector<AgentId> EvidenceValues::knowers(const Formula& knowledge, Site site) const {
  std::vector<AgentId> agents = knowledge.agents();
  if (shared_->relations == nullptr) {
    return agents;
  }
  for (AgentId& agent : agents) {
    agent = relational_stepper().active_agent(scene_at(site), agent);
    if (agent == nobody) {
      return {};
    }
  }
  return agents;
}

EvidenceValues::Values EvidenceValues::on_trace(const Formula& formula, std::size_t trace) {
  Values values(traces_[trace].states.size(), Truth::Unknown);
  const Op op = formula.op();
  if (formula.is_propositional()) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = at(formula, {trace, i});
    }
  } else if (!formula.is_state_formula()) {
    values = of_path(formula, trace);
  } else if (op <= Op::Iff) {
    values = of_connective(formula, trace);
  } else if (is_temporal(op)) {
    values = of_quantifier(formula, trace);
  } else if (is_knowledge(op)) {
    values = of(formula.operand())[trace];
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i] == Truth::True || knowers(formula, {trace, i}).empty()) {
        values[i] = Truth::Unknown;
      }
    }
  } else if (is_quantifier(op)) {
    std::optional<Individual> decider;
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = of_first_order(formula, {trace, i}, decider);
    }
  }
  return values;
}

EvidenceValues::Values EvidenceValues::of_connective(const Formula& formula, std::size_t trace) {
  Values values = of(formula.operand())[trace];
  if (formula.op() == Op::Not) {
    std::ranges::transform(values, values.begin(), opposite_of);
  }
  for (std::size_t operand = 1; operand < formula.operands().size(); ++operand) {
    const Values& others = of(formula.operand(operand))[trace];
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = joined_by(formula.op(), values[i], others[i]);
    }
  }
  return values;
}

EvidenceValues::Values EvidenceValues::of_path(const Formula& formula, std::size_t trace) {
  const StateValue value = [&](const Formula& part, std::size_t position) {
    const Truth truth = of(part)[trace][position];
    return truth == Truth::Unknown ? std::nullopt : std::optional(truth == Truth::True);
  };
  Values values;
  for (const std::optional<bool> found :
       evaluate_along(formula, traces_[trace].states.size(), traces_[trace].loop, value)) {
    values.push_back(found ? truth_of(*found) : Truth::Unknown);
  }
  return values;
}

EvidenceValues::Values EvidenceValues::of_quantifier(const Formula& formula, std::size_t trace) {
  const Op op = formula.op();
  const Op path_op = path_operator_of(op);
  const Truth beyond_one_run = truth_of(is_universal(op));
  Values values =
      of(path_op == op ? formula.operand() : Formula::make(path_op, formula.operands()))[trace];
  std::ranges::replace(values, beyond_one_run, Truth::Unknown);
  if (traces_[trace].loop) {
    return values;
  }
  // The values so far assume that the run can go on for ever.
  const bool stops = traces_[trace].stops && !shared_->stops_repeat;
  const bool needs_loop =
      op == Op::AF || op == Op::EG || (op == Op::AU && formula.operand(1).op() == Op::False);
  if (path_op == Op::Next) {
    values.back() = stops ? beyond_one_run : Truth::Unknown;
  } else if (needs_loop || (path_op == op && !shared_->stops_repeat)) {
    std::ranges::fill(values, Truth::Unknown);
  }
  return values;
}

void EvidenceValues::spread_over_links(const Formula& formula, std::vector<Values>& values) {
  for (std::size_t trace = traces_.size(); trace-- > 0;) {
    const std::optional<TraceLink>& link = traces_[trace].link;
    if (!link || values[link->path][link->position] != Truth::Unknown) {
      continue;
    }
    Truth& earlier = values[link->path][link->position];
    const Truth own = values[trace][link->own_position];
    if (is_branch(*link)) {
      earlier = own;
    } else if (is_knowledge(formula.op()) && confuses(formula, *link)) {
      const bool chain_goes_on = formula.op() == Op::CommonKnows && own == Truth::False;
      if (chain_goes_on || at(formula.operand(), {trace, link->own_position}) == Truth::False) {
        earlier = Truth::False;
      }
    }
  }
}

bool EvidenceValues::confuses(const Formula& knowledge, const TraceLink& link) const {
  const std::vector<std::string>& names = shared_->agents;
  const auto is_confused = [&](AgentId agent) {
    return agent < names.size() && std::ranges::count(link.agents, names[agent]) > 0;
  };
  const std::vector<AgentId> agents = knowers(knowledge, {link.path, link.position});
  return std::ranges::any_of(agents, is_confused) &&
         (knowledge.op() != Op::DistributedKnows || std::ranges::all_of(agents, is_confused));
}

std::vector<Site> EvidenceValues::branches_from(Site site) const {
  std::vector<Site> sites;
  for (std::size_t trace = 0; trace < traces_.size(); ++trace) {
    const std::optional<TraceLink>& link = traces_[trace].link;
    if (link && link->path == site.trace && link->position == site.position && is_branch(*link)) {
      sites.push_back({trace, link->own_position});
    }
  }
  return sites;
}

std::vector<Site> EvidenceValues::doubts_from(const Formula& knowledge, Site site) const {
  std::vector<Site> sites;
  for (std::size_t trace = 0; trace < traces_.size(); ++trace) {
    const std::optional<TraceLink>& link = traces_[trace].link;
    if (link && link->path == site.trace && link->position == site.position &&
        confuses(knowledge, *link)) {
      sites.push_back({trace, link->own_position});
    }
  }
  return sites;
}

}  // namespace doxa::html
