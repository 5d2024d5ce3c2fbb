// The native methods of Forms.java and Syntax.java in library/doxa/jason.

#include "doxa/lang/bdi/jason/term_natives.hpp"

#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"
#include "doxa/lang/bdi/jason/term_text.hpp"
#include "doxa/lang/bdi/jvm/host_call.hpp"

namespace doxa::bdi::jason {

std::span<const java::LibraryFile> api_files();

namespace {

using jvm::giving_int;
using jvm::HostCall;

/// As Forms.java numbers them.
enum class Shape : Word {
  Variable,
  Number,
  String,
  Literal,
  List,
  Negated,
  Scoped,
  Annotated,
  Arithmetic,
  Relation,
  And,
  Or,
  Not,
  Rule,
  Event,
  Body,
  Plan,
  Other,
};

constexpr std::pair<Shape, Term> shape_functors[] = {
    {Shape::Negated, known::negated},     {Shape::Scoped, known::scoped},
    {Shape::Annotated, known::annotated}, {Shape::And, known::conjunction},
    {Shape::Or, known::disjunction},      {Shape::Not, known::negation},
    {Shape::Rule, known::clause}};

Shape shape_of_structure(const agentspeak::Forms& forms, Term term) {
  const Term functor = forms.terms.name(term);
  const std::size_t arity = forms.terms.arguments(term).size();
  const bool relates =
      functor >= known::unifies && functor <= known::at_least && functor != known::differs;
  if (arity == 2 && (relates || forms.name(term) == "=..")) {
    return Shape::Relation;
  }
  if (functor > known::yes && !forms.name(term).starts_with('$')) {
    return Shape::Literal;
  }
  if (term == known::nil || forms.terms.is_cons(term)) {
    return forms.is_body(term) ? Shape::Body : Shape::List;
  }
  for (const auto& [shape, name] : shape_functors) {
    if (name == functor && arity > 0) {
      return shape;
    }
  }
  return forms.is_event(term) ? Shape::Event : forms.is_plan(term) ? Shape::Plan : Shape::Other;
}

Shape shape_in(const HostCall& call) {
  switch (call.terms.kind(call.word(0))) {
    case TermKind::Variable:
      return Shape::Variable;
    case TermKind::Number:
      return Shape::Number;
    case TermKind::String:
      return Shape::String;
    case TermKind::Arithmetic:
      return Shape::Arithmetic;
    default:
      return shape_of_structure(agentspeak::Forms(call.terms), call.word(0));
  }
}

Word join_parts(const HostCall& call) {
  const auto shape = static_cast<Shape>(call.word(0));
  std::vector<Term> parts = call.array(1);
  if (shape == Shape::Annotated) {
    const Term whole = assemble(call.terms, known::annotated, parts);
    return agentspeak::Forms(call.terms).annotate(whole, {});
  }
  const auto* row = std::ranges::find(shape_functors, shape, &std::pair<Shape, Term>::first);
  return assemble(call.terms, row->second, parts);
}

java::Value print_form(java::Machine& machine, std::span<const java::Value> values) {
  const HostCall call{machine, values};
  return java::Value::of_ref(machine.make_string(agentspeak::Forms(call.terms).text(call.word(0))));
}

constexpr java::Native term_natives[] = {
    {"doxa.jason.Forms.kind",
     giving_int<[](const HostCall& call) { return static_cast<Word>(shape_in(call)); }>},
    {"doxa.jason.Forms.join", giving_int<join_parts>},
    {"doxa.jason.Forms.function", giving_int<[](const HostCall& call) {
       return call.terms.make(call.terms.atom(call.text(0)), call.array(1), TermKind::Arithmetic);
     }>},
    {"doxa.jason.Forms.operation", giving_int<[](const HostCall& call) {
       return operation_term(agentspeak::Forms(call.terms), call.text(0), call.array(1));
     }>},
    {"doxa.jason.Forms.print", print_form},
    {"doxa.jason.Syntax.read", giving_int<[](const HostCall& call) {
       return read_phrase(static_cast<Phrase>(call.word(0)), call.text(1), call.terms);
     }>},
};

}  // namespace

const java::Library& api_library() {
  static const java::Library library{api_files(), term_natives};
  return library;
}

}  // namespace doxa::bdi::jason
