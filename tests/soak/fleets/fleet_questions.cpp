// A reduction goes wrong by losing a behaviour, which shows only if a verdict hangs on it. So the
// fleet is listed first, and questions are about what is rare in it or is decided by a race.

#include "soak/fleets/fleet_questions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "support/listed_space.hpp"
#include "support/random_text.hpp"

namespace doxa::soak {
namespace {

constexpr std::size_t least_states = 24;
constexpr std::size_t formula_count = 24;

// In these, 1, 2 and 3 stand for conditions, and `k` for an agent.
const std::vector<std::string> shapes = {"AG !@1",
                                         "AG !@1",
                                         "AG !(@1 & @2)",
                                         "AG !(@1 & @2)",
                                         "AG (@1 -> @2)",
                                         "G (@1 | @2)",
                                         "F @1",
                                         "F @1",
                                         "G F @1",
                                         "F G @1",
                                         "F G @1",
                                         "(!@1 U @2)",
                                         "(!@1 W @2)",
                                         "(!@1 W @2)",
                                         "G (@1 -> F @2)",
                                         "G (@1 -> F @2)",
                                         "G (@1 -> G @1)",
                                         "G (@1 -> (@1 W @2))",
                                         "(G F @1 -> F @2)",
                                         "(F @1 -> F @2)",
                                         "(F G @1 | F G @2)",
                                         "(F @1 & G !@2)",
                                         "!F (@1 & F (!@1 & F @2))",
                                         "EF @1",
                                         "EF (@1 & @2)",
                                         "AG EF @1",
                                         "AG EF @1",
                                         "EG @1",
                                         "AF @1",
                                         "EF AG @1",
                                         "AF AG @1",
                                         "EF EG @1",
                                         "E(!@1 U @2)",
                                         "AG (@1 -> AF @2)",
                                         "AG (@1 -> EF @2)",
                                         "EF (@1 & EF @2 & EF AG !@2)",
                                         "EF (AG @1 & EF @2 & EF AG !@2)",
                                         "EF (AF @1 & !@1 & EG !@2)",
                                         "AG (EF @1 -> EF @2)",
                                         "E (G F @1 & F @2)",
                                         "AG (@1 -> K(@k, @1))",
                                         "AG (@1 -> K(@k, @2))",
                                         "EF K(@k, @1)",
                                         "F K(@k, @1)",
                                         "EF (@1 & !K(@k, EF @2))",
                                         "@X"};
const std::vector<std::string> shapes_with_next = {"G (@1 -> X @1)", "EF (@1 & AX @2)",
                                                   "AG (!@1 -> EX !@1)", "X X X !@1"};

std::string filled(const std::string& pattern, const std::string& one, const std::string& other) {
  std::string text;
  for (const char c : pattern) {
    text += c == '$' ? one : c == '^' ? other : std::string(1, c);
  }
  return text;
}

/// An atom about some agents, and where it holds.
struct Probe {
  std::string pattern;
  std::string one;
  std::string other;
  std::vector<bool> truth = {};

  std::string text() const { return filled(pattern, one, other); }
};

std::vector<Probe> probes_of(const FleetDraft& draft) {
  std::vector<Probe> probes;
  std::set<std::string> texts;
  for (const std::string& pattern : draft.atoms) {
    for (const std::string& one : draft.agents) {
      for (const std::string& other : draft.agents) {
        Probe probe{pattern, one, other};
        if (one != other && texts.insert(probe.text()).second) {
          probes.push_back(std::move(probe));
        }
      }
    }
  }
  return probes;
}

class FleetQuestioner {
 public:
  FleetQuestioner(const FleetDraft& draft, const testing::ListedSpace& space, Random& random)
      : draft_(draft), space_(space), random_(random) {}

  void consider(Probe probe, AtomId atom) {
    std::set<bool> anywhere;
    std::set<bool> at_ends;
    for (std::size_t state = 0; state < space_.size(); ++state) {
      probe.truth.push_back(space_.truth(state, atom) == Truth::True);
      anywhere.insert(probe.truth.back());
      if (space_.choices[state].empty()) {
        at_ends.insert(probe.truth.back());
      }
    }
    if (at_ends.size() == 2) {
      racy_.push_back(probe);
    }
    // An atom about the latest action sees so much that little can be reduced.
    if (anywhere.size() == 2 && (!probe.pattern.starts_with("D(") || random_.one_in(3))) {
      varying_.push_back(std::move(probe));
    }
  }

  bool has_enough_atoms() const { return varying_.size() > 1; }
  bool has_race() const { return !racy_.empty(); }

