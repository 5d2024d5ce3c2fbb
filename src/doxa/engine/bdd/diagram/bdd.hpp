#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace doxa::bdd_engine {

/// Variables are numbered from the top of the order, and come in pairs: an even one for a bit of
/// the present state or of an input, and the odd one after it for that bit in the next state.
using Var = int;

/// A Boolean function, as a counted reference to a node of the running Manager.
class Bdd {
 public:
  Bdd() = default;  ///< False: the empty set.
  explicit Bdd(int node);
  Bdd(const Bdd& other) : Bdd(other.node_) {}
  Bdd(Bdd&& other) noexcept : node_(std::exchange(other.node_, 0)) {}
  Bdd& operator=(Bdd other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }
  ~Bdd();

  static Bdd all() { return Bdd(1); }
  static Bdd literal(Var variable, bool value = true);

  bool empty() const { return node_ == 0; }
  bool is_all() const { return node_ == 1; }
  int node() const { return node_; }
  bool operator==(const Bdd&) const = default;

  Bdd operator&(const Bdd& other) const;
  Bdd operator|(const Bdd& other) const;
  Bdd operator-(const Bdd& other) const;
  Bdd operator^(const Bdd& other) const;
  Bdd operator!() const { return all() - *this; }
  Bdd& operator&=(const Bdd& other) { return *this = *this & other; }
  Bdd& operator|=(const Bdd& other) { return *this = *this | other; }
  Bdd& operator-=(const Bdd& other) { return *this = *this - other; }

  /// These two build no node.
  bool meets(const Bdd& other) const;
  bool within(const Bdd& other) const;

  std::size_t size() const;
  /// In rising order.
  std::vector<Var> support() const;
  /// The first variable that it reads.
  int top_level() const;

 private:
  int node_ = 0;
};

struct Literal {
  Var variable = 0;
  bool value = true;
};

Bdd minterm(std::vector<Literal> literals);
/// A set of variables is the conjunction of them, a cube.
Bdd cube_of(std::span<const Var> variables);
Bdd intersection_of(std::vector<Bdd> sets);
Bdd union_of(std::vector<Bdd> sets);

Bdd if_then_else(const Bdd& condition, const Bdd& then, const Bdd& otherwise);
Bdd exists(const Bdd& function, const Bdd& cube);
Bdd and_exists(const Bdd& left, const Bdd& right, const Bdd& cube);
/// Moves each variable of `cube` to its partner, or back. `function` reads one of a pair at most.
Bdd swap_partners(const Bdd& function, const Bdd& cube);
/// Says that each variable of `cube` equals its partner.
Bdd unchanged(const Bdd& cube);

/// The variables that are true in one solution of `function`, in which the rest are false.
std::vector<Var> some_solution(const Bdd& function);
/// The exact number of solutions, in decimal. `variables` include all that `function` reads.
std::string count_solutions(const Bdd& function, std::span<const Var> variables);

}  // namespace doxa::bdd_engine
