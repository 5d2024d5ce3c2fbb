#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "doxa/base/random.hpp"
#include "doxa/logic/formula.hpp"

namespace doxa {

/// Seeded random formulas. Unless they are given names, atom i is written `pi`, and agent i `ai`.
/// `depth` bounds the nesting of operators; 3 or 4 gives formulas of about ten.
class RandomFormulas {
 public:
  struct Options {
    std::uint32_t atoms = 3;
    std::uint32_t agents = 0;
    bool knowledge = false;   ///< K, GK, DK and GCK, in ctl() and ctl_star(). Needs an agent.
    bool strategies = false;  ///< ATL, likewise.
    bool obligation = false;  ///< O, likewise, with a random atom for "is green".
    bool next = true;         ///< X, EX and AX, which no partial-order reduction preserves.
    std::vector<std::string> atom_names;
    std::vector<std::string> agent_names;
  };

  RandomFormulas(Random& random, Options options) : random_(random), options_(std::move(options)) {}

  Formula atom() { return all_atoms()[random_.below(options_.atoms)]; }

  Formula literal() { return random_.one_in(2) ? atom() : negation(atom()); }

  std::vector<Formula> all_atoms() const {
    std::vector<Formula> atoms;
    atoms.reserve(options_.atoms);
    for (AtomId id = 0; id < options_.atoms; ++id) {
      atoms.push_back(Formula::atom(id, name_of(id, options_.atom_names, "p")));
    }
    return atoms;
  }

  Formula propositional(int depth) { return draw(Logic::Propositional, depth); }
  /// A path formula over atoms. Wrap it in Op::All or Op::Exists to check it.
  Formula ltl(int depth) { return draw(Logic::Ltl, depth); }
  /// A state formula without Op::All and Op::Exists.
  Formula ctl(int depth) { return draw(Logic::Ctl, depth); }
  /// A state formula with any operator that the options allow.
  Formula ctl_star(int depth) { return draw(Logic::StarState, depth); }

  /// Needs an agent.
  Formula knowing(const Formula& fact) { return knowing(attitude(), fact); }

  /// Two of the usual path formulas, often of one kind, which the rewriting of LTL tries to merge.
  Formula junction_of_patterns() {
    const std::uint64_t kind = random_.below(pattern_count);
    const Formula first = pattern(kind);
    const Formula second = pattern(random_.one_in(3) ? random_.below(pattern_count) : kind);
    return binary(pick({Op::And, Op::And, Op::Or, Op::Implies}), first, second);
  }

  /// A state formula with only A and positive knowledge, which a finite tree of paths can refute.
  Formula universal(int depth) {
    if (depth <= 0 || random_.one_in(10)) {
      return propositional(1);
    }
    const Formula first = universal(depth - 1);
    if (options_.knowledge && random_.one_in(3)) {
      return knowing(first);
    }
    const Op op = pick({Op::And, Op::Or, Op::Or, Op::AX, Op::AF, Op::AG, Op::AG, Op::AU, Op::All});
    if (op == Op::All) {
      const Op link = pick({Op::Until, Op::Release, Op::Or});
      return unary(op, unary(pick({Op::Globally, Op::Finally}), binary(link, ltl(1), first)));
    }
    return op == Op::And || op == Op::Or || op == Op::AU ? binary(op, universal(depth - 1), first)
                                                         : unary(op, first);
  }

 private:
  enum class Logic { Propositional, Ltl, Ctl, StarState, StarPath };

  static std::string name_of(std::size_t id, const std::vector<std::string>& names,
                             const std::string& letter) {
    return names.empty() ? letter + std::to_string(id) : names[id];
  }

  Op pick(std::initializer_list<Op> ops) {
    const Op op = ops.begin()[random_.below(ops.size())];
    const bool is_next = op == Op::Next || op == Op::EX || op == Op::AX;
    return is_next && !options_.next ? pick(ops) : op;
  }

  static constexpr std::uint64_t pattern_count = 8;

