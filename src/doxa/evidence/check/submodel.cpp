// Evidence is a small part of the model, and what is existential in a formula carries over from a
// part to the whole (Clarke, Jha, Lu and Veith, LICS 2002). So the formula is evaluated on the
// part, straight from the definitions: with no automaton and no search, and so with nothing of an
// engine. Links play no role, since any two equal states are one, and views are compared anew.

#include "doxa/evidence/check/submodel.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "doxa/base/vectors.hpp"

namespace doxa {
namespace {

/// Nested quantifiers multiply the work. After this many evaluations they are left open.
constexpr std::size_t most_effort = 2'000'000;
/// For agents of which one is not active. They doubt nothing.
constexpr Word no_view = ~Word{0};

/// A constant or a connective, entry by entry.
template <typename Shown>
std::vector<Shown> connect(const Formula& formula, std::size_t size, const auto& values_of) {
  const Op op = formula.op();
  const bool unit = op == Op::True || op == Op::And || op == Op::Iff;
  std::vector<Shown> values(size, {unit, !unit});
  for (std::size_t index = 0; index < formula.operands().size(); ++index) {
    const bool is_negated = op == Op::Not || (op == Op::Implies && index == 0);
    std::ranges::transform(
        values, values_of(formula.operand(index)), values.begin(), [&](Shown left, Shown right) {
          if (op == Op::Iff) {
            return Shown{(left.yes && right.yes) || (left.no && right.no),
                         (left.yes && right.no) || (left.no && right.yes)};
          }
          return op == Op::And ? left & right : left | (is_negated ? !right : right);
        });
  }
  return values;
}

}  // namespace

Submodel::Submodel(std::span<const Path> paths, const StateSpace& space, Stepper& stepper,
                   const Setting& setting)
    : graph_(new Graph{stepper, relational_view(space), setting, space.traits().stops_repeat}) {
  Graph& graph = *graph_;
  for (const Path& path : paths) {
    std::vector<Word>& nodes = graph.nodes.emplace_back();
    for (const State& state : path.states) {
      nodes.push_back(graph.states.intern(state));
    }
    graph.runs.push_back({nodes, path.loop});
  }
  graph.stops.resize(size());
  graph.endless.resize(size());
  for (Run& run : graph.runs) {
    if (!run.loop && stepper.is_stop(graph.states[run.nodes.back()].data())) {
      graph.stops[run.nodes.back()] = !graph.never_stops;
      run.loop = graph.never_stops && !setting.is_fair ? std::optional(run.nodes.size() - 1)
                                                       : std::nullopt;
    }
  }
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const Run& run : graph.runs) {
      bool goes_on = run.loop.has_value();
      for (std::size_t i = run.nodes.size(); i-- > 0;) {
        const auto node = run.nodes[i];
        has_grown = has_grown || (goes_on && !graph.endless[node]);
        graph.endless[node] = goes_on = goes_on || graph.endless[node];
      }
    }
  }
}

bool Submodel::is_endless(Word node, Standard standard) const {
  const Setting& setting = graph_->setting;
  return graph_->endless[node] || (graph_->never_stops && !setting.is_fair) ||
         (standard == Standard::Trust && setting.omits.continuations && !graph_->stops[node]);
}

bool Submodel::shows(const Formula& formula, bool value, Site site, Standard standard) {
  const Shown shown = of(formula, standard)[node_at(site)];
  return value ? shown.yes : shown.no;
}

Truth Submodel::at(const Formula& formula, Site site) {
  return formula.is_state_formula() ? of(formula, Standard::Proof)[node_at(site)].truth()
                                    : along(formula, site.trace)[site.position];
}

std::vector<Truth> Submodel::along(const Formula& formula, std::size_t path) {
  const Values values = on_run(formula, graph_->runs[path], nullptr, Standard::Proof);
  std::vector<Truth> truths(graph_->nodes[path].size());
  std::transform(values.begin(), values.begin() + std::ssize(truths), truths.begin(),
                 std::mem_fn(&Shown::truth));
  return truths;
}

const Submodel::Values& Submodel::of(const Formula& formula, Standard standard) {
  auto& known = known_[static_cast<int>(standard)];
  const auto found = known.find(formula);
  return found != known.end() ? found->second
                              : known.emplace(formula, compute(formula, standard)).first->second;
}

/// An operand whose own paths may have been left out.
const Submodel::Values& Submodel::inside(const Formula& operand, Standard standard) {
  const bool is_excused = standard == Standard::Trust && graph_->setting.omits.side_runs;
  return is_excused ? unless_refuted(operand) : of(operand, standard);
}

const Submodel::Values& Submodel::unless_refuted(const Formula& formula) {
  Values& values = known_[2][formula];
  if (values.empty()) {
    for (const Shown proved : of(formula, Standard::Proof)) {
      values.push_back({!proved.no, !proved.yes});
    }
  }
  return values;
}

