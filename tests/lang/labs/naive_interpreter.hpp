#pragma once

// The control half of the plain interpreter: processes are rewritten as trees, and each step is
// tried with every sequence of choices.

#include <set>
#include <string>

#include "doxa/lang/labs/options.hpp"
#include "lang/labs/naive_terms.hpp"

namespace doxa::labs::naive {

/// What an agent has left to run. With no process and no parts, it has ended.
struct Rest {
  std::optional<ProcessId> process;
  std::vector<Rest> parts;
  bool is_parallel = false;

  bool has_ended() const { return !process && parts.empty(); }

  std::string text() const {
    std::string result = process ? std::to_string(*process) : "";
    for (const Rest& part : parts) {
      result += (is_parallel ? "[" : "(") + part.text() + ")";
    }
    return result;
  }
};

struct Copy {
  Value timestamp = 0;
  bool put = false;
  bool qry = false;
};

struct World {
  Memory memory;
  std::map<std::pair<TupleId, Value>, Copy> copies;
  std::vector<Rest> rests;
  Value clock = 0;
  Value turn = 0;

  /// The number of older timestamps that the tuple has.
  Value rank(TupleId tuple, Value agent) const {
    std::set<Value> older;
    for (const auto& [key, copy] : copies) {
      if (key.first == tuple && copy.timestamp < copies.at({tuple, agent}).timestamp) {
        older.insert(copy.timestamp);
      }
    }
    return std::ssize(older);
  }
};

struct Outcomes {
  std::vector<World> worlds;
  bool has_fault = false;
};

class Interpreter {
 public:
  Interpreter(const Program& program, const Options& options)
      : program_(program), options_(options) {}

  Outcomes initial_worlds() {
    Outcomes outcomes;
    try_all({}, outcomes, [&](World& world) {
      initialise(world, nobody, program_.environment);
      for (Value agent = 0; agent < program_.agent_count(); ++agent) {
        const Species& species = program_.species_of(agent);
        initialise(world, agent, species.own);
        world.rests.push_back({species.definitions.at("Behavior")});
        for (const TupleId tuple : species.tuples) {
          world.copies[{tuple, agent}].timestamp = ++world.clock;
        }
      }
      for (const Assumption& assumption : program_.assumptions) {
        require(Terms(program_, world.memory, chooser_).holds(assumption.predicate));
      }
    });
    return outcomes;
  }

  Outcomes successors(const World& start) {
    Outcomes outcomes;
    for (Value agent = 0; agent < program_.agent_count(); ++agent) {
      if (!options_.round_robin || start.turn == agent) {
        try_all(start, outcomes, [&](World& world) { act(world, agent); });
      }
    }
    for (const auto& [key, copy] : start.copies) {
      for (const bool confirms : {false, true}) {
        if (confirms ? copy.qry : copy.put) {
          const auto [tuple, sender] = key;
          try_all(start, outcomes, [&](World& world) { send(world, tuple, sender, confirms); });
        }
      }
    }
    return outcomes;
  }

  /// 1, 0, or 2 for a fault.
  int truth(World world, const Term& predicate) {
    try {
      return Terms(program_, world.memory, chooser_).known(predicate) == true ? 1 : 0;
    } catch (const Fault&) {
      return 2;
    }
  }

 private:
  /// The way that one step takes through a process.
  struct Way {
    std::vector<std::pair<const Process*, bool>> tests;  ///< Each with the truth that it needs.
    const Process* action = nullptr;
    bool ignores_flags = false;
  };

  static void require(bool condition) {
    if (!condition) {
      throw Blocked{};
    }
  }

  template <typename Step>
  void try_all(const World& start, Outcomes& outcomes, Step step) {
    do {
      World world = start;
      try {
        step(world);
        outcomes.worlds.push_back(std::move(world));
      } catch (const Fault&) {
        outcomes.has_fault = true;
      } catch (const Blocked&) {
        continue;
      }
    } while (chooser_.advance());
  }

  void initialise(World& world, Value owner, const std::vector<DeclarationId>& ids) {
    Terms terms(program_, world.memory, chooser_, owner);
    for (const DeclarationId id : ids) {
      const Initialiser& initialiser = program_.declarations[id].initialiser;
      std::vector<Value>& cells = world.memory[{owner, id}];
      cells.assign(program_.declarations[id].cells, -128);
      for (Value& cell : cells) {
        if (initialiser.kind == Initialiser::Kind::OneOf) {
          cell = terms.value(initialiser.terms[chooser_.choose(std::ssize(initialiser.terms))]);
        } else if (initialiser.kind == Initialiser::Kind::UpTo) {
          const Value low = terms.value(initialiser.terms[0]);
          cell = low + chooser_.choose(terms.value(initialiser.terms[1]) - low);
        }
      }
    }
  }

  Rest step(Rest rest, const Species& species, Way& way) {
    if (rest.process) {
      return step_into(program_.processes[*rest.process], species, way);
    }
    require(!rest.has_ended());
    const Value index = rest.is_parallel ? chooser_.choose(std::ssize(rest.parts)) : 0;
    rest.parts[index] = step(rest.parts[index], species, way);
    std::erase_if(rest.parts, [](const Rest& part) { return part.has_ended(); });
    return rest.parts.size() == 1 ? rest.parts[0] : rest;
  }

