#include "soak/questions.hpp"

#include <cmath>
#include <set>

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
  Questioner(const Draft& draft, Reference& probe, std::vector<std::string> atoms, Random& random)
      : draft_(draft), probe_(probe), atoms_(std::move(atoms)), random_(random) {}

  Sample sample() {
    Sample sample = draft_.sample;
    const bool may_add_fairness = !probe_.is_open_system();
    while (may_add_fairness && sample.fairness.size() < 2 && random_.one_in(4)) {
      RandomFormulas draw = drawer();
      sample.fairness.push_back(random_.one_in(6) ? draw.ctl(1) : draw.propositional(1));
    }
    const std::size_t most_operators = probe_.space().size() > 500 ? 2 : 4;
    for (int shape = 0; shape < shapes;) {
      const Formula formula = draw_shape(shape);
      if (count_path_operators(formula) <= most_operators && !formula.is_propositional()) {
        sample.formulas.push_back(formula);
        ++shape;
      }
    }
    const bool is_fair = !sample.fairness.empty() || !probe_.subject().fairness.empty();
    for (int i = 0; draft_.has_chance && i < 4; ++i) {
      sample.formulas.push_back(telling_measure());
    }
    if (draft_.has_chance && !is_fair && probe_.agent_names().size() == 1) {
      sample.formulas.push_back(
          Formula::make(Op::CanForce, {simple_path()}, probe_.agent_names().front(), {0}));
    }
    return sample;
  }

 private:
  static constexpr int shapes = 12;

  /// The reductions need a formula that sees little, and that does not count steps.
  RandomFormulas drawer() {
    const bool is_modest = draft_.is_reducible && !random_.one_in(5);
    std::vector<std::string> atoms(is_modest ? 1 + random_.below(2) : 3);
    std::ranges::generate(atoms, [&] { return atoms_[random_.below(atoms_.size())]; });
    std::vector<std::string> agents = probe_.agent_names();
    agents.resize(std::min<std::size_t>(agents.size(), is_modest ? 1 + random_.below(2) : 4));
    const StateSpace::Traits& traits = probe_.space().traits;
    return {random_,
            {.atoms = static_cast<std::uint32_t>(atoms.size()),
             .agents = static_cast<std::uint32_t>(agents.size()),
             .knowledge = traits.has_views && !agents.empty() && random_.one_in(2),
             .strategies = traits.is_game && !is_modest,
             .obligation = draft_.has_obligations,
             .next = !is_modest,
             .atom_names = atoms,
             .agent_names = agents}};
  }

  Formula draw_shape(int shape) {
    RandomFormulas draw = drawer();
    switch (shape) {
      case 0:
        return unary(Op::AG, draw.propositional(2));
      case 1:
        return draw.ctl(2);
      case 2:
        return draw.ctl(4);
      case 3:
        return unary(random_.one_in(2) ? Op::AG : Op::EF, draw.ctl(3));
      case 4:
        return draw.ctl_star(4);
      case 5:
        return unary(Op::All, draw.ltl(3));
      case 6:
        return unary(Op::Exists, draw.ltl(3));
      case 7:
        return unary(Op::All, unary(Op::Globally, draw.ltl(static_cast<int>(random_.below(3)))));
      case 8:
        return unary(Op::All, unary(Op::Finally, draw.ltl(2)));
      case 9:
        return draw.universal(3);
      case 10:
        return unary(Op::AG, draw.universal(2));
      default:
        return unary(Op::Not, draw.universal(3));
    }
  }

  Formula simple_path() {
    RandomFormulas draw = drawer();
    const Formula goal = draw.propositional(1);
    const Op ops[] = {Op::Finally, Op::Finally, Op::Globally, Op::Until};
    const Op op = ops[random_.below(4)];
    return op == Op::Until ? binary(op, draw.propositional(1), goal) : unary(op, goal);
  }

  Formula measure() {
    const Formula path = simple_path();
    const bool greatest = random_.one_in(2);
    Measure asked{.extremum = greatest ? Measure::Extremum::Max : Measure::Extremum::Min};
    if (path.op() == Op::Finally && random_.one_in(3)) {
      asked.quantity = Measure::Quantity::Cost;
    } else if (random_.one_in(4)) {
      asked.steps = random_.below(16);
    }
    if (random_.one_in(3)) {
      using enum Measure::Relation;
      const bool is_strict = random_.one_in(2);
      asked.relation = greatest ? (is_strict ? Less : AtMost) : (is_strict ? Greater : AtLeast);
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
      if (tries == 8 || (std::isfinite(value) && value != std::round(value))) {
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
  Sample bare = draft.sample;
  bare.own_properties = false;
  for (const std::string& atom : draft.atoms) {
    bare.formulas.push_back(Formula::atom(0, atom));
  }
  const std::unique_ptr<Reference> probe = Reference::of(bare, states.most);
  if (!probe || probe->space().size() < states.least) {
    return std::nullopt;
  }
  std::set<std::string> varying;
  for (std::size_t i = 0; i < draft.atoms.size(); ++i) {
    if (probe->varies(i)) {
      varying.insert(draft.atoms[i]);
    }
  }
  if (varying.size() < 2) {
    return std::nullopt;
  }
  return Questioner(draft, *probe, {varying.begin(), varying.end()}, random).sample();
}

}  // namespace doxa::soak
