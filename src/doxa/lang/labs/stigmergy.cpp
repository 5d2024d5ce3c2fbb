#include "doxa/lang/labs/stigmergy.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::labs {

VariableId TupleCopies::flag(MessageKind kind, AgentId member) const {
  const Storage::Copy& copy = storage_.copy(tuple_, member);
  return kind == MessageKind::Propagate ? copy.put : copy.qry;
}

std::vector<VariableId> TupleCopies::cells(AgentId member) const {
  std::vector<VariableId> list;
  for (const DeclarationId id : storage_.program().tuples[tuple_].variables) {
    list.insert(list.end(), storage_.cells(id, member).begin(), storage_.cells(id, member).end());
  }
  return list;
}

std::vector<Expr> TupleCopies::codes_of(VariableId Storage::Copy::* part) const {
  std::vector<Expr> list;
  list.reserve(members_.size());
  for (const AgentId member : members_) {
    list.push_back(next_.code(storage_.copy(tuple_, member).*part));
  }
  return list;
}

Expr TupleCopies::of_member(Expr agent, const std::vector<Expr>& options) const {
  std::vector<Expr> by_agent(members_.back() + 1, Expressions::no);
  for (std::size_t i = 0; i < members_.size(); ++i) {
    by_agent[members_[i]] = options[i];
  }
  return graph_.select(agent, std::move(by_agent));
}

Expr TupleCopies::is_member(Expr agent, AgentId member) const {
  return graph_.equal(agent, graph_.constant(member));
}

Expr TupleCopies::is_pending(MessageKind kind, Expr agent) const {
  if (graph_[agent].op == ExprOp::Constant) {
    const auto known = static_cast<AgentId>(graph_[agent].value);
    return std::ranges::binary_search(members_, known) ? next_.code(flag(kind, known))
                                                       : Expressions::no;
  }
  return of_member(
      agent, codes_of(kind == MessageKind::Propagate ? &Storage::Copy::put : &Storage::Copy::qry));
}

void TupleCopies::raise_flag(MessageKind kind, Expr agent) {
  const Range agents = graph_[agent].range;
  for (Value member = agents.low; member <= agents.high; ++member) {
    const VariableId raised = flag(kind, member);
    next_.set_code(raised, graph_.any({is_member(agent, member), next_.code(raised)}));
  }
}

/// If no other copy had the agent's old rank, the newer ones move down into the gap.
void TupleCopies::stamp(Expr agent) {
  const std::vector<Expr> before = ranks();
  const Expr old = of_member(agent, before);
  Expr top = before[0];
  std::vector<Expr> sharers;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    top = graph_.if_then_else(graph_.less(top, before[i]), before[i], top);
    sharers.push_back(
        graph_.all({graph_.negate(is_member(agent, members_[i])), graph_.equal(before[i], old)}));
  }
  const Expr is_shared = graph_.any(std::move(sharers));
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Expr sinks = graph_.all({graph_.negate(is_shared), graph_.less(old, before[i])});
    next_.set_code(storage_.copy(tuple_, members_[i]).rank,
                   graph_.if_then_else(is_member(agent, members_[i]), graph_.add(top, is_shared),
                                       graph_.subtract(before[i], sinks)));
  }
}

