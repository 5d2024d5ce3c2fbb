#pragma once

#include <string_view>

#include "doxa/logic/formula.hpp"

/// How operators are written: what the parser and the printer must agree on.
namespace doxa::spelling {

struct Operator {
  std::string_view text;
  Op op;
};

inline constexpr Operator prefixes[] = {{"X", Op::Next}, {"F", Op::Finally}, {"G", Op::Globally},
                                        {"A", Op::All},  {"E", Op::Exists},  {"AX", Op::AX},
                                        {"AF", Op::AF},  {"AG", Op::AG},     {"EX", Op::EX},
                                        {"EF", Op::EF},  {"EG", Op::EG}};

/// Written NAME(who, formula).
inline constexpr Operator attitudes[] = {{"K", Op::Knows},
                                         {"GK", Op::EveryoneKnows},
                                         {"DK", Op::DistributedKnows},
                                         {"GCK", Op::CommonKnows},
                                         {"O", Op::Obliged}};

struct Comparison {
  std::string_view text;
  Measure::Relation relation;
  Measure::Extremum implied;  ///< The worst case, which is meant where neither is named.
};

inline constexpr Comparison comparisons[] = {
    {"=?", Measure::Relation::Query, Measure::Extremum::Only},
    {"<", Measure::Relation::Less, Measure::Extremum::Max},
    {"<=", Measure::Relation::AtMost, Measure::Extremum::Max},
    {">=", Measure::Relation::AtLeast, Measure::Extremum::Min},
    {">", Measure::Relation::Greater, Measure::Extremum::Min}};

}  // namespace doxa::spelling