  std::string formula() {
    const std::size_t scope = draft_.copies.size() < 2 ? 3 : random_.below(5);
    const std::vector<std::string> conditions = two_conditions(scope);
    const std::string knower = scope == 0 && random_.one_in(2) ? "$" : pick(draft_.agents);
    const auto grammar = [&](char symbol) {
      return symbol == 'S'   ? Forms{shapes}
             : symbol == 'X' ? Forms{shapes_with_next}
             : symbol == 'k' ? Forms{{knower}}
                             : Forms{{conditions[symbol - '1']}};
    };
    const std::string text = random_text("@S", grammar, random_);
    if (scope == 0) {
      return over_copies(text, !random_.one_in(4));
    }
    return random_.one_in(12) ? fmt::format("({}) & ({})", text, formula()) : text;
  }

 private:
  struct Literal {
    const Probe* probe;
    bool value;
  };

  template <typename T>
  const T& pick(const std::vector<T>& all) {
    return all[random_.below(all.size())];
  }

  Literal literal() {
    const Probe& probe = pick(has_race() && random_.one_in(2) ? racy_ : varying_);
    return {&probe, random_.one_in(4) ? probe.truth[0] : !probe.truth[0]};
  }

  std::size_t states_with(Literal first, Literal second) const {
    std::size_t count = 0;
    for (std::size_t state = 0; state < space_.size(); ++state) {
      count +=
          first.probe->truth[state] == first.value && second.probe->truth[state] == second.value;
    }
    return count;
  }

  /// Often two that are seldom true together. With `scope` 0 they are about the copies `$` and `^`,
  /// with 1 and 2 each is about all copies, and otherwise they name single agents.
  std::vector<std::string> two_conditions(std::size_t scope) {
    const Literal first = literal();
    Literal second = literal();
    // The subtraction makes a pair that is never true the worst.
    for (int tries = random_.one_in(2) ? 4 : 0; tries > 0; --tries) {
      const Literal rival = literal();
      second = states_with(first, rival) - 1 < states_with(first, second) - 1 ? rival : second;
    }
    std::vector<std::string> conditions;
    std::vector<std::string> named;
    for (const Literal& each : {first, second}) {
      const auto name = [&](const std::string& agent) {
        if (scope > 2 || std::ranges::count(draft_.copies, agent) == 0) {
          return agent;
        }
        if (named.empty()) {
          named.push_back(agent);
        }
        return std::string(agent == named.front() ? "$" : "^");
      };
      const std::string one = name(each.probe->one);
      const std::string text =
          (each.value ? "" : "!") + filled(each.probe->pattern, one, name(each.probe->other));
      conditions.push_back(scope == 1 || scope == 2 ? over_copies(text, random_.one_in(2)) : text);
    }
    return conditions;
  }

  /// Now and then one of the copies is left out, which must spoil the symmetry.
  std::string over_copies(const std::string& pattern, bool is_conjunction) {
    std::set<std::string> parts;
    for (const std::string& one : draft_.copies) {
      for (const std::string& other : draft_.copies) {
        if (one != other) {
          parts.insert('(' + filled(pattern, one, other) + ')');
        }
      }
    }
    if (parts.size() > 2 && random_.one_in(8)) {
      parts.erase(std::next(parts.begin(), random_.below(parts.size())));
    }
    return fmt::format("({})", fmt::join(parts, is_conjunction ? " & " : " | "));
  }

  const FleetDraft& draft_;
  const testing::ListedSpace& space_;
  Random& random_;
  std::vector<Probe> varying_;
  std::vector<Probe> racy_;  ///< True at the end of some runs, and false at the end of others.
};

}  // namespace

std::optional<Sample> with_fleet_questions(const FleetDraft& draft, std::size_t most_states,
                                           Random& random) {
  std::vector<Probe> probes = probes_of(draft);
  Sample sample = draft.sample;
  for (const Probe& probe : probes) {
    sample.formulas.push_back(Formula::atom(0, probe.text()));
  }
  const std::unique_ptr<LoadedFile> file = sample.load();
  if (!file->ok()) {
    throw InternalError("a draft does not load\n" + draft.sample.text());
  }
  const Subject& subject = file->subjects().front();
  const auto space = testing::ListedSpace::of(subject.model->space(), most_states);
  if (!space || space->size() < least_states ||
      (!space->open_states.empty() && !random.one_in(4))) {
    return std::nullopt;
  }
  FleetQuestioner questioner(draft, *space, random);
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const Formula& read = subject.properties[i].formula;
    if (read.op() == Op::Atom) {
      questioner.consider(std::move(probes[i]), read.atom_id());
    }
  }
  if (!questioner.has_enough_atoms() || (!questioner.has_race() && !random.one_in(2))) {
    return std::nullopt;
  }
  sample.formulas.clear();
  for (std::size_t i = 0; i < formula_count; ++i) {
    sample.formulas.push_back(Formula::atom(0, questioner.formula()));
  }
  return sample;
}

}  // namespace doxa::soak
