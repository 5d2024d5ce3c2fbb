// A verdict speaks only of the initial states, so most mistakes in labelling a subformula would not
// show in it. Questions are therefore chosen with the reference's help: a formula should be true in
// some states and false in others, and some questions *pin* it, by saying where it is which.

#include "soak/questions.hpp"

#include <cmath>
#include <set>

#include "doxa/logic/printer.hpp"
#include "soak/reference.hpp"
#include "support/random_formula.hpp"

namespace doxa::soak {
namespace {

/// The naive checker's work doubles with each of these.
std::size_t count_path_operators(const Formula& formula) {
  std::size_t count = formula.op() >= Op::Next && formula.op() <= Op::Release ? 1 : 0;
  for (const Formula& operand : formula.operands()) {
    count += count_path_operators(operand);
  }
  return count;
}

class Questioner {
 public:
  Questioner(const Draft& draft, Reference& probe, Random& random)
      : draft_(draft), probe_(probe), random_(random) {
    for (const std::string& atom : std::set(draft.atoms.begin(), draft.atoms.end())) {
      if (probe.varies(Formula::atom(0, atom))) {
        atoms_.push_back(atom);
      }
    }
  }

  bool has_enough_atoms() const { return atoms_.size() > 1; }

  /// Conditions that leave some states without a fair run are the most telling.
  void add_fairness(Sample& sample) {
    for (int count = 0; count < 2 && random_.one_in(probe_.is_open_system() ? 2 : 3); ++count) {
      RandomFormulas draw = drawer();
      Formula condition;
      for (int tries = random_.one_in(3) ? 1 : 6; tries > 0; --tries) {
        condition = probe_.is_open_system() ? draw.literal()
                    : random_.one_in(6)     ? draw.ctl(1)
                                            : draw.propositional(1);
        if (probe_.varies(unary(Op::Exists, unary(Op::Globally, unary(Op::Finally, condition))))) {
          break;
        }
      }
      // The naive open system knows only the conditions in its file.
      if (probe_.is_open_system()) {
        sample.files.front().text += "fair " + to_string(condition) + ";\n";
      } else {
        sample.fairness.push_back(condition);
      }
    }
  }

  void add_formulas(Sample& sample) {
    for (int shape = 0; shape < shapes; ++shape) {
      RandomFormulas draw = drawer();
      const Formula formula = telling(draw, shape);
      sample.formulas.push_back(shape < pinned_shapes ? pinned(formula, draw) : formula);
    }
    // An open system's atoms are whole formulas, and each deserves to be pinned.
    for (std::size_t i = 0; probe_.is_open_system() && i < atoms_.size(); ++i) {
      sample.formulas.push_back(pinned(Formula::atom(0, atoms_[i]), drawer()));
    }
    for (int i = 0; i < draft_.measures; ++i) {
      sample.formulas.push_back(telling_measure());
    }
    if (draft_.measures > 0 && !probe_.is_fair() && probe_.agent_names().size() == 1) {
      sample.formulas.push_back(
          Formula::make(Op::CanForce, {simple_path()}, probe_.agent_names().front(), {0}));
    }
  }

 private:
  static constexpr int pinned_shapes = 4;
  static constexpr int shapes = 15;

  /// The reductions need a formula that sees little, and that does not count steps.
  RandomFormulas drawer() {
    const bool is_modest = draft_.is_reducible && !random_.one_in(5);
    std::vector<std::string> atoms = atoms_;
    for (const std::size_t wanted = is_modest ? 1 + random_.below(2) : 4; atoms.size() > wanted;) {
      atoms.erase(atoms.begin() + random_.below(atoms.size()));
    }
    const std::vector<std::string> agents = probe_.agent_names();
    const StateSpace::Traits& traits = probe_.space().traits;
    return {random_,
            {.atoms = static_cast<std::uint32_t>(atoms.size()),
             .agents = static_cast<std::uint32_t>(agents.size()),
             .knowledge = has_knowers() && random_.one_in(2),
             .strategies = traits.is_game && !is_modest,
             .obligation = draft_.has_obligations,
             .next = !is_modest,
             .atom_names = atoms,
             .agent_names = agents}};
  }

  bool has_knowers() const {
    return probe_.space().traits.has_views && !probe_.agent_names().empty();
  }

  Formula telling(RandomFormulas& draw, int shape) {
    const bool is_large = probe_.space().size() > 500;
    for (int tries = shape < pinned_shapes ? 8 : 2;;) {
      Formula formula = draw_shape(draw, shape);
      if (count_path_operators(formula) <= (is_large ? 2 : 4) && !formula.is_propositional() &&
          (--tries == 0 || is_large || probe_.varies(formula))) {
        return formula;
      }
    }
  }

