// The internal actions that only answer. Those that change the agent are in effects.cpp.

#include "doxa/lang/bdi/agentspeak/internal_actions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// One call, and the solutions found for it.
struct Call : Forms {
  Call(Inquiry& asking, Term term) : Forms(asking.terms), inquiry(asking), goal(term) {}

  Term operator[](std::size_t index) const { return part(goal, index); }
  std::size_t arity() const { return terms.arguments(goal).size(); }
  std::vector<Term> items(std::size_t index) const { return terms.elements((*this)[index]); }
  std::string words(std::size_t index) const { return plain_text((*this)[index]); }
  Term count(std::size_t value) const { return terms.number(static_cast<double>(value)); }

  void succeed_if(bool condition) {
    if (condition) {
      found.push_back(goal);
    }
  }
  /// A solution with these arguments replaced. The values share the goal's variables.
  void give(std::initializer_list<std::pair<std::size_t, Term>> values) {
    std::vector<Term> arguments = parts(goal);
    for (const auto& [index, value] : values) {
      if (index < arguments.size()) {
        arguments[index] = value;
      }
    }
    found.push_back(terms.make(terms.name(goal), arguments));
  }
  void result(Term value) { give({{arity() - 1, value}}); }
  /// A term with variables of its own, made fit to give.
  Term apart(Term value) const { return shift(value, terms.variables(goal)); }
  Term apart(const std::vector<Term>& values) const {
    std::vector<Term> shifted;
    Word offset = terms.variables(goal);
    for (const Term value : values) {
      shifted.push_back(shift(value, offset));
      offset += terms.variables(value);
    }
    return terms.list(shifted);
  }
  std::vector<Term> sorted(std::vector<Term> all, bool as_set = false) const {
    std::ranges::sort(all, [&](Term a, Term b) { return compare_terms(terms, a, b) < 0; });
    all.erase(as_set ? std::unique(all.begin(), all.end()) : all.end(), all.end());
    return all;
  }
  void require(bool condition, std::string_view what) const {
    if (!condition) {
      throw Fault::error(fmt::format("doxa supports {} only with {}", name(goal), what));
    }
  }

  Inquiry& inquiry;
  Term goal;
  std::vector<Term> found;
};

void print_line(Call& call) {
  std::string line;
  for (std::size_t i = 0; i < call.arity(); ++i) {
    line += call.words(i);
  }
  call.inquiry.print(line);
  call.succeed_if(true);
}

void concatenate(Call& call) {
  std::vector<Term> items;
  std::string words;
  for (std::size_t i = 0; i + 1 < call.arity(); ++i) {
    if (call.is_list(call[0]) && !call.is_list(call[i])) {
      return;
    }
    const std::vector<Term> more = call.items(i);
    items.insert(items.end(), more.begin(), more.end());
    words += call.is_list(call[0]) ? "" : call.words(i);
  }
  call.result(call.is_list(call[0]) ? call.terms.list(items) : call.terms.string(words));
}

void nth_item(Call& call) {
  const std::vector<Term> items = call.items(1);
  for (std::size_t i = 0; i < items.size(); ++i) {
    call.give({{0, call.count(i)}, {2, items[i]}});
  }
  const std::string words = call.is_string(call[1]) ? call.words(1) : "";
  for (std::size_t i = 0; i < words.size(); ++i) {
    call.give({{0, call.count(i)}, {2, call.terms.string(words.substr(i, 1))}});
  }
}

void reverse_items(Call& call) {
  if (call.is_list(call[0])) {
    const std::vector<Term> items = call.items(0);
    call.result(call.terms.list(std::vector(items.rbegin(), items.rend())));
  } else {
    const std::string words = call.words(0);
    call.result(call.terms.string(std::string(words.rbegin(), words.rend())));
  }
}

void delete_items(Call& call) {
  call.require(call.is_list(call[1]), "a list");
  const std::vector<Term> items = call.items(1);
  std::vector<Term> kept;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (call.terms.is_number(call[0]) ? call[0] != call.count(i)
                                      : !unifiable(call.terms, call[0], items[i])) {
      kept.push_back(items[i]);
    }
  }
  call.result(call.terms.list(kept));
}

void extreme_item(Call& call) {
  if (const std::vector<Term> items = call.sorted(call.items(0)); !items.empty()) {
    call.result(call.name(call.goal) == ".min" ? items.front() : items.back());
  }
}

