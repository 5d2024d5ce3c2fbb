#include "doxa/lang/bdi/gwendolen/program.hpp"

#include <fmt/core.h>

namespace doxa::bdi::gwendolen {

std::string spell(const Terms& terms, const Names& names, Term event_or_deed,
                  std::string (*literal_text)(const Terms&, Term)) {
  const Term name = terms.name(event_or_deed);
  const std::span<const Term> parts = terms.arguments(event_or_deed);
  const auto text = [&](Term term) { return text_of(terms, term); };
  if ((name == names.post || name == names.drop) && parts.size() == 1 &&
      terms.is_compound(parts[0])) {
    return fmt::format("{}{} [{}]", text(name), literal_text(terms, terms.argument(parts[0], 0)),
                       text(terms.name(parts[0])));
  }
  if (terms.is(event_or_deed, names.received, 4)) {
    return fmt::format("+.received(:{}, {})", text(parts[2]), literal_text(terms, parts[3]));
  }
  if (terms.is(event_or_deed, names.send, 3)) {
    return fmt::format(".send({}, :{}, {})", unquoted(terms, parts[0]), text(parts[1]),
                       literal_text(terms, parts[2]));
  }
  if (parts.size() == 1 || terms.is(event_or_deed, names.add, 2)) {
    return (name == names.act ? "" : text(name)) + literal_text(terms, parts[0]);
  }
  return text(event_or_deed);
}

}  // namespace doxa::bdi::gwendolen
