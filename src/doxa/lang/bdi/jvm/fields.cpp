#include "doxa/lang/bdi/jvm/fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "doxa/base/diagnostics.hpp"
#include "doxa/lang/bdi/terms/bindings.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::jvm {
namespace {

/// Bounds a description where objects are shared many times over.
constexpr std::size_t max_fields_described = 2000;

bool is_textual(const Terms& terms, Term term) {
  return terms.kind(term) == TermKind::Atom || terms.kind(term) == TermKind::String;
}

/// A property may write a string without its quotes.
bool fits(Terms& terms, Term wanted, Term value) {
  return unifiable(terms, wanted, value) ||
         (is_textual(terms, wanted) && is_textual(terms, value) && value != terms.atom("null") &&
          terms.characters(wanted) == terms.characters(value));
}

}  // namespace

std::string Fields::path_text(Term path) const {
  std::string text;
  for (const Term step : terms_.arguments(path)) {
    text += terms_.is_number(step)
                ? fmt::format("[{}]", text_of(terms_, step))
                : fmt::format("{}{}", text.empty() ? "" : ".", terms_.characters(step));
  }
  return text;
}

std::vector<std::string> Fields::names_at(std::string_view entry, Term path) const {
  return transformed(terms_.arguments(calls_.probe(heap_, entry, {path})),
                     [&](Term name) { return std::string(terms_.characters(name)); });
}

Term Fields::value_at(Term path) const {
  const Term value = calls_.probe(heap_, "valueAt", {path});
  if (value == known::none) {
    throw Fault::error(fmt::format("the environment has no field '{}'", path_text(path)));
  }
  return value;
}

std::vector<Fact> Fields::describe() const {
  std::vector<Term> path;
  std::vector<Fact> facts;
  describe(path, facts);
  return facts;
}

void Fields::describe(std::vector<Term>& path, std::vector<Fact>& facts) const {
  const Term packed = terms_.tuple(path);
  Term inner = known::none;
  try {
    inner = calls_.probe(heap_, "fieldsAt", {packed});
  } catch (const Fault&) {
    return;  // Its class has an ancestor without source, so it may or may not be data.
  }
  if (inner == known::tuple && !path.empty()) {
    Fact& fact = facts.emplace_back(Fact{.name = path_text(packed), .value = "not yet known"});
    try {
      fact.value = text_of(terms_, value_at(packed));
    } catch (const Fault&) {
      return;  // A random number whose digits nothing has looked at, say.
    }
  }
  for (const Term name : terms_.arguments(inner)) {
    if (facts.size() < max_fields_described) {
      path.push_back(name);
      describe(path, facts);
      path.pop_back();
    }
  }
}

/// Fact(name(value)) has the relation known::member: the field is that value, or holds it.
FieldTest Fields::test_of(Term pattern) const {
  if (const std::optional<FieldTest> test = FieldTest::unpack(terms_, pattern)) {
    return *test;
  }
  const std::span<const Term> arguments = terms_.arguments(pattern);
  if (terms_.is_variable(pattern) || terms_.name(pattern) <= known::yes || arguments.size() > 2) {
    throw Fault::error("Fact takes a field's name, with a value or with a key and a value");
  }
  const Term path = terms_.tuple({terms_.name(pattern)});
  if (arguments.empty()) {
    return {path, known::identical, terms_.atom("true")};
  }
  return {path, known::member,
          arguments.size() == 1 ? arguments[0] : terms_.make(terms_.atom("entry"), arguments)};
}

bool Fields::satisfies(Term pattern) const {
  const auto [path, relation, wanted] = test_of(pattern);
  const Term value = value_at(path);
  const auto is_wanted = [&, wanted = wanted](Term each) { return fits(terms_, wanted, each); };
  const bool is_list = value == known::nil || terms_.is_cons(value);
  if (relation == known::member && is_list) {
    return is_wanted(value) || std::ranges::any_of(terms_.elements(value), is_wanted);
  }
  const bool is_equality =
      relation == known::identical || relation == known::not_identical || relation == known::member;
  const auto is_boolean = [&](Term term) {
    return term == terms_.atom("true") || term == terms_.atom("false");
  };
  const bool is_open =
      value == terms_.atom("null") || wanted == terms_.atom("null") || terms_.is_variable(wanted);
  const bool is_comparable =
      is_equality ? is_open || (terms_.is_number(value) == terms_.is_number(wanted) &&
                                is_boolean(value) == is_boolean(wanted))
                  : terms_.is_number(wanted) && (terms_.is_number(value) || is_open);
  if (!is_comparable) {
    throw Fault::error(fmt::format("the field '{}' is {}, which cannot be compared with {}",
                                   path_text(path), excerpt_of(terms_, value),
                                   excerpt_of(terms_, wanted)));
  }
  if (is_equality) {
    return is_wanted(value) != (relation == known::not_identical);
  }
  return terms_.is_number(value) && !std::isnan(terms_.value(value)) &&
         satisfies_relation(relation, compare_terms(terms_, value, wanted));
}

void Fields::check(Term pattern, const Location& where) const {
  try {
    const FieldTest test = test_of(pattern);
    std::vector<Term> path;
    for (const Term step : terms_.arguments(test.path)) {
      const std::vector<std::string> known = names_at("fieldsAt", terms_.tuple(path));
      path.push_back(step);
      const Term part = terms_.tuple(path);
      if (calls_.probe(heap_, "valueAt", {part}) == known::none) {
        throw InputError(Diag::UnknownName, where,
                         fmt::format("the environment has no field '{}'", path_text(part)),
                         did_you_mean(text_of(terms_, step), known));
      }
    }
    const std::vector<std::string> constants = names_at("constantsAt", test.path);
    const std::string wanted = unquoted(terms_, test.value);
    if (!constants.empty() && wanted != "null" && !terms_.is_variable(test.value) &&
        !contains(constants, wanted)) {
      throw InputError(
          Diag::UnknownName, where,
          fmt::format("the enum of '{}' has no constant {}", path_text(test.path), wanted),
          did_you_mean(wanted, constants));
    }
    satisfies(pattern);
  } catch (const Fault& fault) {
    if (fault.hazard().kind == Hazard::Kind::Fault) {
      throw InputError(Diag::Type, where, fault.what());
    }
  }
}

}  // namespace doxa::bdi::jvm
