#pragma once

#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/terms/jason_order.hpp"

namespace doxa::bdi::agentspeak {

/// Leaves out the places where code was written.
class TermOrder final : public JasonOrder {
 public:
  explicit TermOrder(const Forms& forms, Mode mode = Mode::Total)
      : JasonOrder(forms.terms, mode), forms_(forms) {}

 private:
  std::span<const Term> significant_parts(Term term) const override;

  const Forms& forms_;
};

}  // namespace doxa::bdi::agentspeak
