#include "doxa/report/html/requirement_data.hpp"

#include <algorithm>
#include <numeric>

#include "doxa/evidence/blame.hpp"

namespace doxa::html {
namespace {

constexpr std::size_t most_parts = 150;
constexpr std::size_t most_operands = 8;

const char* operator_name(Op op) {
  static const std::map<Op, const char*> names = {{Op::True, "true"},
                                                  {Op::False, "false"},
                                                  {Op::Atom, "atom"},
                                                  {Op::Not, "not"},
                                                  {Op::And, "and"},
                                                  {Op::Or, "or"},
                                                  {Op::Implies, "implies"},
                                                  {Op::Iff, "iff"},
                                                  {Op::Next, "next"},
                                                  {Op::Finally, "finally"},
                                                  {Op::Globally, "globally"},
                                                  {Op::Until, "until"},
                                                  {Op::Release, "release"},
                                                  {Op::All, "path"},
                                                  {Op::Exists, "path"},
                                                  {Op::Knows, "knows"},
                                                  {Op::EveryoneKnows, "everyone"},
                                                  {Op::DistributedKnows, "distributed"},
                                                  {Op::CommonKnows, "common"},
                                                  {Op::Obliged, "obliged"},
                                                  {Op::CanForce, "force"},
                                                  {Op::ForEvery, "every"},
                                                  {Op::ForSome, "some"},
                                                  {Op::Measure, "measure"}};
  return names.at(path_operator_of(op));
}

Data measure_data(const Measure& measure) {
  static constexpr const char* extrema[] = {"min", "max", "only"};
  static constexpr const char* relations[] = {"?", "<", "<=", ">=", ">"};
  return {{"isCost", measure.quantity == Measure::Quantity::Cost},
          {"extremum", extrema[static_cast<int>(measure.extremum)]},
          {"relation", relations[static_cast<int>(measure.relation)]},
          {"threshold", measure.threshold},
          {"steps", measure.steps ? Data(*measure.steps) : Data()}};
}

/// For each trace, a character for each position.
Data values_data(std::vector<EvidenceValues::Values> values, const std::optional<Claim>& claim) {
  if (claim && values[claim->site.trace][claim->site.position] == Truth::Unknown) {
    values[claim->site.trace][claim->site.position] = truth_of(claim->value);
  }
  Data rows = Data::array();
  for (const EvidenceValues::Values& along : values) {
    std::string row;
    for (const Truth truth : along) {
      row += "01?"[static_cast<int>(truth)];
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

class PartWriter {
 public:
  /// A claim comes with values.
  Data write(const Formula& formula, const std::optional<Claim>& claim, EvidenceValues* values) {
    if (++written_ > most_parts) {
      return {{"op", "more"}, {"label", ""}, {"parts", Data::array()}};
    }
    const Op op = formula.op();
    Data part{{"op", operator_name(op)}, {"label", formula.label()}};
    if (is_temporal(op)) {
      part["runs"] = is_universal(op) ? "all" : "some";
    }
    if (op == Op::Measure) {
      part["measure"] = measure_data(formula.measure());
    }
    if (values != nullptr) {
      part["values"] = values_data(values->of(formula), claim);
    }
    std::vector<std::optional<Claim>> grounds(formula.operands().size());
    EvidenceValues* inner = nullptr;
    if (claim) {
      part["claim"] = {{"value", claim->value},
                       {"trace", claim->site.trace},
                       {"position", claim->site.position},
                       {"lasting", claim->is_lasting}};
      grounds = grounds_of(formula, *claim, *values);
      inner = op <= Op::CommonKnows ? values : nullptr;
    }
    if (is_quantifier(op) && grounds.front()) {
      inner = &values->under(formula, *grounds.front()->individual);
      part["individual"] = values->name_of(*grounds.front()->individual);
    }
    add_operands(formula, grounds, inner, part);
    return part;
  }

 private:
  void add_operands(const Formula& formula, const std::vector<std::optional<Claim>>& grounds,
                    EvidenceValues* values, Data& part) {
    // Those that matter are the last to be cut.
    std::vector<std::size_t> order(grounds.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](std::size_t i) { return grounds[i].has_value(); });
    if (order.size() > most_operands) {
      part["omitted"] = order.size() - most_operands;
      order.resize(most_operands);
    }
    std::map<std::size_t, Data> written;
    for (const std::size_t i : order) {
      written[i] = write(formula.operand(i), grounds[i], values);
    }
    part["parts"] = Data::array();
    for (auto& [position, operand] : written) {
      part["parts"].push_back(std::move(operand));
    }
  }

  std::size_t written_ = 0;
};

}  // namespace

Data requirement_data(const Formula& formula, Verdict verdict, EvidenceValues* values) {
  if (values == nullptr || verdict == Verdict::Unknown || formula.op() == Op::Measure) {
    return PartWriter().write(formula, std::nullopt, nullptr);
  }
  const Claim claim{.value = verdict != Verdict::Violated, .owns_trace = true};
  return PartWriter().write(formula, claim, values);
}

}  // namespace doxa::html
