// Formula progression (Bacchus and Kabanza): after each state, what is left of the formula is a
// positive combination of its subformulas, which the rest of the run must satisfy. Kept as minimal
// disjunctive normal forms there are finitely many of these residues, so they are the states of a
// deterministic automaton. It is built as runs need it, and a step is then one table look-up.
#include "doxa/engine/simulate/monitor.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/model/truth.hpp"

namespace doxa::simulate {
namespace {

constexpr std::uint32_t broken_state = 0;
constexpr std::uint32_t met_state = 1;
constexpr std::uint32_t lost_state = 2;
constexpr std::size_t most_obligations = 1024;

}  // namespace

/// One step of progression, under one letter. Nothing stands for "lost".
class Monitor::Progression {
 public:
  using Result = std::optional<Obligations>;

  Progression(const std::vector<Node>& nodes, const std::string& letter) {
    for (const Node& node : nodes) {
      results_.push_back(progress(node, letter));
    }
  }

  Result of(const Obligations& obligations) const {
    Result any = Obligations{};
    for (const Obligation& obligation : obligations) {
      any = either(any, all_of(obligation));
    }
    return any;
  }

 private:
  static Obligations nothing_more() { return {Obligation{}}; }

  static Result minimal(Obligations obligations) {
    std::ranges::sort(obligations, {}, &Obligation::size);
    Obligations kept;
    for (Obligation& obligation : obligations) {
      const auto is_easier = [&](const Obligation& other) {
        return std::ranges::includes(obligation, other);
      };
      if (std::ranges::none_of(kept, is_easier)) {
        kept.push_back(std::move(obligation));
      }
    }
    std::ranges::sort(kept);
    return kept.size() > most_obligations ? std::nullopt : Result(std::move(kept));
  }

  static Result either(const Result& left, const Result& right) {
    if (!left || !right) {
      return left == nothing_more() || right == nothing_more() ? nothing_more() : Result();
    }
    Obligations obligations = *left;
    append_all(obligations, *right);
    return minimal(std::move(obligations));
  }

  static Result both(const Result& left, const Result& right) {
    if (!left || !right || left->size() * right->size() > 4 * most_obligations) {
      return left == Obligations{} || right == Obligations{} ? Obligations{} : Result();
    }
    Obligations obligations;
    for (const Obligation& one : *left) {
      for (const Obligation& other : *right) {
        std::ranges::set_union(one, other, std::back_inserter(obligations.emplace_back()));
      }
    }
    return minimal(std::move(obligations));
  }

  Result all_of(const Obligation& nodes) const {
    Result all = nothing_more();
    for (const std::uint32_t node : nodes) {
      all = both(all, results_[node]);
    }
    return all;
  }

  Result progress(const Node& node, const std::string& letter) const {
    const Obligations again{{static_cast<std::uint32_t>(results_.size())}};
    const auto operand = [&](std::size_t index) { return results_[node.operands[index]]; };
    switch (node.op) {
      case Op::And:
        return all_of(node.operands);
      case Op::Or: {
        Result any = Obligations{};
        for (const std::uint32_t each : node.operands) {
          any = either(any, results_[each]);
        }
        return any;
      }
      case Op::Next:
        return Obligations{node.operands};
      case Op::Until:
        return either(operand(1), both(operand(0), again));
      case Op::Release:
        return both(operand(1), either(operand(0), again));
      default: {
        const auto truth = static_cast<Truth>(letter[node.proposition]);
        if (truth == Truth::Unknown) {
          return std::nullopt;
        }
        return truth == truth_of(node.positive) ? nothing_more() : Obligations{};
      }
    }
  }

