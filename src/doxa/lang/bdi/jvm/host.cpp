// The native methods of library/doxa/terms/Host.java.

#include "doxa/lang/bdi/jvm/host.hpp"

#include "doxa/lang/bdi/jvm/host_call.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"

namespace doxa::bdi::jvm {

std::span<const java::LibraryFile> host_files();

namespace {

using java::Machine;
using java::Value;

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
    {"doxa.terms.Host.kind", giving_int<kind_of>},
    {"doxa.terms.Host.text", text_in},
    {"doxa.terms.Host.value", value_in},
    {"doxa.terms.Host.arity",
     giving_int<[](C c) { return static_cast<Word>(c.terms.arguments(c.word(0)).size()); }>},
    {"doxa.terms.Host.argument",
     giving_int<[](C c) { return c.terms.argument(c.word(0), c.word(1)); }>},
    {"doxa.terms.Host.variable", giving_int<[](C c) { return c.terms.variable(c.word(0)); }>},
    {"doxa.terms.Host.number",
     giving_int<[](C c) { return c.terms.number(c.values[0].as_double()); }>},
    {"doxa.terms.Host.string", giving_int<[](C c) { return c.terms.string(c.text(0)); }>},
    {"doxa.terms.Host.atom", giving_int<[](C c) { return c.terms.atom(c.text(0)); }>},
    {"doxa.terms.Host.structure",
     giving_int<[](C c) { return c.terms.make(c.terms.atom(c.text(0)), c.array(1)); }>},
    {"doxa.terms.Host.negation",
     giving_int<[](C c) { return c.terms.make(known::negated, {c.word(0)}); }>},
    {"doxa.terms.Host.list", giving_int<[](C c) { return c.terms.list(c.array(0), c.word(1)); }>},
    {"doxa.terms.Host.sortedList", giving_int<[](C c) {
       return c.terms.list(c.terms.arguments(make_set(c.terms, c.array(0))));
     }>},
    {"doxa.terms.Host.tuple", giving_int<[](C c) { return c.terms.tuple(c.array(0)); }>},
    {"doxa.terms.Host.nil", giving_int<[](C) -> Word { return known::nil; }>},
    {"doxa.terms.Host.none", giving_int<[](C) -> Word { return known::none; }>},
};

}  // namespace

const java::Library& host_library() {
  static const java::Library library{host_files(), host_natives};
  return library;
}

}  // namespace doxa::bdi::jvm
