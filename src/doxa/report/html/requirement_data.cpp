#include "doxa/report/html/data.hpp"

namespace doxa::html {
namespace {

const char* operator_name(Op op) {
  static constexpr const char* names[] = {"true",     "false",   "atom",    "not",  "and",
                                          "or",       "implies", "iff",     "next", "finally",
                                          "globally", "until",   "release", "path", "path"};
  static constexpr const char* later[] = {"knows", "everyone", "distributed", "common", "obliged",
                                          "force", "every",    "some",        "measure"};
  return op < Op::Knows ? names[static_cast<int>(path_operator_of(op))]
                        : later[static_cast<int>(op) - static_cast<int>(Op::Knows)];
}

Json measure_data(const Measure& measure) {
  static constexpr const char* extrema[] = {"min", "max", "only"};
  static constexpr const char* relations[] = {"?", "<", "<=", ">=", ">"};
  return {{"isCost", measure.quantity == Measure::Quantity::Cost},
          {"extremum", extrema[static_cast<int>(measure.extremum)]},
          {"relation", relations[static_cast<int>(measure.relation)]},
          {"threshold", measure.threshold},
          {"steps", measure.steps ? Json(*measure.steps) : Json()}};
}

}  // namespace

Json requirement_data(const RequirementPart& part) {
  if (!part.formula) {
    return {{"op", "more"}, {"label", ""}, {"parts", Json::array()}};
  }
  const Op op = part.formula->op();
  Json data{{"op", operator_name(op)}, {"label", part.formula->label()}, {"parts", Json::array()}};
  if (is_temporal(op)) {
    data["runs"] = is_universal(op) ? "all" : "some";
  }
  if (op == Op::Measure) {
    data["measure"] = measure_data(part.formula->measure());
  }
  std::vector<std::string> rows;  // For each trace, a character for each position.
  for (const std::vector<Truth>& along : part.values) {
    std::ranges::transform(along, std::back_inserter(rows.emplace_back()),
                           [](Truth truth) { return "01?"[static_cast<int>(truth)]; });
  }
  if (!rows.empty()) {
    data["values"] = rows;
  }
  if (const std::optional<Blame>& blame = part.blame) {
    data["claim"] = {{"value", blame->value},
                     {"trace", blame->site.trace},
                     {"position", blame->site.position},
                     {"lasting", blame->is_lasting}};
  }
  if (!part.individual.empty()) {
    data["individual"] = part.individual;
  }
  if (part.omitted > 0) {
    data["omitted"] = part.omitted;
  }
  data["parts"] = json_array(part.operands, requirement_data);
  return data;
}

}  // namespace doxa::html
