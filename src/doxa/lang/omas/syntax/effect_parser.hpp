#pragma once

#include "doxa/lang/omas/syntax/names.hpp"

namespace doxa::omas {

/// Reads the conditions and blocks of effects inside declarations. Its failures are InputErrors.
class EffectParser {
 public:
  EffectParser(TokenCursor& cursor, Names& names, const Specification& specification,
               Diagnostics& diagnostics)
      : cursor_(cursor), names_(names), specification_(specification), diagnostics_(diagnostics) {}

  /// The text up to the next ';', or for a condition also the next '{'.
  Location take_formula_text(bool is_condition);
  /// A formula about the present state alone.
  Formula parse_condition();
  /// `when CONDITION`, or true if there is none.
  Formula parse_when();
  /// `may_leave` is false where `self` is only just joining, or is nobody.
  Block parse_block(bool may_leave);

 private:
  Effect parse_effect(bool may_leave);
  Effect parse_change(Effect::Kind kind);
  Effect parse_departure(bool may_leave);
  Effect parse_if(bool may_leave);
  Effect parse_binding(bool may_leave);

  TokenCursor& cursor_;
  Names& names_;
  const Specification& specification_;
  Diagnostics& diagnostics_;
};

}  // namespace doxa::omas
