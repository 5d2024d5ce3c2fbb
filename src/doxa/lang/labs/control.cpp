// A control point is what remains to be run: a stack of processes, whose top may be a parallel
// composition with a stack for each branch. Stacks are interned, and names and sequences are
// unfolded at the top, so two ways of coming to the same remainder give one point. Tail recursion
// keeps the stacks, and so their number, bounded.

#include "doxa/lang/labs/control.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "doxa/base/interner.hpp"
#include "doxa/base/limits.hpp"

namespace doxa::labs {
namespace {

constexpr std::size_t max_edges = 500'000;
/// Wide or deep compositions make each step costly, so that their number alone bounds nothing.
constexpr std::size_t max_unfolding_work = 40 * max_edges;

/// The stigmergic variables whose mention in `term` asks for a confirmation.
void collect_queries(const Program& program, const Species& species, const Term& term,
                     std::set<DeclarationId>& read) {
  using Kind = Term::Kind;
  if (term.kind == Kind::ForAll || term.kind == Kind::Exists || term.kind == Kind::Count) {
    return;
  }
  if (term.kind == Kind::Variable) {
    const std::optional<DeclarationId> id = program.find_variable(species, term.name);
    if (id && program.declarations[*id].place == Place::Stigmergy) {
      read.insert(*id);
    }
  }
  for (std::size_t i = term.kind == Kind::If ? 1 : 0; i < term.operands.size(); ++i) {
    collect_queries(program, species, term.operands[i], read);
  }
}

void find_traffic(const Program& program, const Species& species, Edge& edge) {
  std::set<DeclarationId> in_guards;
  for (const Test& test : edge.tests) {
    if (test.kind == Test::Kind::Guard) {
      collect_queries(program, species, *test.condition, in_guards);
    }
  }
  const auto query = [&](const std::set<DeclarationId>& read) {
    for (const DeclarationId id : read) {
      edge.queried.insert(program.declarations[id].tuple);
    }
  };
  if (edge.process->statements.empty()) {
    query(in_guards);
  }
  for (const Statement& statement : edge.process->statements) {
    std::set<DeclarationId> read = in_guards;
    for (const Term& value : statement.values) {
      collect_queries(program, species, value, read);
    }
    for (const Term& target : statement.targets) {
      const std::optional<DeclarationId> id = program.find_variable(species, target.name);
      if (target.kind == Term::Kind::Variable &&
          program.declarations[*id].place == Place::Stigmergy) {
        read.erase(*id);
        edge.written.insert(program.declarations[*id].tuple);
      }
    }
    query(read);
  }
}

class ControlBuilder {
 public:
  ControlBuilder(const Program& program, const Species& species)
      : program_(program), species_(species) {
    stacks_.intern({});
  }

  Control build() {
    Control control;
    point_of(settle(push(species_.definitions.at("Behavior"), finished), 0));
    for (std::size_t source = 0; source < points_.size(); ++source) {
      for (Move& move : moves(points_[source], 0)) {
        Edge edge{source, point_of(settle(move.rest, 0)), std::move(move.tests), move.process};
        std::ranges::reverse(edge.tests);
        find_traffic(program_, species_, edge);
        control.edges.push_back(std::move(edge));
      }
      require_few(control.edges.size());
    }
    control.points = points_.size();
    return control;
  }

 private:
  /// The words of a stack are its top process, the rest, and the branches if they have started.
  using Stack = Word;
  static constexpr Stack finished = 0;
  static constexpr std::size_t first_branch = 2;

  struct Move {
    const Process* process = nullptr;
    Stack rest = finished;
    std::vector<Test> tests;  ///< From the inside out.
  };

  std::size_t point_of(Stack stack) {
    const auto [entry, is_new] = point_numbers_.emplace(stack, points_.size());
    if (is_new) {
      points_.push_back(stack);
    }
    return entry->second;
  }

  void require_few(std::size_t edges) const {
    if (edges > max_edges) {
      refuse(fmt::format("this behaviour unfolds into more than {} steps", max_edges));
    }
  }

  void spend(std::size_t work) {
    work_ += work;
    if (work_ > max_unfolding_work) {
      refuse("unfolded into its steps, this behaviour is too large");
    }
  }

  [[noreturn]] void refuse(const std::string& message) const {
    throw InputError(Diag::Limit, program_.types[species_.type].name.location, message,
                     "each '||' multiplies the steps; give its branches to separate agents");
  }

