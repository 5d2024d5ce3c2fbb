#include "soak/reference.hpp"

#include <cmath>

#include "doxa/lang/omas/model.hpp"
#include "doxa/logic/parser.hpp"
#include "doxa/model/relational.hpp"
#include "engine/first_order/naive_open_system.hpp"
#include "soak/naive_measure.hpp"

namespace doxa::soak {
namespace {

constexpr std::uint64_t filling_count = 4;

void collect_atoms(const Formula& formula, std::set<AtomId>& atoms) {
  if (formula.op() == Op::Atom) {
    atoms.insert(formula.atom_id());
  }
  for (const Formula& operand : formula.operands()) {
    collect_atoms(operand, atoms);
  }
}

bool has_undefined_atom(const testing::ListedSpace& space, const std::vector<Formula>& formulas) {
  std::set<AtomId> atoms;
  for (const Formula& formula : formulas) {
    collect_atoms(formula, atoms);
  }
  for (const AtomId atom : atoms) {
    for (std::size_t state = 0; state < space.size(); ++state) {
      if (space.truth(state, atom) == Truth::Unknown) {
        return true;
      }
    }
  }
  return false;
}

/// Filling 0 adds no step. In filling 1 an open state may also stay as it is, and in the others it
/// may go to any two states.
testing::ListedSpace filled(const testing::ListedSpace& space, std::uint64_t filling) {
  testing::ListedSpace whole = space;
  Random random(filling);
  for (const std::size_t state : space.open_states) {
    if (filling == 1) {
      whole.choices[state].push_back({{}, {state}, {1}});
    } else if (filling > 1) {
      whole.choices[state].push_back(
          {{}, {random.below(space.size()), random.below(space.size())}, {1, 1}});
    }
  }
  whole.truth = [given = space.truth, filling](std::size_t state, AtomId atom) {
    const Truth truth = given(state, atom);
    const bool guess = filling < 2 ? filling == 1 : Random(filling + state, atom).one_in(2);
    return truth == Truth::Unknown ? truth_of(guess) : truth;
  };
  return whole;
}

/// Nothing if the value is too near the threshold to tell whether rounding parts them.
std::optional<Verdict> verdict_on(const Measure& measure, double value) {
  using enum Measure::Relation;
  if (measure.relation == Query) {
    return Verdict::Holds;
  }
  const double excess = value - std::stod(measure.threshold);
  bool holds = (excess > 0) == (measure.relation == AtLeast || measure.relation == Greater);
  if (std::abs(excess) < 1e-12) {
    holds = measure.relation == AtLeast || measure.relation == AtMost;
  } else if (std::abs(excess) < 1e-7) {
    return std::nullopt;
  }
  return holds ? Verdict::Holds : Verdict::Violated;
}

}  // namespace

Reference::Reference(const Sample& sample) : file_(sample.load()) {
  if (!file_->ok() || file_->subjects().size() != 1) {
    std::string messages;
    for (const Diagnostic& diagnostic : file_->diagnostics()) {
      messages += diagnostic.severity == Severity::Error ? render(diagnostic) : "";
    }
    throw DoesNotLoad(messages + sample.text());
  }
  // A space must know every atom before it is listed, also those that a later O will need.
  for (AgentId agent = 0; agent < agent_names().size(); ++agent) {
    subject().model->vocabulary().green(agent);
  }
  // The model's own properties and conditions come first, and are taken as they were read.
  for (std::size_t i = 0; i + sample.formulas.size() < subject().properties.size(); ++i) {
    formulas_.push_back(subject().properties[i].formula);
  }
  for (std::size_t i = 0; i + sample.fairness.size() < subject().fairness.size(); ++i) {
    fairness_.push_back(subject().fairness[i]);
  }
  for (const Formula& formula : sample.formulas) {
    formulas_.push_back(meaning_of(formula));
  }
  for (const Formula& condition : sample.fairness) {
    fairness_.push_back(meaning_of(condition));
  }
}

std::unique_ptr<Reference> Reference::of(const Sample& sample, std::size_t most_states) {
  std::unique_ptr<Reference> reference(new Reference(sample));
  const StateSpace& space = reference->subject().model->space();
  if (reference->is_open_system()) {
    if (!reference->list_open_system(most_states)) {
      return nullptr;
    }
  } else if (auto listed = testing::ListedSpace::of(space, most_states)) {
    reference->space_ = std::move(*listed);
    reference->loader_ = space.narrator();
  } else {
    return nullptr;
  }
  reference->fill_gaps();
  return reference;
}

bool Reference::is_open_system() const {
  return relational_view(subject().model->space()) != nullptr;
}

std::size_t Reference::transition_count() const {
  std::size_t count = 0;
  for (const testing::ListedSpace::Choices& choices : space_.choices) {
    count += testing::ListedSpace::targets_of(choices).size();
  }
  return count;
}

std::size_t Reference::stop_count() const {
  return std::ranges::count_if(space_.choices, [](const testing::ListedSpace::Choices& choices) {
    return testing::ListedSpace::targets_of(choices).empty();
  });
}

bool Reference::has_gaps() const {
  return fillings_.size() > 1;
}

bool Reference::has_plain_fairness() const {
  return std::ranges::all_of(subject().fairness, &Formula::is_propositional);
}

std::vector<std::string> Reference::agent_names() const {
  std::vector<std::string> names;
  if (!is_open_system()) {
    names = subject().model->space().agents();
  }
  for (std::string& name : names) {
    std::erase(name, ' ');
  }
  return names;
}

Formula Reference::atom_written(const std::string& text) {
  if (!atoms_.contains(text)) {
    const Source& source = atom_sources_.add("atom", text);
    Diagnostics ignored;
    Formula atom = parse_formula(source.at(0, text.size()), subject().model->vocabulary(), ignored);
    if (is_open_system()) {
      closed_formulas_.push_back(atom);
      atom = Formula::atom(closed_formulas_.size() - 1, text);
    }
    atoms_.emplace(text, atom);
  }
  return atoms_.at(text);
}

Formula Reference::meaning_of(const Formula& written) {
  if (written.op() == Op::Atom) {
    return atom_written(written.label());
  }
  std::vector<Formula> operands;
  for (const Formula& operand : written.operands()) {
    const bool is_green = written.op() == Op::Obliged && operands.empty();
    operands.push_back(is_green ? subject().model->vocabulary().green(written.agents().front())
                                : meaning_of(operand));
  }
  return written.with_operands(std::move(operands));
}

bool Reference::list_open_system(std::size_t most_states) {
  const omas::Specification& model =
      dynamic_cast<const omas::OpenModel&>(*subject().model).specification();
  testing::NaiveOpenSystem naive(model, model.stock_size(),
                                 std::min<std::size_t>(30 * most_states, 40'000));
  if (naive.status() != testing::NaiveOpenSystem::Status::Bounded) {
    return false;
  }
  space_.traits = subject().model->space().traits();
  for (std::size_t state = 0; state < naive.states().size(); ++state) {
    const std::set<std::size_t>& targets = naive.successors(state);
    space_.choices.push_back({{{}, {targets.begin(), targets.end()}}});
    space_.initial_count += naive.is_initial(state) ? 1 : 0;
  }
  std::vector<testing::NaiveOpenSystem::Set> sets;
  sets.reserve(closed_formulas_.size());
  for (const Formula& formula : closed_formulas_) {
    sets.push_back(naive.where(formula));
  }
  fairness_.clear();
  for (const testing::NaiveOpenSystem::Set& condition : naive.fairness()) {
    fairness_.push_back(Formula::atom(sets.size(), "fair" + std::to_string(sets.size())));
    sets.push_back(condition);
  }
  space_.truth = [sets](std::size_t state, AtomId atom) { return truth_of(sets[atom][state]); };
  return true;
}

void Reference::fill_gaps() {
  const bool has_gaps = !space_.open_states.empty() || space_.hides_initial_states ||
                        has_undefined_atom(space_, formulas_) ||
                        has_undefined_atom(space_, fairness_);
  for (std::uint64_t filling = 0; filling < (has_gaps ? filling_count : 1); ++filling) {
    fillings_.emplace_back(filled(space_, filling), fairness_);
  }
}

Expectation Reference::expect(const Formula& formula) {
  Expectation expected{formula};
  if (formula.op() == Op::Measure) {
    if (space_.initial_count > 0 && !(is_fair() && has_gaps())) {
      expected.value = naive_measure(formula, space_, naive());
    }
    if (expected.value) {
      expected.verdict = verdict_on(formula.measure(), *expected.value);
    }
    return expected;
  }
  expected.verdict = naive().verdict(formula);
  for (testing::NaiveChecker& filling : fillings_) {
    if (filling.verdict(formula) != expected.verdict) {
      expected.verdict = Verdict::Unknown;
    }
  }
  if (space_.hides_initial_states && expected.verdict == Verdict::Holds) {
    expected.verdict = std::nullopt;
  }
  // What stands under a quantifier was labelled once, and cannot be read again more strictly.
  const bool hides_runs =
      is_open_system() &&
      std::ranges::any_of(subformulas_of(formula, Op::Atom), [&](const Formula& atom) {
        return !closed_formulas_[atom.atom_id()].is_first_order();
      });
  if (expected.verdict == Verdict::Holds && fillings_.size() == 1 && !hides_runs) {
    expected.is_vacuous = naive().is_vacuous(formula);
  }
  return expected;
}

const Expectation& Reference::expectation(std::size_t property) {
  if (!expectations_.contains(property)) {
    Expectation expected = expect(formulas_[property]);
    for (const auto& [formula, cause] : subject().properties[property].strict_readings) {
      if (expected.is_vacuous == false && cause.kind == Vacuity::Kind::SomeRunsStop) {
        expected.is_vacuous =
            naive().verdict(formula) == Verdict::Violated || naive().is_vacuous(formula);
      }
    }
    expectations_.emplace(property, std::move(expected));
  }
  return expectations_.at(property);
}

bool Reference::varies(const Formula& written) {
  const testing::NaiveChecker::Set set = where(written);
  return std::ranges::adjacent_find(set, std::not_equal_to()) != set.end();
}

std::optional<std::size_t> Reference::distance_to_breach(const Formula& condition) {
  const testing::NaiveChecker::Set holds = naive().label(condition);
  std::vector<std::size_t> distances(space_.initial_count, 0);
  // The states were numbered breadth first, so each new one is the next in line.
  for (std::size_t state = 0; state < space_.size(); ++state) {
    if (!holds[state]) {
      return distances[state];
    }
    for (const testing::ListedSpace::Choice& choice : space_.choices[state]) {
      for (const std::size_t next : choice.outcomes) {
        if (next == distances.size()) {
          distances.push_back(distances[state] + 1);
        }
      }
    }
  }
  return std::nullopt;
}

std::optional<Path> Reference::path_of(const Trace& trace) {
  Path path{.loop = trace.loop};
  for (const TraceStep& step : trace.steps) {
    const std::optional<State> state = loader_->load(step.state);
    if (!state || !space_.numbers.contains(*state)) {
      return std::nullopt;
    }
    path.states.push_back(*state);
  }
  if (const std::optional<TraceLink>& link = trace.link) {
    path.link = {link->path, link->position, link->own_position, {}, link->unrelated};
    const std::vector<std::string> names = subject().model->space().agents();
    for (const std::string& agent : link->agents) {
      path.link->agents.push_back(std::ranges::find(names, agent) - names.begin());
    }
  }
  return path;
}

}  // namespace doxa::soak