Submodel::Values Submodel::compute(const Formula& formula, Standard standard) {
  const Op op = formula.op();
  const bool trusts = standard == Standard::Trust;
  graph_->effort += size();
  if (formula.is_first_order() && trusts) {
    return unless_refuted(formula);
  }
  Values values(size(), {trusts, trusts});
  if (formula.is_first_order()) {
    for (Word node = 0; node < size(); ++node) {
      Scene scene{graph_->states[node].front(), assignment_};
      const Truth truth = graph_->relations != nullptr
                              ? truth_of(relational().satisfies(scene, formula, nullptr))
                              : evaluate(formula, graph_->states[node].data(), graph_->stepper);
      values[node] = {truth == Truth::True, truth == Truth::False};
    }
  } else if (op <= Op::Iff) {
    values =
        connect<Shown>(formula, size(), [&](const Formula& part) { return of(part, standard); });
  } else if (is_quantifier(op) && graph_->relations != nullptr && graph_->effort <= most_effort) {
    values = of_quantifier(formula, standard);
  } else if (is_temporal(op) || is_knowledge(op) || op == Op::Obliged) {
    const std::vector<bool> found =
        is_temporal(op) ? with_run(formula, standard) : with_alternative(formula, standard);
    const bool denies = !is_temporal(op) || is_universal(op);
    values = trusts ? unless_refuted(formula) : values;
    for (Word node = 0; node < size(); ++node) {
      (denies ? values[node].no : values[node].yes) = found[node];
      (denies ? values[node].yes : values[node].no) |=
          (op == Op::EX || op == Op::AX) && graph_->stops[node];
    }
  }
  return values;
}

Submodel& Submodel::under(const Formula& quantifier, Individual individual) {
  SlotValues assignment = assignment_;
  assignment[std::countr_zero(graph_->relations->slots_named(quantifier))] = individual;
  std::unique_ptr<Submodel>& inner = inner_[assignment];
  if (!inner) {
    inner = std::make_unique<Submodel>(Submodel(graph_, assignment));
  }
  return *inner;
}

Submodel::Values Submodel::of_quantifier(const Formula& quantifier, Standard standard) {
  const bool is_some = quantifier.op() == Op::ForSome;
  Values values(size(), {!is_some, is_some});
  for (Word node = 0; node < size(); ++node) {
    for (const Individual each : relational().range(graph_->states[node].front(), quantifier)) {
      // One individual's runs are told. Those for all of them are support.
      Submodel& inner = under(quantifier, each);
      const Shown one = inner.of(quantifier.operand(), standard)[node];
      const Shown all = inner.inside(quantifier.operand(), standard)[node];
      values[node] =
          is_some ? values[node] | Shown{one.yes, all.no} : values[node] & Shown{all.yes, one.no};
    }
  }
  return values;
}

std::optional<Individual> Submodel::deciding_individual(const Formula& quantifier, Site site) {
  if (graph_->relations != nullptr && graph_->effort <= most_effort) {
    for (const Individual each :
         relational().range(graph_->states[node_at(site)].front(), quantifier)) {
      if (under(quantifier, each).at(quantifier.operand(), site) ==
          truth_of(quantifier.op() == Op::ForSome)) {
        return each;
      }
    }
  }
  return std::nullopt;
}

/// By position. A finite run gets one more, which stands for its tail and follows itself.
Submodel::Values Submodel::on_run(const Formula& formula, const Run& run, Tail* tail,
                                  Standard standard) {
  const Op op = formula.op();
  const std::size_t length = run.nodes.size() + (run.loop ? 0 : 1);
  const std::size_t loop = run.loop.value_or(run.nodes.size());
  const bool is_blind = !run.loop && tail == nullptr;
  const auto of_part = [&](const Formula& part) { return on_run(part, run, tail, standard); };
  Values values(length);
  if (formula.is_state_formula() && (tail == nullptr || op == Op::Atom || op > Op::Iff)) {
    const Values& by_node = inside(formula, standard);
    std::ranges::transform(run.nodes, values.begin(), [&](Word node) { return by_node[node]; });
    if (!run.loop && !is_blind) {
      const std::size_t index = std::ranges::find(tail->claims, formula) - tail->claims.begin();
      tail->claims.resize(std::max(tail->claims.size(), index + 1), formula);
      const bool is_flipped = ((tail->flips >> (index % Tail::bits)) & 1) != 0;
      values.back() = is_flipped ? !values[length - 2] : values[length - 2];
    }
    return values;
  }
  if (op <= Op::Iff) {
    return connect<Shown>(formula, length, of_part);
  }
  const Values last = of_part(formula.operands().back());
  const auto next = [&](std::size_t position) {
    return position + 1 < length ? position + 1 : loop;
  };
  if (op == Op::Next) {
    for (std::size_t i = 0; i < length; ++i) {
      values[i] = last[next(i)];
    }
    return values;
  }
  // Until is a least fixpoint and Release a greatest. Two passes from the back go round any loop.
  const bool is_until = op == Op::Finally || op == Op::Until;
  const Values first = formula.operands().size() == 2 ? of_part(formula.operand(0))
                                                      : Values(length, {is_until, !is_until});
  values[loop] = is_blind ? Shown() : Shown{!is_until, is_until};
  for (int pass = 0; pass < 2; ++pass) {
    for (std::size_t i = length; i-- > 0;) {
      values[i] = is_until ? last[i] | (first[i] & values[next(i)])
                           : last[i] & (first[i] | values[next(i)]);
    }
  }
  return values;
}

