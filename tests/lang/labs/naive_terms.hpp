#pragma once

// The data half of a plain interpreter of LAbS. It shares only the parser and the tables of names
// with the product: values are numbers, timestamps come from a clock, and faults are exceptions.

#include <algorithm>
#include <cmath>
#include <map>

#include "doxa/lang/labs/program.hpp"

namespace doxa::labs::naive {

struct Fault {};
struct Blocked {};

/// Runs some code once for each sequence of choices that it can make.
class Chooser {
 public:
  Value choose(Value count) {
    if (count <= 0) {
      throw Blocked{};
    }
    if (position_ == made_.size()) {
      made_.emplace_back(0, count);
    }
    return made_[position_++].first;
  }

  bool advance() {
    position_ = 0;
    while (!made_.empty() && ++made_.back().first == made_.back().second) {
      made_.pop_back();
    }
    return !made_.empty();
  }

 private:
  std::vector<std::pair<Value, Value>> made_;
  std::size_t position_ = 0;
};

inline constexpr Value nobody = -1;
/// The cells of each declaration, by owner; `nobody` owns the environment.
using Memory = std::map<std::pair<Value, DeclarationId>, std::vector<Value>>;

class Terms {
 public:
  Terms(const Program& program, Memory& memory, Chooser& chooser, Value self = nobody)
      : program_(program), memory_(memory), chooser_(chooser), self_(self) {}

  bool holds(const Term& condition) { return !mentions_undef(condition) && value(condition) != 0; }

  /// A property's value in Kleene's logic; nothing if undefined cells leave it open.
  std::optional<bool> known(const Term& term, bool wanted = true) {
    if (term.kind == Term::Kind::Not) {
      const std::optional<bool> inner = known(term.operands[0], !wanted);
      return inner ? std::optional(!*inner) : inner;
    }
    std::optional<bool> result = term.kind != Term::Kind::Exists;
    // An operand is passed over once it cannot make the whole any more, or less, what is wanted.
    const auto join = [&](bool is_and, const Term& next) {
      if (result.value_or(!wanted) == is_and) {
        const std::optional<bool> more = known(next, wanted);
        result = more == is_and ? result : more;
      }
    };
    if (term.kind == Term::Kind::Logic) {
      result = known(term.operands[0], wanted);
      for (std::size_t i = 0; i < term.operators.size(); ++i) {
        join(term.operators[i] == Operator::And, term.operands[i + 1]);
      }
    } else if (term.kind == Term::Kind::ForAll || term.kind == Term::Kind::Exists) {
      const Species& species = *program_.find_species(term.name);
      for (Value agent = species.first; agent < species.end(); ++agent) {
        locals_[term.value] = {agent};
        join(term.kind == Term::Kind::ForAll, term.operands[0]);
      }
    } else {
      result = mentions_undef(term) ? std::nullopt : std::optional(value(term) != 0);
    }
    return result;
  }

  bool links(const Term& condition, Value sender, Value receiver) {
    parties_ = {sender, receiver};
    return holds(condition);
  }

