
#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/agentspeak/program.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// With these a program can come by names that it does not spell: its own making, or Jason's.
constexpr std::string_view sources_of_names[] = {
    "=..",         ".term2string",   ".type",           ".intention", ".current_intention",
    ".suspended",  ".desire",        ".intend",         ".include",   ".list_plans",
    ".plan_label", ".relevant_plan", ".relevant_plans", ".add_plan",  "error",
    "code",        "state",          "kqml_received"};

class PotentialReader : private Forms {
 public:
  explicit PotentialReader(const Context& context)
      : Forms(context.terms), self_(context.self), anything_(terms.variable(0)) {
    using enum Occurrence::Kind;
    Production always{.passes = {{Percept, Belief}, {Told, Belief}, {Requested, Goal}}};
    always.gives = {{Belief, make("true")}};
    for (const Occurrence::Kind kind : {Goal, Pursuit}) {
      always.gives.push_back(
          {kind, make("kqml_received", {anything_, anything_, anything_, anything_})});
    }
    Production answering{.needs = {{Question, anything_}}};
    answering.gives = {{Action, make("send", {anything_, anything_})},
                       {PlannedAction, make("send", {anything_, anything_, anything_})}};
    Production learning = unlimited_production(terms);
    learning.needs = {{Lesson, anything_}};
    potential.productions = {always, answering, learning};
  }

  void add(const Module& module) {
    for (const Term belief : module.beliefs) {
      potential.productions.push_back(
          production_of(terms, rule_in(belief), Occurrence::Kind::Belief));
      note_sources_of_names(belief);
    }
    for (const Term goal : module.goals) {
      potential.productions.push_back({.gives = {{Occurrence::Kind::Goal, goal}}});
    }
    for (const Term packed : module.plans) {
      if (!is_built_in(plan(packed))) {
        add_plan(packed);
      }
    }
  }

  Potential potential;

 private:
  Rule rule_in(Term belief) const {
    return is_rule(belief) ? Rule{part(belief, 0), part(belief, 1)} : Rule{belief};
  }

  void note_sources_of_names(Term clause) {
    potential.makes_names =
        potential.makes_names ||
        !subterms_if(terms, clause, [&](Term term) {
           return terms.is_compound(term) && contains(sources_of_names, name(term));
         }).empty();
  }

  /// Its sub-plans, and the plans and bodies that it quotes, count as its own deeds.
  void add_plan(Term packed) {
    using enum Occurrence::Kind;
    const Plan read = plan(packed);
    const std::string_view change = sign(read.trigger);
    const Term subject = operand(read.trigger);
    Production production = guarded_by(terms, read.context, Belief);
    const std::string_view functor = name(positive(subject));
    const bool is_platforms = functor.starts_with("jag_") || functor == "kqml_received";
    if (!is_platforms && !change.ends_with('?')) {
      production.needs.push_back({change.ends_with('!') ? Goal : Belief, subject});
    }
    for (const Term part :
         subterms_if(terms, packed, [&](Term each) { return is_deed(each) || is_plan(each); })) {
      if (is_plan(part)) {
        production.gives.push_back({Pursuit, operand(plan(part).trigger)});
      } else {
        add_deed(part, production);
      }
    }
    potential.productions.push_back(std::move(production));
    note_sources_of_names(packed);
  }

  void add_deed(Term step, Production& to) {
    using enum Occurrence::Kind;
    const std::string_view kind = sign(step);
    const Term subject = operand(step);
    const std::string_view call = kind == "internal" ? name(subject) : "";
    const bool adds = kind.find('+') != std::string_view::npos || call.starts_with(".assert");
    const Term added = call.empty() ? subject : part(subject, 0);
    if (kind == "variable" || call == ".add_plan" || call == ".include" || call == ".clone" ||
        call == ".at" || call == ".signal" || (adds && !is_literal(terms.head(added)))) {
      append_all(to.gives, unlimited_production(terms).gives);
    } else if (adds) {
      to.gives.push_back({Belief, terms.head(added), no_term, is_rule(added)});
    } else if (kind.starts_with('!')) {
      to.gives.push_back({Goal, subject});
    } else if (kind == "action") {
      to.gives.push_back({Action, subject});
      to.gives.push_back({PlannedAction, subject});
    } else if (call == ".send") {
      for (const Term receiver : one_or_many(terms, part(subject, 0))) {
        add_message(receiver, part(subject, 1), part(subject, 2), to);
      }
    } else if (call == ".broadcast") {
      add_message(anything_, part(subject, 0), part(subject, 1), to);
    } else if (call == ".df_subscribe") {
      to.gives.push_back({Told, make("provider", {anything_, anything_})});
    }
  }

  void add_message(Term receiver, Term force, Term content, Production& to) {
    if (is_string(receiver) || is_atom(receiver)) {
      receiver = terms.characters(receiver) == "self" ? self_ : receiver;
    } else {
      receiver = anything_;
    }
    add_send(terms, receiver, force, content, to);
    const bool is_open_list = is_list(content) && content != terms.list(terms.elements(content));
    for (const Term item : one_or_many(terms, is_open_list ? anything_ : content)) {
      // What is told may be a rule, or text that stands for a literal.
      const Term literal = is_literal(terms.head(item)) ? terms.head(item) : anything_;
      add_arrival(terms, is_string(receiver) ? anything_ : receiver, force, literal, to);
      if (!is_atom(force) || name(force).starts_with("ask")) {
        to.gives.push_back({Occurrence::Kind::Told, literal});
      }
    }
    if (!is_atom(force) || name(force) == "askHow") {
      to.gives.push_back({Occurrence::Kind::Lesson, anything_});
    }
  }

  Term self_;
  Term anything_;
};

}  // namespace

Potential potential_of(const Program& program, const Module& given, const Context& context) {
  PotentialReader reader(context);
  reader.add(program.main);
  reader.add(given);
  // A clone starts with all that its parent has come by.
  if (contains(program.creations, no_term, &Creation::file)) {
    reader.potential.productions.push_back(unlimited_production(context.terms));
  }
  return std::move(reader.potential);
}

}  // namespace doxa::bdi::agentspeak
