#include "doxa/model/system/sat_solver.hpp"

#include <cadical.hpp>

#include "doxa/base/vectors.hpp"
#include "doxa/model/system/clauses.hpp"

namespace doxa {

struct SatSolver::Backend : CaDiCaL::Terminator {
  static constexpr int satisfiable = 10;
  static constexpr int unsatisfiable = 20;

  const Circuit& circuit;
  Budget* budget;
  Clauses clauses;
  CaDiCaL::Solver solver;
  std::optional<std::vector<int>> passing_clause;
  StopReason stopped = StopReason::None;

  Backend(const Circuit& asked, Budget* limits) : circuit(asked), budget(limits), clauses(asked) {
    solver.set("quiet", 1);
    solver.set("profile", 0);  // Otherwise each call reads the process's clock several times.
    solver.set("phase", 0);    // Most inputs say that something happens, and little should.
    if (budget != nullptr) {
      solver.connect_terminator(this);
    }
  }

  bool terminate() override {
    if (stopped == StopReason::None) {
      stopped = budget->poll();
    }
    return stopped != StopReason::None;
  }

  std::vector<int> literals(std::span<const Bit> bits) {
    return transformed(bits, [&](const Bit bit) { return clauses.literal(bit); });
  }

  void flush() {
    if (solver.vars() < clauses.variable_count()) {
      solver.reserve(clauses.variable_count());
    }
    for (const int literal : clauses.take()) {
      solver.add(literal);
    }
  }
};

SatSolver::SatSolver(const Circuit& circuit, Budget* budget)
    : backend_(std::make_unique<Backend>(circuit, budget)) {}

SatSolver::~SatSolver() = default;

void SatSolver::require(Bit bit) {
  backend_->clauses.require(bit);
}

void SatSolver::require_any(std::span<const Bit> bits) {
  backend_->clauses.require_any(bits);
}

void SatSolver::require_any_once(std::span<const Bit> bits) {
  backend_->passing_clause = backend_->literals(bits);
}

void SatSolver::prefer(Bit input) {
  const int literal = backend_->clauses.literal(input);
  backend_->flush();
  backend_->solver.phase(literal);
}

bool SatSolver::solve(std::span<const Bit> assumptions) {
  constexpr int unlimited = -1;
  return solve_within(unlimited, assumptions).value();
}

std::optional<bool> SatSolver::solve_within(int conflicts, std::span<const Bit> assumptions) {
  Backend& backend = *backend_;
  if (backend.budget != nullptr) {
    backend.budget->check();
  }
  const std::vector<int> assumed = backend.literals(assumptions);
  backend.flush();
  for (const int literal : assumed) {
    backend.solver.assume(literal);
  }
  if (backend.passing_clause) {
    for (const int literal : *backend.passing_clause) {
      backend.solver.constrain(literal);
    }
    backend.solver.constrain(0);
    backend.passing_clause.reset();
  }
  backend.solver.limit("conflicts", conflicts);
  backend.stopped = StopReason::None;
  const int status = backend.solver.solve();
  if (status == Backend::satisfiable || status == Backend::unsatisfiable) {
    return status == Backend::satisfiable;
  }
  if (backend.stopped != StopReason::None) {
    throw Stopped(backend.stopped);
  }
  return std::nullopt;
}

bool SatSolver::value(Bit input) const {
  const int variable = backend_->clauses.literal_of(input.gate());
  const bool is_set = variable != 0 && backend_->solver.val(variable) > 0;
  return is_set != input.negated();
}

std::vector<bool> SatSolver::values() const {
  const Circuit& circuit = backend_->circuit;
  std::vector<bool> result(circuit.size());
  for (std::uint32_t gate = 1; gate < circuit.size(); ++gate) {
    const bool is_input = circuit[gate].kind == Circuit::Kind::Input;
    result[gate] = is_input ? value(Bit{2 * gate}) : circuit.evaluate(gate, result);
  }
  return result;
}

bool SatSolver::needed(Bit assumption) const {
  const int variable = backend_->clauses.literal_of(assumption.gate());
  return backend_->solver.failed(assumption.negated() ? -variable : variable);
}

}  // namespace doxa