  static void require_shallow(const Process& process, std::size_t depth) {
    if (depth > 2 * max_nesting) {
      throw InputError(Diag::Limit, process.location,
                       "with its names unfolded, this is nested too deeply");
    }
  }

  Stack push(ProcessId id, Stack rest) {
    while (program_.processes[id].kind == Process::Kind::Call) {
      id = species_.definitions.at(program_.processes[id].location.text());
    }
    const Word words[] = {static_cast<Word>(id), rest};
    return stacks_.intern(words);
  }

  /// Unfolds the top until it is no sequence, and starts the branches of a parallel one.
  Stack settle(Stack start, std::size_t depth) {
    if (const auto known = settled_.find(start); known != settled_.end()) {
      return known->second;
    }
    Stack stack = start;
    while (stack != finished && top(stack).kind == Process::Kind::Sequence) {
      const Process& sequence = top(stack);
      stack = stacks_[stack][1];
      for (const ProcessId part : std::views::reverse(sequence.parts)) {
        stack = push(part, stack);
      }
    }
    if (stacks_[stack].size() == first_branch && top(stack).kind == Process::Kind::Parallel) {
      require_shallow(top(stack), depth);
      std::vector<Word> words(stacks_[stack].begin(), stacks_[stack].end());
      for (const ProcessId part : top(stack).parts) {
        words.push_back(settle(push(part, finished), depth + 1));
      }
      stack = stacks_.intern(words);
    }
    return settled_[start] = stack;
  }

  const Process& top(Stack stack) const { return program_.processes[stacks_[stack][0]]; }

  std::vector<Move> moves(Stack unsettled, std::size_t depth) {
    const Stack stack = settle(unsettled, depth);
    if (stack == finished) {
      return {};
    }
    const Process& process = top(stack);
    const Stack rest = stacks_[stack][1];
    require_shallow(process, depth);
    switch (process.kind) {
      case Process::Kind::Nil:
        return {};
      case Process::Kind::Guard:
      case Process::Kind::Conditional:
        return tested_moves(process, rest, depth + 1);
      case Process::Kind::Choice:
        return chosen_moves(process, rest, depth + 1);
      case Process::Kind::Parallel:
        return interleaved_moves(stacks_[stack], depth + 1);
      default:
        return {{&process, rest}};
    }
  }

  std::vector<Move> tested_moves(const Process& process, Stack rest, std::size_t depth) {
    const bool is_guard = process.kind == Process::Kind::Guard;
    const ProcessId body = process.parts[0];
    std::vector<Move> found;
    if (is_guard && program_.processes[body].kind == Process::Kind::Parallel) {
      found.push_back({&process, push(body, rest)});
    } else {
      found = moves(push(body, rest), depth);
    }
    spend(found.size());
    for (Move& move : found) {
      move.tests.push_back({is_guard ? Test::Kind::Guard : Test::Kind::Holds, &process.condition});
    }
    if (!is_guard) {
      found.push_back({&process, rest, {{Test::Kind::Fails, &process.condition}}});
    }
    return found;
  }

  std::vector<Move> chosen_moves(const Process& process, Stack rest, std::size_t depth) {
    std::vector<Move> found;
    for (const ProcessId part : process.parts) {
      std::ranges::move(moves(push(part, rest), depth), std::back_inserter(found));
      require_few(found.size());
    }
    return found;
  }

  std::vector<Move> interleaved_moves(std::span<const Word> stack, std::size_t depth) {
    std::vector<Move> found;
    for (std::size_t branch = first_branch; branch < stack.size(); ++branch) {
      for (Move& move : moves(stack[branch], depth)) {
        spend(stack.size());
        std::vector<Word> words(stack.begin(), stack.end());
        words[branch] = settle(move.rest, depth);
        const bool joined = std::all_of(words.begin() + first_branch, words.end(),
                                        [](Stack other) { return other == finished; });
        move.rest = joined ? stack[1] : stacks_.intern(words);
        found.push_back(std::move(move));
      }
      require_few(found.size());
    }
    return found;
  }

  const Program& program_;
  const Species& species_;
  Interner stacks_;
  std::unordered_map<Stack, Stack> settled_;
  std::unordered_map<Stack, std::size_t> point_numbers_;
  std::vector<Stack> points_;
  std::size_t work_ = 0;
};

}  // namespace

Control make_control(const Program& program, const Species& species) {
  return ControlBuilder(program, species).build();
}

}  // namespace doxa::labs