  Formula draw_shape(RandomFormulas& draw, int shape) {
    switch (shape) {
      case 0:
        return draw.ctl(2);
      case 1:
        return unary(Op::Exists, draw.junction_of_patterns());
      case 2:
      case 3:
        return has_knowers() ? draw.knowing(draw.propositional(shape - 2)) : draw.ctl_star(3);
      case 4:
        return unary(Op::AG, draw.propositional(2));
      case 5:
        return draw.ctl(4);
      case 6:
        return draw.ctl_star(4);
      case 7:
        return unary(Op::All, draw.ltl(3));
      case 8:
        return unary(Op::Exists, draw.ltl(3));
      case 9:
        return unary(Op::All, unary(Op::Globally, draw.ltl(static_cast<int>(random_.below(3)))));
      case 10:
        return unary(Op::All, unary(Op::Finally, draw.ltl(2)));
      case 11:
        return unary(Op::All, draw.junction_of_patterns());
      case 12:
        return draw.universal(3);
      case 13:
        return unary(Op::AG, draw.universal(2));
      default:
        return unary(Op::Not, draw.universal(3));
    }
  }

  /// Sorts the states by the atoms' values, and claims for each class whatever is so of `formula`:
  /// that it is true throughout, that it is false throughout, or that both occur.
  Formula pinned(const Formula& formula, const RandomFormulas& draw) {
    const std::vector<Formula> atoms = draw.all_atoms();
    std::vector<std::vector<char>> classes(probe_.space().size());
    for (const Formula& atom : atoms) {
      const testing::NaiveChecker::Set holds = probe_.where(atom);
      for (std::size_t state = 0; state < classes.size(); ++state) {
        classes[state].push_back(holds[state]);
      }
    }
    std::map<std::vector<char>, std::set<bool>> values;
    const testing::NaiveChecker::Set holds = probe_.where(formula);
    for (std::size_t state = 0; state < classes.size(); ++state) {
      if (probe_.naive().exists(state)) {
        values[classes[state]].insert(holds[state] != 0);
      }
    }
    std::vector<Formula> claims;
    for (const auto& [signs, seen] : values) {
      std::vector<Formula> literals;
      literals.reserve(atoms.size());
      for (std::size_t i = 0; i < atoms.size(); ++i) {
        literals.push_back(signs[i] != 0 ? atoms[i] : negation(atoms[i]));
      }
      for (const bool value : {false, true}) {
        const Formula occurs = unary(
            Op::EF, binary(Op::And, conjunction(literals), value ? formula : negation(formula)));
        if (!seen.contains(value)) {
          claims.push_back(negation(occurs));
        } else if (seen.size() == 2 && probe_.space().initial_count == 1) {
          claims.push_back(occurs);
        }
      }
    }
    return claims.empty() ? formula : conjunction(claims);
  }

  Formula simple_path() {
    RandomFormulas draw = drawer();
    const Formula goal =
        random_.one_in(2) ? draw.propositional(1) : conjunction({draw.literal(), draw.literal()});
    const Op ops[] = {Op::Finally, Op::Finally, Op::Globally, Op::Until};
    const Op op = ops[random_.below(4)];
    return op == Op::Until ? binary(op, draw.propositional(1), goal) : unary(op, goal);
  }

  Formula measure() {
    const Formula path = simple_path();
    const bool greatest = random_.one_in(2);
    Measure asked{.extremum = greatest ? Measure::Extremum::Max : Measure::Extremum::Min};
    if (path.op() == Op::Finally && !random_.one_in(3) && probe_.space().traits.has_costs) {
      asked.quantity = Measure::Quantity::Cost;
    } else if (random_.one_in(4)) {
      asked.steps = random_.below(16);
    }
    if (random_.one_in(3)) {
      using enum Measure::Relation;
      const bool is_strict = random_.one_in(2);
      const bool is_cap = greatest != random_.one_in(4);
      asked.relation = is_cap ? (is_strict ? Less : AtMost) : (is_strict ? Greater : AtLeast);
      const char* const thresholds[] = {"0", "1", "0.5", "0.25", "0.75"};
      asked.threshold = thresholds[random_.below(5)];
    }
    return Formula::measure(asked, path);
  }

  /// Most measures come to 0, 1 or infinity, which the graph alone decides.
  Formula telling_measure() {
    for (int tries = 1;; ++tries) {
      Formula formula = measure();
      const double value = probe_.expectation_of(formula).value.value_or(0);
      const bool is_cost = formula.measure().quantity == Measure::Quantity::Cost;
      if (tries == 8 || (std::isfinite(value) && value > 0 && (is_cost || value < 1))) {
        return formula;
      }
    }
  }

  const Draft& draft_;
  Reference& probe_;
  std::vector<std::string> atoms_;
  Random& random_;
};

}  // namespace

std::optional<Sample> with_questions(const Draft& draft, const StateRange& states, Random& random) {
  const auto probe_of = [&](Sample sample) {
    sample.own_properties = false;
    for (const std::string& atom : draft.atoms) {
      sample.formulas.push_back(Formula::atom(0, atom));
    }
    return Reference::of(sample, states.most);
  };
  Sample sample = draft.sample;
  std::unique_ptr<Reference> probe = probe_of(sample);
  if (!probe || probe->space().size() < states.least ||
      !Questioner(draft, *probe, random).has_enough_atoms()) {
    return std::nullopt;
  }
  Questioner(draft, *probe, random).add_fairness(sample);
  if (sample.text() != draft.sample.text()) {
    probe = probe_of(sample);
  }
  if (!probe || !Questioner(draft, *probe, random).has_enough_atoms()) {
    return std::nullopt;
  }
  Questioner(draft, *probe, random).add_formulas(sample);
  return sample;
}

}  // namespace doxa::soak