  std::vector<Result> results_;
};

Monitor::Monitor(const Formula& path_formula) {
  state_for(Obligations{});
  state_for(Obligations{Obligation{}});
  states_.emplace_back();
  first_state_ = state_ = state_for(Obligations{Obligation{node_for(path_formula, true)}});
  letter_.resize(propositions_.size());
}

std::uint32_t Monitor::add_node(Node node) {
  nodes_.push_back(std::move(node));
  return static_cast<std::uint32_t>(nodes_.size() - 1);
}

std::uint32_t Monitor::node_for(const Formula& formula, bool positive) {
  if (formula.op() == Op::Not) {
    return node_for(formula.operand(), !positive);
  }
  auto& known = node_by_sign_[positive ? 1 : 0];
  if (const auto found = known.find(formula); found != known.end()) {
    return found->second;
  }
  const std::uint32_t id = add_node(make_node(formula, positive));
  known.emplace(formula, id);
  return id;
}

Monitor::Node Monitor::make_node(const Formula& formula, bool positive) {
  if (formula.is_first_order()) {
    propositions_.push_back(formula);
    return {Op::Atom, {}, static_cast<std::uint32_t>(propositions_.size() - 1), positive};
  }
  const auto part = [&](std::size_t index, bool sign) {
    return node_for(formula.operand(index), sign);
  };
  const auto signed_op = [&](Op op, Op dual, Op wanted) {
    return (wanted == op) == positive ? op : dual;
  };
  switch (formula.op()) {
    case Op::And:
    case Op::Or: {
      const auto signed_node = [&](const Formula& operand) { return node_for(operand, positive); };
      return {signed_op(Op::And, Op::Or, formula.op()),
              transformed(formula.operands(), signed_node)};
    }
    case Op::Implies:
      return {positive ? Op::Or : Op::And, {part(0, !positive), part(1, positive)}};
    case Op::Iff:
      return {Op::Or,
              {add_node({Op::And, {part(0, true), part(1, positive)}}),
               add_node({Op::And, {part(0, false), part(1, !positive)}})}};
    case Op::Next:
      return {Op::Next, {part(0, positive)}};
    case Op::Finally:
    case Op::Globally: {
      const bool is_until = (formula.op() == Op::Finally) == positive;
      return {is_until ? Op::Until : Op::Release,
              {node_for(Formula::constant(true), is_until), part(0, positive)}};
    }
    case Op::Until:
    case Op::Release:
      return {signed_op(Op::Until, Op::Release, formula.op()),
              {part(0, positive), part(1, positive)}};
    default:
      throw InternalError("a formula that is not linear was given to a monitor");
  }
}

std::uint32_t Monitor::state_for(Obligations obligations) {
  const auto [entry, is_new] =
      state_by_obligations_.emplace(obligations, static_cast<std::uint32_t>(states_.size()));
  if (is_new) {
    states_.push_back({std::move(obligations)});
  }
  return entry->second;
}

Monitor::Status Monitor::observe(const Word* state, Stepper& stepper) {
  if (status() != Status::Open) {
    return status();
  }
  for (std::size_t i = 0; i < propositions_.size(); ++i) {
    letter_[i] = static_cast<char>(evaluate(propositions_[i], state, stepper));
  }
  if (const auto known = states_[state_].next.find(letter_); known != states_[state_].next.end()) {
    state_ = known->second;
    return status();
  }
  Progression::Result rest = Progression(nodes_, letter_).of(states_[state_].obligations);
  const std::uint32_t next = rest ? state_for(std::move(*rest)) : lost_state;
  states_[state_].next.emplace(letter_, next);
  state_ = next;
  return status();
}

Monitor::Status Monitor::status() const {
  switch (state_) {
    case broken_state:
      return Status::Broken;
    case met_state:
      return Status::Met;
    case lost_state:
      return Status::Lost;
    default:
      return Status::Open;
  }
}

Truth Monitor::value_at_rest() const {
  if (state_ == lost_state) {
    return Truth::Unknown;
  }
  std::vector<Truth> values;
  const auto fold = [&](const Obligation& operands, Truth decisive) {
    Truth value = truth_of(decisive == Truth::False);
    for (const std::uint32_t operand : operands) {
      value = combine(value, values[operand], decisive);
    }
    return value;
  };
  for (const Node& node : nodes_) {
    if (node.op == Op::And || node.op == Op::Or) {
      values.push_back(fold(node.operands, truth_of(node.op == Op::Or)));
    } else if (node.op != Op::Atom) {
      // Where nothing changes, each temporal operator comes down to its last operand.
      values.push_back(Truth{values[node.operands.back()]});
    } else {
      const auto truth = static_cast<Truth>(letter_[node.proposition]);
      values.push_back(node.positive ? truth : opposite(truth));
    }
  }
  Truth any = Truth::False;
  for (const Obligation& obligation : states_[state_].obligations) {
    any = combine(any, fold(obligation, Truth::False), Truth::True);
  }
  return any;
}

}  // namespace doxa::simulate