void combine_sets(Call& call) {
  std::vector<Term> items = call.items(0);
  const std::vector<Term> others = call.items(1);
  if (call.name(call.goal) == ".union") {
    items.insert(items.end(), others.begin(), others.end());
  } else {
    const bool drops_shared = call.name(call.goal) == ".difference";
    std::erase_if(
        items, [&](Term item) { return (std::ranges::count(others, item) > 0) == drops_shared; });
  }
  if (call.is_list(call[0]) && call.is_list(call[1])) {
    call.result(call.terms.list(call.sorted(items, true)));
  }
}

/// .prefix, .suffix and .sublist give the longest first, and the empty list last.
void stretches(Call& call) {
  call.require(call.is_list(call[1]), "a list");
  const std::vector<Term> items = call.items(1);
  const std::string_view kind = call.name(call.goal);
  for (std::size_t from = 0; from < items.size() && (from == 0 || kind != ".prefix"); ++from) {
    for (std::size_t to = items.size(); to > from && (to == items.size() || kind != ".suffix");
         --to) {
      call.give({{0, call.terms.list(std::span(items).subspan(from, to - from))}});
    }
  }
  call.give({{0, known::nil}});
}

void find_substring(Call& call) {
  const std::string sought = call.words(0);
  const std::string whole = call.words(1);
  for (std::size_t at = whole.find(sought); at != std::string::npos;
       at = call.arity() == 2 ? std::string::npos : whole.find(sought, at + 1)) {
    call.give({{2, call.count(at)}});
  }
}

void change_case(Call& call) {
  const bool upper = call.name(call.goal) == ".upper_case";
  std::string words = call.words(0);
  for (char& c : words) {
    const auto byte = static_cast<unsigned char>(c);
    c = static_cast<char>(upper ? std::toupper(byte) : std::tolower(byte));
  }
  call.result(call.terms.string(words));
}

void number_range(Call& call) {
  Terms& terms = call.terms;
  const Term stride = call.arity() == 4 ? call[3] : terms.number(1);
  call.require(terms.is_number(call[1]) && terms.is_number(call[2]) && terms.is_number(stride) &&
                   terms.value(stride) != 0,
               "numbers for its bounds, and a step that is not 0");
  const double steps = (terms.value(call[2]) - terms.value(call[1])) / terms.value(stride);
  call.require(steps < 1e6, "fewer than a million values");
  for (int i = 0; i <= steps; ++i) {
    call.give({{0, terms.number(terms.value(call[1]) + i * terms.value(stride))}});
  }
}

void draw_random(Call& call) {
  if (call.arity() == 1) {
    call.result(call.terms.number(call.inquiry.random_number()));
    return;
  }
  call.require(call.is_list(call[0]), "a variable, or a list and a variable");
  if (const std::vector<Term> items = call.items(0); !items.empty()) {
    call.result(items[call.inquiry.choose(items.size())]);
  }
}

void shuffle_items(Call& call) {
  std::vector<Term> items = call.items(0);
  for (std::size_t i = 0; i < items.size(); ++i) {
    std::swap(items[i], items[i + call.inquiry.choose(items.size() - i)]);
  }
  call.result(call.terms.list(items));
}

/// Literal =.. [Functor, Arguments, Annotations], perhaps with the namespace first.
void take_apart(Call& call) {
  Terms& terms = call.terms;
  const std::vector<Term> given = call.items(1);
  if (call.is(call[0], "$plan", 5)) {
    call.result(terms.list(terms.arguments(call[0]).first(4)));
  } else if (call.is_literal(call[0])) {
    const Term core = call.bare(call[0]);
    const bool negated = terms.is(core, known::negated, 1);
    const Term positive = negated ? call.part(core, 0) : core;
    const Term functor = terms.name(positive);
    const Term three = terms.list(
        std::vector{negated ? terms.make(known::negated, {functor}) : functor,
                    terms.list(terms.arguments(positive)), terms.list(call.annotations(call[0]))});
    call.result(given.size() == 4 ? terms.cons(call.make("default"), three) : three);
  } else if (given.size() == 3 || given.size() == 4) {
    const std::span<const Term> three = std::span(given).last(3);
    const bool negated = terms.is(three[0], known::negated, 1);
    const Term functor = negated ? call.part(three[0], 0) : three[0];
    call.require(call.is_string(functor) || terms.kind(functor) == TermKind::Atom, "a functor");
    const Term core = terms.make(terms.atom(terms.characters(functor)), terms.elements(three[1]));
    call.give({{0, call.with_annotations(negated ? terms.make(known::negated, {core}) : core,
                                         terms.elements(three[2]))}});
  }
}

