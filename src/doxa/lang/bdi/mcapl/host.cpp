// The native methods of library/doxa/mcapl/Host.java.

#include "doxa/lang/bdi/mcapl/host.hpp"

#include "doxa/java/machine.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"

namespace doxa::bdi::mcapl {

std::span<const java::LibraryFile> api_files();

namespace {

using java::Machine;
using java::Value;

/// A native method's arguments, by their types.
struct HostCall {
  Machine& machine;
  std::span<const Value> values;
  Terms& terms = *static_cast<Terms*>(machine.host());

  Word word(std::size_t index) const { return static_cast<Word>(values[index].as_int()); }
  std::string text(std::size_t index) const {
    if (values[index].as_ref() == java::null_ref) {
      throw java::Unsupported("a term whose name or string is null");
    }
    return machine.utf8(values[index].as_ref());
  }
  std::vector<Term> array(std::size_t index) const {
    const java::Ref ref = values[index].as_ref();
    std::vector<Term> elements(machine.length(ref));
    for (std::int32_t i = 0; i < machine.length(ref); ++i) {
      elements[i] = static_cast<Term>(machine.element(ref, i).as_int());
    }
    return elements;
  }
};

template <Word (*Function)(const HostCall&)>
Value giving_int(Machine& machine, std::span<const Value> values) {
  return Value::of_int(static_cast<std::int32_t>(Function({machine, values})));
}

Word kind_of(const HostCall& call) {
  enum : Word { Variable, Number, String, Structure, List, Negation, Other };
  const Term term = call.word(0);
  const Term name = call.terms.name(term);
  switch (call.terms.kind(term)) {
    case TermKind::Variable:
      return Variable;
    case TermKind::Number:
      return Number;
    case TermKind::String:
      return String;
    case TermKind::Arithmetic:
      return Other;
    default:
      return name == known::nil || name == known::cons ? List
             : name == known::negated                  ? Negation
             : name > known::yes                       ? Structure
                                                       : Other;
  }
}

Value text_in(Machine& machine, std::span<const Value> values) {
  const HostCall call{machine, values};
  return Value::of_ref(machine.make_string(call.terms.characters(call.terms.name(call.word(0)))));
}

Value value_in(Machine& machine, std::span<const Value> values) {
  const HostCall call{machine, values};
  const Term term = call.word(0);
  return Value::of_double(call.terms.is_variable(term) ? call.terms.index(term)
                                                       : call.terms.value(term));
}

using C = const HostCall&;

constexpr java::Native host_natives[] = {
    {"doxa.mcapl.Host.kind", giving_int<kind_of>},
    {"doxa.mcapl.Host.text", text_in},
    {"doxa.mcapl.Host.value", value_in},
    {"doxa.mcapl.Host.arity",
     giving_int<[](C c) { return static_cast<Word>(c.terms.arguments(c.word(0)).size()); }>},
    {"doxa.mcapl.Host.argument",
     giving_int<[](C c) { return c.terms.argument(c.word(0), c.word(1)); }>},
    {"doxa.mcapl.Host.variable", giving_int<[](C c) { return c.terms.variable(c.word(0)); }>},
    {"doxa.mcapl.Host.number",
     giving_int<[](C c) { return c.terms.number(c.values[0].as_double()); }>},
    {"doxa.mcapl.Host.string", giving_int<[](C c) { return c.terms.string(c.text(0)); }>},
    {"doxa.mcapl.Host.atom", giving_int<[](C c) { return c.terms.atom(c.text(0)); }>},
    {"doxa.mcapl.Host.structure",
     giving_int<[](C c) { return c.terms.make(c.terms.atom(c.text(0)), c.array(1)); }>},
    {"doxa.mcapl.Host.negation",
     giving_int<[](C c) { return c.terms.make(known::negated, {c.word(0)}); }>},
    {"doxa.mcapl.Host.list", giving_int<[](C c) { return c.terms.list(c.array(0), c.word(1)); }>},
    {"doxa.mcapl.Host.sortedList", giving_int<[](C c) {
       return c.terms.list(c.terms.arguments(make_set(c.terms, c.array(0))));
     }>},
    {"doxa.mcapl.Host.tuple", giving_int<[](C c) { return c.terms.tuple(c.array(0)); }>},
    {"doxa.mcapl.Host.nil", giving_int<[](C) -> Word { return known::nil; }>},
    {"doxa.mcapl.Host.none", giving_int<[](C) -> Word { return known::none; }>},
};

}  // namespace

const java::Library& api_library() {
  static const java::Library library{api_files(), host_natives};
  return library;
}

}  // namespace doxa::bdi::mcapl
