#pragma once

#include <optional>

#include "doxa/base/scanner.hpp"
#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi {

/// The atom `Field(robot.cells[2]) < 3`. Environment::satisfies() gets it packed, as its pattern.
struct FieldTest {
  Term path = no_term;      ///< A tuple of names and indices.
  Term relation = no_term;  ///< known::identical, known::less and so on.
  Term value = no_term;

  Term pack(Terms& terms) const { return terms.tuple({path, relation, value}); }
  static std::optional<FieldTest> unpack(const Terms& terms, Term pattern) {
    if (!terms.is(pattern, known::tuple, 3)) {
      return std::nullopt;
    }
    const std::span<const Term> parts = terms.arguments(pattern);
    return FieldTest{parts[0], parts[1], parts[2]};
  }
};

/// Reads from the word Field on. Without a relation, the field is compared with true.
FieldTest read_field_test(TokenCursor& tokens, Terms& terms);

}  // namespace doxa::bdi