void held_goals(Call& call) {
  Mind mind = call.inquiry.mind;
  if (call.inquiry.current != nullptr) {
    mind.running.insert(mind.running.begin(), *call.inquiry.current);
  }
  for (const Term goal : mind.goals(call, call.name(call.goal) == ".desire")) {
    call.result(call.apart(goal));
  }
}

/// .intention(Id, State, Stack, current). Ids are positions, and the current intention is first.
void list_intentions(Call& call) {
  std::vector<Intention> all = call.inquiry.mind.intentions();
  if (call.inquiry.current != nullptr) {
    all.insert(all.begin(), *call.inquiry.current);
  }
  const std::size_t limit = call.arity() < 4 ? all.size() : call.inquiry.current != nullptr ? 1 : 0;
  for (std::size_t i = 0; i < limit; ++i) {
    std::vector<Term> stack;
    for (const Frame& frame : all[i].all_frames(call.terms)) {
      if (frame.plan != known::none) {
        stack.push_back(
            call.make("im", {call.part(frame.plan, 0), frame.event, frame.deeds, known::nil}));
      }
    }
    const char* const busy = all[i].suspended() ? "waiting" : "running";
    if (!stack.empty()) {
      call.give({{0, call.count(i + 1)},
                 {1, call.make(all[i].locked ? "suspended" : busy)},
                 {2, call.apart(call.terms.list(stack))}});
    }
  }
}

std::vector<Term> plans_for(const Call& call, Term trigger) {
  std::vector<Term> plans;
  for (const Term plan : call.inquiry.mind.library(call.terms, call.inquiry.program)) {
    const Term wanted = call.part(plan, 1);
    if (unifiable(call.terms, call.event(call.sign(wanted), call.bare(call.part(wanted, 1))),
                  trigger)) {
      plans.push_back(plan);
    }
  }
  return plans;
}

void print_plans(Call& call) {
  for (const Term plan : plans_for(call, call[0])) {
    call.inquiry.print(call.text(plan));
  }
  call.succeed_if(true);
}

void labelled_plan(Call& call) {
  for (const Term plan : call.inquiry.mind.library(call.terms, call.inquiry.program)) {
    call.give({{0, call.apart(plan)}, {1, call.apart(call.part(plan, 0))}});
  }
}

void rules_for(Call& call) {
  std::vector<Term> rules = call.inquiry.mind.rules;
  const std::vector<Term>& written = call.inquiry.program.rule_terms;
  rules.insert(rules.end(), written.begin(), written.end());
  std::erase_if(rules,
                [&](Term rule) { return !unifiable(call.terms, call[0], call.part(rule, 0)); });
  call.result(call.apart(rules));
}

void find_providers(Call& call) {
  std::vector<Term> names;
  for (const Term entry : call.inquiry.mind.directory) {
    if (call.is(entry, "provider", 2) && call.plain_text(call.part(entry, 1)) == call.words(0)) {
      names.push_back(call.part(entry, 0));
    }
  }
  call.result(call.terms.list(names));
}

void give_function_value(Call& call) {
  if (const Term value = function_value(call.inquiry, call.goal); value != no_term) {
    call.result(value);
  }
}

struct Query {
  std::string_view name;
  std::size_t fewest;
  std::size_t most;
  void (*answer)(Call&);
};

constexpr std::size_t any_number = Inquiry::unlimited;