  void execute(const Statement& statement) {
    if (statement.pick) {
      pick(statement.targets[0].value, *statement.pick);
      return;
    }
    std::vector<Value*> cells;
    cells.reserve(statement.targets.size());
    for (const Term& target : statement.targets) {
      if (statement.arrow.is(":=")) {
        locals_[target.value] = {0};
      }
      cells.push_back(&cell(target));
    }
    std::vector<Value> values;
    values.reserve(statement.values.size());
    for (const Term& term : statement.values) {
      values.push_back(value(term));
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i] < -32768 || values[i] > 32767) {
        throw Fault{};
      }
      *cells[i] = values[i];
    }
  }

  Value value(const Term& term) {
    using Kind = Term::Kind;
    switch (term.kind) {
      case Kind::Number:
      case Kind::Truth:
        return term.value;
      case Kind::Self:
        return self_;
      case Kind::Party:
        return term.value == 0 ? parties_.first : parties_.second;
      case Kind::Agent:
      case Kind::Local:
      case Kind::Variable:
        return cell(term);
      case Kind::Abs:
        return std::abs(value(term.operands[0]));
      case Kind::Not:
        return value(term.operands[0]) == 0;
      case Kind::If:
        return value(term.operands[value(term.operands[0]) != 0 ? 1 : 2]);
      case Kind::Min:
      case Kind::Max:
      case Kind::AnyOf:
        return function(term);
      case Kind::Arithmetic:
      case Kind::Compare:
      case Kind::Logic:
        return chain(term);
      default:
        return quantified(term);
    }
  }

 private:
  Value function(const Term& term) {
    const Value left = value(term.operands[0]);
    const Value right = value(term.operands[1]);
    if (term.kind == Term::Kind::AnyOf) {
      return left + chooser_.choose(right - left);
    }
    return term.kind == Term::Kind::Min ? std::min(left, right) : std::max(left, right);
  }

  Value chain(const Term& term) {
    Value result = value(term.operands[0]);
    for (std::size_t i = 0; i < term.operators.size(); ++i) {
      const Term& next = term.operands[i + 1];
      if (term.operators[i] == Operator::And) {
        result = result != 0 && value(next) != 0;
      } else if (term.operators[i] == Operator::Or) {
        result = result != 0 || value(next) != 0;
      } else {
        result = calculate(term.operators[i], static_cast<double>(result),
                           static_cast<double>(value(next)));
      }
    }
    return result;
  }

  static Value calculate(Operator op, double a, double b) {
    // In the order of the enumeration.
    const double results[] = {
        a + b, a - b, a * b, std::trunc(a / b), std::round(a / b), a - b * std::floor(a / b)};
    const bool truths[] = {a == b, a != b, (a < b), (a <= b), (a > b), (a >= b)};
    const auto index = static_cast<std::size_t>(op);
    if (index >= std::size(results)) {
      return truths[index - std::size(results)];
    }
    if (!(std::abs(results[index]) < 2147483648.0)) {
      throw Fault{};
    }
    return static_cast<Value>(results[index]);
  }

  Value quantified(const Term& term) {
    const Species& species = *program_.find_species(term.name);
    Value count = 0;
    for (Value agent = species.first; agent < species.end(); ++agent) {
      locals_[term.value] = {agent};
      const Value truth = value(term.operands[0]);
      if (term.kind != Term::Kind::Count && truth == (term.kind == Term::Kind::Exists)) {
        return truth;
      }
      count += truth;
    }
    return term.kind == Term::Kind::Count ? count : term.kind == Term::Kind::ForAll;
  }

  Value& cell(const Term& term, bool* starts_undef = nullptr) {
    std::vector<Value> indices;
    for (const Term& index : term.indices()) {
      indices.push_back(value(index));
    }
    if (term.kind != Term::Kind::Variable) {
      std::vector<Value>& local = locals_.at(term.value);
      return local[offset(indices, {std::ssize(local)})];
    }
    std::pair<Value, DeclarationId> key{nobody, 0};
    if (program_.shared.contains(term.name)) {
      key.second = program_.shared.at(term.name);
    } else {
      key.first = term.has_owner ? value(*term.owner()) : self_;
      if (key.first < 0 || key.first >= program_.agent_count() ||
          !program_.species_of(key.first).variables.contains(term.name)) {
        throw Fault{};
      }
      key.second = program_.species_of(key.first).variables.at(term.name);
    }
    const Declaration& declaration = program_.declarations[key.second];
    if (starts_undef != nullptr) {
      *starts_undef = declaration.starts_undef();
    }
    return memory_.at(key)[offset(indices, declaration.dimensions)];
  }

  static Value offset(const std::vector<Value>& indices, const std::vector<Value>& dimensions) {
    Value result = 0;
    for (std::size_t i = 0; i < indices.size(); ++i) {
      if (indices[i] < 0 || indices[i] >= dimensions[i]) {
        throw Fault{};
      }
      result = result * dimensions[i] + indices[i];
    }
    return result;
  }

  bool mentions_undef(const Term& term) {
    if (term.kind == Term::Kind::ForAll || term.kind == Term::Kind::Exists) {
      const Species& species = *program_.find_species(term.name);
      for (Value agent = species.first; agent < species.end(); ++agent) {
        locals_[term.value] = {agent};
        if (mentions_undef(term.operands[0])) {
          return true;
        }
      }
      return false;
    }
    return (term.kind == Term::Kind::Variable && is_unset(term)) ||
           std::ranges::any_of(term.operands,
                               [&](const Term& part) { return mentions_undef(part); });
  }

  bool is_unset(const Term& variable) {
    try {
      bool starts_undef = false;
      return cell(variable, &starts_undef) == -128 && starts_undef;
    } catch (const Fault&) {
      return false;
    }
  }

  void pick(Value slot, const Pick& pick) {
    std::vector<Value> pool;
    for (Value agent = 0; agent < program_.agent_count(); ++agent) {
      if (!pick.type || program_.species_of(agent).name == pick.type->text) {
        pool.push_back(agent);
      }
    }
    if (pick.count > std::ssize(pool)) {
      throw Blocked{};
    }
    std::erase(pool, self_);
    std::vector<Value> picked;
    while (std::ssize(picked) < pick.count) {
      picked.push_back(pool[chooser_.choose(std::ssize(pool))]);
      std::erase(pool, picked.back());
      parties_ = {self_, picked.back()};
      if (pick.where && value(*pick.where) == 0) {
        throw Blocked{};
      }
    }
    locals_[slot] = picked;
  }

  const Program& program_;
  Memory& memory_;
  Chooser& chooser_;
  Value self_;
  std::pair<Value, Value> parties_;
  std::map<Value, std::vector<Value>> locals_;
};

}  // namespace doxa::labs::naive