  Formula pattern(std::uint64_t kind) {
    const Formula fact = literal();
    const Op op = kind % 2 == 0 ? Op::Finally : Op::Globally;
    switch (kind / 2) {
      case 0:
      case 1:
        return unary(op, fact);
      case 2:
        return unary(op == Op::Finally ? Op::Globally : Op::Finally, unary(op, fact));
      default:
        return binary(op == Op::Finally ? Op::Until : Op::Release, literal(), fact);
    }
  }

  Op attitude() {
    return pick({Op::Knows, Op::EveryoneKnows, Op::DistributedKnows, Op::CommonKnows});
  }
  Formula knowing(Op op, const Formula& fact) {
    return about(op, {fact}, op == Op::Knows ? one_agent() : some_agents(1));
  }

  Formula draw(Logic logic, int depth) {
    if (depth <= 0 || random_.one_in(10)) {
      return random_.one_in(16) ? Formula::constant(random_.one_in(2)) : atom();
    }
    if (logic == Logic::Propositional || random_.below(5) < 2) {
      const Op op =
          pick({Op::Not, Op::Not, Op::And, Op::And, Op::Or, Op::Or, Op::Implies, Op::Iff});
      return apply(op, logic, depth);
    }
    if (logic == Logic::StarPath && random_.one_in(4)) {
      return modal(Logic::StarState, depth);
    }
    if (logic == Logic::Ltl || logic == Logic::StarPath) {
      return apply(pick({Op::Next, Op::Finally, Op::Globally, Op::Until, Op::Release}), logic,
                   depth);
    }
    return modal(logic, depth);
  }

  Formula modal(Logic logic, int depth) {
    if (options_.knowledge && random_.one_in(3)) {
      const Op op = attitude();
      return knowing(op, draw(logic, depth - 1));
    }
    if (options_.strategies && random_.one_in(3)) {
      const Formula goal =
          apply(pick({Op::Next, Op::Finally, Op::Globally, Op::Until}), logic, depth);
      // The syntax has no way to write a coalition of nobody.
      return about(Op::CanForce, {goal}, some_agents(options_.agent_names.empty() ? 0 : 1));
    }
    if (options_.obligation && random_.one_in(8)) {
      return about(Op::Obliged, {atom(), draw(logic, depth - 1)}, one_agent());
    }
    if (logic == Logic::StarState && !random_.one_in(3)) {
      return apply(pick({Op::All, Op::Exists}), Logic::StarPath, depth);
    }
    return apply(pick({Op::EX, Op::EF, Op::EG, Op::EU, Op::AX, Op::AF, Op::AG, Op::AU}), logic,
                 depth);
  }

  Formula apply(Op op, Logic logic, int depth) {
    std::size_t count = 1;
    if (op == Op::And || op == Op::Or) {
      count = random_.one_in(5) ? 3 : 2;
    } else if (op == Op::Implies || op == Op::Iff || op == Op::Until || op == Op::Release ||
               op == Op::EU || op == Op::AU) {
      count = 2;
    }
    std::vector<Formula> operands(count);
    for (Formula& operand : operands) {
      operand = draw(logic, depth - 1);
    }
    return Formula::make(op, std::move(operands));
  }

  std::vector<AgentId> one_agent() {
    return {static_cast<AgentId>(random_.below(options_.agents))};
  }

  std::vector<AgentId> some_agents(std::size_t least) {
    std::vector<AgentId> agents;
    for (AgentId agent = 0; agent < options_.agents; ++agent) {
      if (!random_.one_in(3)) {
        agents.push_back(agent);
      }
    }
    return agents.size() < least ? one_agent() : agents;
  }

  Formula about(Op op, std::vector<Formula> operands, std::vector<AgentId> agents) const {
    std::string label;
    for (const AgentId agent : agents) {
      label += label.empty() ? "" : ", ";
      label += name_of(agent, options_.agent_names, "a");
    }
    if (agents.size() != 1) {
      label = '{' + label + '}';
    }
    return Formula::make(op, std::move(operands), std::move(label), std::move(agents));
  }

  Random& random_;
  Options options_;
};

}  // namespace doxa