constexpr Query queries[] = {
    {"true", 0, 0, [](Call& c) { c.succeed_if(true); }},
    {"false", 0, 0, [](Call& c) { c.succeed_if(false); }},
    {"=..", 2, 2, take_apart},
    {".print", 0, any_number, print_line},
    {".println", 0, any_number, print_line},
    {".my_name", 1, 1, [](Call& c) { c.result(c.inquiry.context.self); }},
    {".all_names", 1, 1, [](Call& c) { c.result(c.terms.list(c.inquiry.context.agents)); }},
    {".random", 1, 2, draw_random},
    {".shuffle", 2, 2, shuffle_items},

    {".length", 2, 2, give_function_value},
    {".empty", 1, 1, [](Call& c) { c.succeed_if(c[0] == known::nil || c.words(0).empty()); }},
    {".concat", 2, any_number, concatenate},
    {".nth", 3, 3, nth_item},
    {".reverse", 2, 2, reverse_items},
    {".delete", 3, 3, delete_items},
    {".sort", 2, 2, [](Call& c) { c.result(c.terms.list(c.sorted(c.items(0)))); }},
    {".min", 2, 2, extreme_item},
    {".max", 2, 2, extreme_item},
    {".union", 3, 3, combine_sets},
    {".intersection", 3, 3, combine_sets},
    {".difference", 3, 3, combine_sets},
    {".prefix", 2, 2, stretches},
    {".suffix", 2, 2, stretches},
    {".sublist", 2, 2, stretches},
    {".range", 3, 4, number_range},
    {".substring", 2, 3, find_substring},
    {".upper_case", 2, 2, change_case},
    {".lower_case", 2, 2, change_case},
    {".term2string", 2, 2,
     [](Call& c) {
       c.require(!c.terms.is_variable(c[0]), "the term given");
       c.result(c.terms.string(c.words(0)));
     }},

    {".atom", 1, 1,
     [](Call& c) { c.succeed_if(c.is_literal(c[0]) && !c.terms.is_compound(c[0])); }},
    {".literal", 1, 1, [](Call& c) { c.succeed_if(c.is_literal(c[0])); }},
    {".structure", 1, 1, [](Call& c) { c.succeed_if(c.terms.kind(c[0]) >= TermKind::Atom); }},
    {".list", 1, 1, [](Call& c) { c.succeed_if(c.is_list(c[0])); }},
    {".string", 1, 1, [](Call& c) { c.succeed_if(c.is_string(c[0])); }},
    {".number", 1, 1, [](Call& c) { c.succeed_if(c.terms.is_number(c[0])); }},
    {".ground", 1, 1, [](Call& c) { c.succeed_if(c.terms.is_ground(c[0])); }},
    {".add_annot", 3, 3,
     [](Call& c) {
       std::vector<Term> all = c.one_or_many(c[0]);
       for (Term& each : all) {
         each = c.is_literal(each) ? c.annotate(each, {c[1]}) : each;
       }
       c.result(c.is_list(c[0]) ? c.terms.list(all) : all.front());
     }},
    {".add_nested_source", 3, 3, [](Call& c) { c.result(c.from_source(c[0], c[1])); }},
    {".remove_source_annot", 2, 2, [](Call& c) { c.result(c.from_source(c[0], no_term)); }},

    {".count", 2, 2, give_function_value},
    {".setof", 3, 3,
     [](Call& c) {
       c.result(c.apart(c.sorted(c.inquiry.instances(c[0], c[1], any_number), true)));
     }},
    {".eval", 2, 2,
     [](Call& c) { c.give({{0, c.make(c.inquiry.holds(c[1]) ? "true" : "false")}}); }},
    {".belief", 1, 1,
     [](Call& c) {
       for (const Term belief : c.inquiry.mind.beliefs) {
         c.result(c.apart(belief));
       }
     }},
    {".desire", 1, 1, held_goals},
    {".intend", 1, 1, held_goals},
    {".intention", 2, 4, list_intentions},
    {".relevant_plans", 2, 2, [](Call& c) { c.result(c.apart(plans_for(c, c[0]))); }},
    {".list_plans", 1, 1, print_plans},
    {".plan_label", 2, 2, labelled_plan},
    {".relevant_rules", 2, 2, rules_for},
    {".df_search", 2, 2, find_providers},
};

const Query* find_query(std::string_view name, std::size_t arity) {
  const Query* found = std::ranges::find(queries, name, &Query::name);
  return found != std::end(queries) && arity >= found->fewest && arity <= found->most ? found
                                                                                      : nullptr;
}

}  // namespace

bool is_internal_action(std::string_view name, std::size_t arity) {
  return find_query(name, arity) != nullptr || Cycle::find_effect(name, arity) != nullptr;
}

std::vector<Term> answer_internal_query(Inquiry& inquiry, Term goal) {
  Call call(inquiry, goal);
  const Query* query = find_query(call.name(goal), call.arity());
  if (query == nullptr) {
    throw Fault::error(
        fmt::format("doxa cannot run {} in a condition", signature_of(inquiry.terms, goal)), {},
        "make it a deed of its own");
  }
  query->answer(call);
  return std::move(call.found);
}

}  // namespace doxa::bdi::agentspeak