Delivery TupleCopies::plan(MessageKind kind, Expr sender, Expr happens,
                           Evaluator& evaluator) const {
  const Program& program = storage_.program();
  const Term& link = program.stigmergies[program.tuples[tuple_].stigmergy].link;
  const std::vector<Expr> before = ranks();
  Delivery delivery{tuple_, kind, sender, happens, of_member(sender, before)};
  std::vector<std::vector<Expr>> codes(cells(members_[0]).size());
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Expr is_other = graph_.all({happens, graph_.negate(is_member(sender, members_[i]))});
    const Expr linked = evaluator.link(link, sender, graph_.constant(members_[i]), is_other);
    // No copy is older or newer than itself, so the sender needs no case of its own.
    delivery.receives.push_back(
        graph_.all({happens, graph_.less(before[i], delivery.rank), linked}));
    delivery.objects.push_back(
        kind == MessageKind::Confirm
            ? graph_.all({happens, graph_.less(delivery.rank, before[i]), linked})
            : Expressions::no);
    const std::vector<VariableId> own = cells(members_[i]);
    for (std::size_t cell = 0; cell < own.size(); ++cell) {
      codes[cell].push_back(next_.code(own[cell]));
    }
  }
  for (const std::vector<Expr>& options : codes) {
    delivery.codes.push_back(of_member(sender, options));
  }
  return delivery;
}

void TupleCopies::deliver(const Delivery& delivery) {
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Expr receives = delivery.receives[i];
    const auto replace = [&](VariableId variable, Expr code) {
      next_.set_code(variable, graph_.if_then_else(receives, code, next_.code(variable)));
    };
    const Storage::Copy& copy = storage_.copy(tuple_, members_[i]);
    const VariableId served = flag(delivery.kind, members_[i]);
    const Expr sends = graph_.all({delivery.happens, is_member(delivery.sender, members_[i])});
    next_.set_code(served, graph_.all({next_.code(served), graph_.negate(sends)}));
    next_.set_code(copy.put, graph_.any({next_.code(copy.put), receives, delivery.objects[i]}));
    if (receives == Expressions::no) {
      continue;
    }
    replace(copy.qry, Expressions::no);
    replace(copy.rank, delivery.rank);
    const std::vector<VariableId> own = cells(members_[i]);
    for (std::size_t cell = 0; cell < own.size(); ++cell) {
      replace(own[cell], delivery.codes[cell]);
    }
  }
}

/// A rank is left empty if all its copies receive. The first of them stands for it.
std::vector<Gap> TupleCopies::gaps(const Delivery& delivery) const {
  const std::vector<Expr> before = ranks();
  std::vector<Gap> found;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    if (delivery.receives[i] == Expressions::no) {
      continue;
    }
    std::vector<Expr> conditions{delivery.receives[i]};
    for (std::size_t other = 0; other < members_.size(); ++other) {
      if (other != i && before[other] != delivery.rank) {
        const Expr differs = graph_.negate(graph_.equal(before[other], before[i]));
        conditions.push_back(other < i ? differs : graph_.any({differs, delivery.receives[other]}));
      }
    }
    found.push_back({graph_.all(std::move(conditions)), before[i]});
  }
  return found;
}

void TupleCopies::close_gaps(const std::vector<Gap>& gaps) {
  const Expr above_all = graph_.constant(std::ssize(members_));
  for (const AgentId member : members_) {
    const VariableId rank = storage_.copy(tuple_, member).rank;
    const Expr before = next_.code(rank);
    Expr after = before;
    for (const Gap& gap : gaps) {
      const Expr empty = graph_.if_then_else(gap.opens, gap.rank, above_all);
      after = graph_.subtract(after, graph_.less(empty, before));
    }
    next_.set_code(rank, after);
  }
}

/// A rank becomes the number of lower ranks that some copy still has.
void TupleCopies::close_all_gaps() {
  const std::vector<Expr> before = ranks();
  std::vector<Expr> renumbered{Expressions::no};
  for (std::size_t rank = 0; rank + 1 < members_.size(); ++rank) {
    const Expr number = graph_.constant(static_cast<Value>(rank));
    std::vector<Expr> holders =
        transformed(before, [&](const Expr other) { return graph_.equal(other, number); });
    renumbered.push_back(graph_.add(renumbered.back(), graph_.any(std::move(holders))));
  }
  for (std::size_t i = 0; i < members_.size(); ++i) {
    next_.set_code(storage_.copy(tuple_, members_[i]).rank, graph_.select(before[i], renumbered));
  }
}

}  // namespace doxa::labs
