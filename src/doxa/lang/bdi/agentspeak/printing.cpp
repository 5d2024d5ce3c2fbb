// Prints terms as Jason does. Formulas and code are spelt here, and the rest by text_of().

#include <fmt/core.h>

#include "doxa/base/words.hpp"
#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::agentspeak {
namespace {

class TermWriter : Forms {
 public:
  explicit TermWriter(const Forms& forms) : Forms(forms) {}

  /// Empty for a term that text_of() prints well.
  std::string special(Term term) const {
    if (is_deed(term)) {
      return step(term);
    }
    if (is_body(term)) {
      return fmt::format("{{ {} }}", body(term));
    }
    if (is_event(term)) {
      return fmt::format("{{ {} }}", trigger(term));
    }
    if (is_rule(term)) {
      return fmt::format("{{ {} :- {} }}", text(part(term, 0)), text(part(term, 1)));
    }
    if (is_plan(term)) {
      return fmt::format("{{ {} }}", whole_plan(plan(term)));
    }
    if (is(term, "$local", 3)) {
      return fmt::format("#{}", text(part(term, 0)));
    }
    return is(term, "$call", 1) ? text(part(term, 0)) : formula(term);
  }

 private:
  std::string joined(const std::vector<Term>& all, std::string_view separator) const {
    std::string out;
    for (const Term each : all) {
      out.append(out.empty() ? "" : separator).append(text(each));
    }
    return out;
  }

  std::string formula(Term term) const {
    const Term functor = terms.name(term);
    if (!terms.is_compound(term)) {
      return {};
    }
    if (functor == known::conjunction || functor == known::disjunction) {
      return fmt::format("({})",
                         joined(parts(term), functor == known::conjunction ? " & " : " | "));
    }
    if ((functor >= known::unifies && functor <= known::at_least) || name(term) == "=..") {
      return fmt::format("({})", joined(parts(term), fmt::format(" {} ", name(term))));
    }
    if (functor == known::negation) {
      return fmt::format("not ({})", text(part(term, 0)));
    }
    return functor == known::find_all ? fmt::format(".findall({})", joined(parts(term), ",")) : "";
  }

  std::string trigger(Term term) const {
    return is_event(term) ? fmt::format("{}{}", sign(term), text(operand(term))) : text(term);
  }

  std::string body(Term deeds) const {
    std::string out;
    for (const Term each : one_or_many(terms, deeds)) {
      out.append(out.empty() ? "" : "; ").append(is_deed(each) ? step(each) : text(each));
    }
    return out;
  }

  std::string step(Term each) const {
    const std::string_view kind = sign(each);
    const Term inner = operand(each);
    if (kind == "if" || kind == "for" || kind == "while") {
      const std::string first =
          fmt::format("{} ({}) {{ {} }}", kind, text(part(inner, 0)), body(part(inner, 1)));
      return terms.is_cons(part(inner, 2))
                 ? fmt::format("{} else {{ {} }}", first, body(part(inner, 2)))
                 : first;
    }
    if (kind.starts_with('|')) {
      const auto bracketed = [&](Term branch) { return "(" + body(branch) + ")"; };
      return doxa::joined(transformed(parts(inner), bracketed), fmt::format(" {} ", kind));
    }
    if (kind == "rounds" || kind == "join") {
      return kind == "join" ? ".join" : ".foreach";
    }
    return fmt::format("{}{}", kind.size() <= 2 ? kind : "", text(inner));
  }

  std::string whole_plan(const Plan& shown) const {
    std::string out = fmt::format("@{} {}", text(shown.label), trigger(shown.trigger));
    if (shown.context != make("true")) {
      out += " : " + text(shown.context);
    }
    return shown.body == known::nil ? out : out + " <- " + body(shown.body);
  }
};

}  // namespace

std::string Forms::text(Term term) const {
  return text_of(terms, rewrite(terms, term, [&](Term each) {
                   const std::string special = TermWriter(*this).special(each);
                   return special.empty() ? no_term : terms.atom(special);
                 }));
}

}  // namespace doxa::bdi::agentspeak