  Rest step_into(const Process& process, const Species& species, Way& way) {
    using Kind = Process::Kind;
    Rest inner{.is_parallel = process.kind == Kind::Parallel};
    for (const ProcessId part : process.parts) {
      inner.parts.push_back({part});
    }
    switch (process.kind) {
      case Kind::Call:
        return step({species.definitions.at(process.location.text())}, species, way);
      case Kind::Choice:
        return step(inner.parts[chooser_.choose(std::ssize(inner.parts))], species, way);
      case Kind::Guard:
        way.tests.emplace_back(&process, true);
        return program_.processes[process.parts[0]].kind == Kind::Parallel
                   ? inner.parts[0]
                   : step(inner, species, way);
      case Kind::Conditional:
        way.ignores_flags = chooser_.choose(2) == 1;
        way.tests.emplace_back(&process, !way.ignores_flags);
        return way.ignores_flags ? Rest{} : step(inner, species, way);
      case Kind::Skip:
      case Kind::Assignment:
      case Kind::Block:
        way.action = &process;
        return {};
      default:
        return step(inner, species, way);
    }
  }

  static void add_reads(const Term& term, std::set<std::string_view>& names) {
    if (term.kind == Term::Kind::Variable) {
      names.insert(term.name);
    }
    if (term.kind == Term::Kind::If) {
      add_reads(term.operands[1], names);
      add_reads(term.operands[2], names);
    } else if (term.kind != Term::Kind::ForAll && term.kind != Term::Kind::Exists &&
               term.kind != Term::Kind::Count) {
      for (const Term& operand : term.operands) {
        add_reads(operand, names);
      }
    }
  }

  /// Sets the flags for one statement, or for a step that has none.
  void flag(World& world, Value agent, const Way& way, const Statement& statement) {
    std::set<std::string_view> read;
    for (const auto& [test, truth] : way.tests) {
      if (test->kind == Process::Kind::Guard) {
        add_reads(test->condition, read);
      }
    }
    for (const Term& value : statement.values) {
      add_reads(value, read);
    }
    for (const DeclarationId id : program_.species_of(agent).own) {
      const Declaration& declaration = program_.declarations[id];
      if (declaration.place != Place::Stigmergy) {
        continue;
      }
      Copy& copy = world.copies.at({declaration.tuple, agent});
      if (std::ranges::count(statement.targets, declaration.name.text, &Term::name) > 0) {
        copy.timestamp = ++world.clock;
        copy.put = has_written_ = true;
      } else if (read.contains(declaration.name.text)) {
        copy.qry = has_read_ = true;
      }
    }
  }

  void act(World& world, Value agent) {
    Way way;
    world.rests[agent] = step(world.rests[agent], program_.species_of(agent), way);
    for (const auto& [key, copy] : world.copies) {
      require(way.ignores_flags || key.second != agent || (!copy.put && !copy.qry));
    }
    Terms terms(program_, world.memory, chooser_, agent);
    for (const auto& [test, truth] : way.tests) {
      require(terms.holds(test->condition) == truth);
    }
    has_read_ = has_written_ = false;
    if (way.action == nullptr || way.action->statements.empty()) {
      flag(world, agent, way, {});
    } else {
      for (const Statement& statement : way.action->statements) {
        terms.execute(statement);
        flag(world, agent, way, statement);
      }
    }
    if (options_.sync && (way.action == nullptr || way.action->kind != Process::Kind::Block)) {
      if (has_read_) {
        send_any(world, true);
      }
      if (has_written_) {
        send_any(world, false);
      }
    }
    world.turn = options_.round_robin ? (agent + 1) % program_.agent_count() : 0;
  }

  void send_any(World& world, bool confirms) {
    std::vector<std::pair<TupleId, Value>> pending;
    for (const auto& [key, copy] : world.copies) {
      if (confirms ? copy.qry : copy.put) {
        pending.push_back(key);
      }
    }
    const auto [tuple, sender] = pending[chooser_.choose(std::ssize(pending))];
    send(world, tuple, sender, confirms);
  }

  void send(World& world, TupleId tuple, Value sender, bool confirms) {
    Memory before = world.memory;
    Terms terms(program_, before, chooser_);
    Copy& sent = world.copies.at({tuple, sender});
    (confirms ? sent.qry : sent.put) = false;
    const Term& link = program_.stigmergies[program_.tuples[tuple].stigmergy].link;
    for (auto& [key, copy] : world.copies) {
      if (key.first != tuple || key.second == sender || !terms.links(link, sender, key.second)) {
        continue;
      }
      if (copy.timestamp < sent.timestamp) {
        copy = {sent.timestamp, true, false};
        for (const DeclarationId id : program_.tuples[tuple].variables) {
          world.memory[{key.second, id}] = before.at({sender, id});
        }
      } else if (confirms && copy.timestamp > sent.timestamp) {
        copy.put = true;
      }
    }
  }

  const Program& program_;
  Options options_;
  Chooser chooser_;
  bool has_read_ = false;
  bool has_written_ = false;
};

}  // namespace doxa::labs::naive