/// The nodes from which a run is seen that makes an E true, or an A false.
std::vector<bool> Submodel::with_run(const Formula& temporal, Standard standard) {
  const Formula path = path_formula_of(temporal);
  const bool is_ctl = temporal.op() > Op::Exists;
  const bool may_stop = !graph_->setting.is_fair && !is_ctl && counts_runs_that_stop(temporal);
  std::vector<bool> found(size());
  const auto note = [&](const Run& run, bool tries_tails) {
    std::vector<bool> met(run.nodes.size(), true);
    for (Tail tail;
         contains(met, true) && tail.flips < 1U << std::min(tail.claims.size(), Tail::bits);
         ++tail.flips) {
      const Values values = on_run(path, run, tries_tails ? &tail : nullptr, standard);
      for (std::size_t i = 0; i < met.size(); ++i) {
        met[i] = met[i] && (is_universal(temporal.op()) ? values[i].no : values[i].yes);
      }
    }
    for (std::size_t i = 0; i < met.size(); ++i) {
      found[run.nodes[i]] = found[run.nodes[i]] || met[i];
    }
  };
  for (const Run& run : graph_->runs) {
    Run lasting = run;
    while (!may_stop && !lasting.nodes.empty() && !is_endless(lasting.nodes.back(), standard)) {
      lasting.nodes = lasting.nodes.first(lasting.nodes.size() - 1);
    }
    note(is_ctl && !graph_->setting.is_fair ? run : lasting, false);
    // What settles a formula on every way of going on settles it on those that never change.
    if (!run.loop && standard == Standard::Trust && graph_->setting.allows_reasoning) {
      note(lasting, true);
    }
  }
  return found;
}

/// For each agent of a knowledge operator, or for all with their views pooled: each node's view.
std::vector<const std::vector<Word>*> Submodel::views_of(const Formula& knowledge) {
  const std::vector<AgentId>& all = knowledge.agents();
  const bool is_pooled = knowledge.op() == Op::DistributedKnows;
  std::vector<const std::vector<Word>*> views;
  for (std::size_t i = 0; i < (is_pooled ? 1 : all.size()); ++i) {
    const auto [entry, is_new] = views_.try_emplace(is_pooled ? all : std::vector{all[i]});
    Interner numbers;
    for (Word node = 0; is_new && node < size(); ++node) {
      const Word* state = graph_->states[node].data();
      std::vector<Word> seen;
      const bool are_active = std::ranges::all_of(entry->first, [&](AgentId agent) {
        if (graph_->relations != nullptr) {
          agent = relational().active_agent({*state, assignment_}, agent);
          if (agent == nobody) {
            return false;
          }
        }
        graph_->stepper.view(state, agent, seen);
        seen.push_back(static_cast<Word>(seen.size()));
        return true;
      });
      entry->second.push_back(are_active ? numbers.intern(seen) : no_view);
    }
    views.push_back(&entry->second);
  }
  return views;
}

bool Submodel::confuses(const Formula& knowledge, Site one, Site other) {
  return std::ranges::any_of(views_of(knowledge), [&](const std::vector<Word>* view) {
    return (*view)[node_at(one)] != no_view && (*view)[node_at(one)] == (*view)[node_at(other)];
  });
}

/// The nodes where a knowledge or an obligation is seen to fail, through some state that counts.
std::vector<bool> Submodel::with_alternative(const Formula& formula, Standard standard) {
  const Values& denied = inside(formula.operands().back(), standard);
  std::vector<bool> found(size());
  if (formula.op() == Op::Obliged) {
    const Values& green = inside(formula.operand(0), standard);
    for (Word node = 0; node < size(); ++node) {
      if (green[node].yes && denied[node].no && exists(node, standard)) {
        return std::vector<bool>(size(), true);
      }
    }
    return found;
  }
  const bool chains = formula.op() == Op::CommonKnows;
  for (std::vector<bool> before; found != before;) {
    before = found;
    for (const std::vector<Word>* view : views_of(formula)) {
      std::vector<bool> is_doubtful(size());
      for (Word node = 0; node < size(); ++node) {
        if ((*view)[node] != no_view && exists(node, standard) &&
            (denied[node].no || (chains && found[node]))) {
          is_doubtful[(*view)[node]] = true;
        }
      }
      for (Word node = 0; node < size(); ++node) {
        found[node] = found[node] || ((*view)[node] != no_view && is_doubtful[(*view)[node]]);
      }
    }
  }
  return found;
}

}  // namespace doxa
