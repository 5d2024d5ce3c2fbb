// Reads off a clause what it can see. A variable that occurs once sees nothing, and one whose other
// occurrences are all of a harmless kind, such as being printed, sees little.

#include "doxa/lang/bdi/agentspeak/sights.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// An argument of an internal action or a function.
using Argument = std::pair<std::string_view, std::size_t>;

constexpr std::string_view printers[] = {".print", ".println", ".printf", ".log"};
constexpr std::string_view goal_seekers[] = {".intend", ".desire"};
/// They bind their pattern to the first goal that fits, even a `_` in it.
constexpr std::string_view goal_takers[] = {".drop_intention", ".drop_desire", ".succeed_goal",
                                            ".fail_goal",      ".suspend",     ".resume",
                                            ".suspended"};
constexpr std::string_view plan_seekers[] = {".relevant_plan"};
constexpr std::string_view timer_starters[] = {
    ".wait", ".at", ".stopMAS", ".kill_agent", ".broadcast", "hard_deadline", "jag_shutting_down"};
constexpr Argument intention_numbers[] = {
    {".intend", 1}, {".desire", 1}, {".intention", 0}, {"select__option", 1}};
constexpr Argument order_blind[] = {{".length", 0},       {".empty", 0},      {".sort", 0},
                                    {".min", 0},          {".max", 0},        {".list", 0},
                                    {".union", 0},        {".union", 1},      {".intersection", 0},
                                    {".intersection", 1}, {".difference", 0}, {".difference", 1},
                                    {".random", 0},       {".shuffle", 0},    {"math.min", 0},
                                    {"math.max", 0},      {"math.median", 0}, {".send", 0}};

class ClauseReader : private Forms {
 public:
  ClauseReader(const Forms& forms, Term clause, Sights& sights)
      : Forms(forms), sights_(sights), is_plan_(is_plan(clause)) {
    list(clause);
  }

  void read() {
    for (const Term each : all_) {
      read_introspection(each);
      read_goal_search(each);
      if (is_plan(each)) {
        read_plan(plan(each));
      } else if (is_deed(each)) {
        read_deed(each);
      } else if (is_rule(each)) {
        sights_.rules_see_lists = sights_.rules_see_lists || sees_lists(part(each, 1));
        note(Sights::Stacks, mentions(each, goal_seekers));
      }
    }
  }

 private:
  /// Lists every occurrence of every subterm, but for the names of variables.
  void list(Term term) {
    for (; terms.is_cons(term); term = part(term, 1)) {
      list(part(term, 0));
    }
    all_.push_back(term);
    const std::span<const Term> inner = terms.arguments(term);
    for (const Term each : is_plan(term) ? inner.first(inner.size() - 1) : inner) {
      list(each);
    }
  }

  void note(unsigned kinds, bool applies = true) { sights_.kinds |= applies ? kinds : 0; }

  template <typename Names>
  bool mentions(Term term, const Names& names) const {
    return !subterms_if(terms, term, [&](Term each) {
              return contains(names, name(each));
            }).empty();
  }

  std::ptrdiff_t occurrences(Term variable) const { return std::ranges::count(all_, variable); }
  /// Whether the argument is there, and is more than a variable that occurs nowhere else.
  bool looks_at(Term argument) const {
    return argument != known::none && (!terms.is_variable(argument) || occurrences(argument) > 1);
  }

  /// How often the variable is a whole argument that passes the test.
  template <typename Test>
  std::ptrdiff_t uses(Term variable, const Test& test) const {
    std::ptrdiff_t found = 0;
    for (const Term each : all_) {
      for (std::size_t i = 0; i < terms.arguments(each).size(); ++i) {
        found += part(each, i) == variable && test(each, i) ? 1 : 0;
      }
    }
    return found;
  }
  std::ptrdiff_t prints(Term variable) const {
    return uses(variable, [&](Term call, std::size_t) { return contains(printers, name(call)); });
  }
  bool does_more_than_print(Term argument) const {
    return looks_at(argument) &&
           (!terms.is_variable(argument) || occurrences(argument) > 1 + prints(argument));
  }

  bool is_listing(Term call) const {
    return name(call) == ".findall" || name(call) == ".all_names" || name(call) == ".df_search";
  }
  Term list_made_by(Term listing) const { return parts(listing).back(); }

  /// `is_given` assumes that what .member looks for will have a value.
  bool is_order_blind(Term made, bool is_given = false) const {
    const auto is_blind = [&](Term call, std::size_t index) {
      const bool tests_emptiness =
          (terms.name(call) == known::identical || terms.name(call) == known::not_identical) &&
          part(call, 1 - index) == known::nil;
      return tests_emptiness || contains(order_blind, Argument{name(call), index}) ||
             (is(call, ".member", 2) && index == 1 && (is_given || terms.is_ground(part(call, 0))));
    };
    return made == known::nil || (terms.is_variable(made) &&
                                  occurrences(made) == 1 + prints(made) + uses(made, is_blind));
  }

  bool sees_lists(Term formula, bool is_given = false) const {
    const auto sees = [&](Term each) {
      return terms.is_compound(each) && is_listing(each) &&
             !is_order_blind(list_made_by(each), is_given);
    };
    return !subterms_if(terms, formula, sees).empty();
  }

  void read_lists(Term site, Term formula) {
    if (terms.is_ground(site) && !sees_lists(formula, true)) {
      (sees_lists(formula) ? sights_.seeking_sites : sights_.blind_sites).insert(site);
    }
  }

  void read_number(Term number) {
    const auto is_number = [&](Term call, std::size_t index) {
      return contains(intention_numbers, Argument{name(call), index});
    };
    const bool is_variable = terms.is_variable(number);
    const std::ptrdiff_t others = occurrences(number) - uses(number, is_number);
    note(Sights::Numbers);
    note(Sights::Counter, !is_variable || others > 0);
    note(Sights::Arithmetic, !is_variable || others > prints(number));
  }

  void read_introspection(Term call) {
    const std::string_view functor = name(call);
    for (const auto& [action, index] : intention_numbers) {
      if (functor == action && looks_at(part(call, index))) {
        read_number(part(call, index));
      }
    }
    const bool counts =
        is_listing(call) || functor == ".count" || (is_deed(call) && sign(call) == "for");
    const Term counted = is_deed(call) ? part(operand(call), 0) : call;
    note(Sights::Stacks, functor == ".done" || (counts && mentions(counted, goal_seekers)));
    note(Sights::Selection, contains(goal_seekers, functor) || functor == ".intention" ||
                                ((functor == ".drop_intention" || functor == ".drop_desire") &&
                                 !terms.is_ground(call)));
    if (functor == ".current_intention" || (functor == ".intention" && looks_at(part(call, 2)))) {
      note(Sights::Selection | Sights::Stacks | Sights::Unifiers);
    }
    note(Sights::Numbers | Sights::Counter, functor == ".current_intention");
    if (((functor == ".intention" || functor == ".suspended") && looks_at(part(call, 1))) ||
        (is(call, "reason", 1) && looks_at(part(call, 0)))) {
      note(Sights::Reasons | Sights::Numbers);
    }
    note(Sights::UnifierOrder, ((is(call, "im", 4) || is(call, "select__option", 4)) &&
                                does_more_than_print(part(call, 3))) ||
                                   (is(call, "error_msg", 1) && terms.is_variable(part(call, 0)) &&
                                    does_more_than_print(part(call, 0))));
    note(Sights::Lines, is(call, "code_line", 1) && does_more_than_print(part(call, 0)));
    note(Sights::Selection, is(call, "hard_deadline", 1));
    note(Sights::NewPlans, functor == ".add_plan" || functor == ".include");
    note(Sights::Timers, contains(timer_starters, functor) || is(call, ".send", 5));
    note(Sights::Deaths, functor == ".kill_agent");
    if (functor == ".wait") {
      sights_.waits.push_back(call);
    }
  }

  void read_goal_search(Term call) {
    const std::string_view functor = name(call);
    const auto is_used = [&](Term variable) { return looks_at(variable); };
    note(Sights::GoalOrder, contains(goal_takers, functor) && !terms.is_ground(part(call, 0)));
    note(Sights::GoalOrder, contains(goal_seekers, functor) &&
                                std::ranges::any_of(variables_in(terms, part(call, 0)), is_used));
    note(Sights::Endings, functor == ".succeed_goal");
    note(Sights::Endings | Sights::ForcedFailures, functor == ".fail_goal");
    note(Sights::Deadlines, is(call, "hard_deadline", 1));
  }

  bool cannot_fail(Term step) const {
    const Term call = operand(step);
    return sign(step).size() <= 2 ? sign(step) != "?" && is_literal(call)
                                  : contains(printers, name(call)) ||
                                        (is(call, ".wait", 1) && terms.is_number(part(call, 0)));
  }

  void read_plan(const Plan& read) {
    const std::string_view kind = sign(read.trigger);
    if (kind == "-!" || kind == "-?") {
      const auto is_safe = [&](Term step) { return cannot_fail(step); };
      note(Sights::Failures);
      note(Sights::FailedRecovery, !std::ranges::all_of(terms.elements(read.body), is_safe));
    }
    note(Sights::Stacks, kind.starts_with('^'));
    note(Sights::MessageIds, name(positive(operand(read.trigger))) == "kqml_received" &&
                                 looks_at(part(positive(operand(read.trigger)), 3)));
    if (mentions(pack(read), plan_seekers)) {
      for (const Term entry : terms.elements(read.names)) {
        sights_.lookup_names.insert(part(entry, 0));
      }
    }
    note(Sights::Selection | Sights::Endings, terms.is_compound(read.extras));
    note(Sights::NewPlans, terms.is_cons(part(read.extras, 1)));
    if (is_plan_) {
      read_lists(read.site, read.context);
    }
  }

  void read_deed(Term step) {
    const std::string_view kind = sign(step);
    const Term call = operand(step);
    const bool is_control = kind == "if" || kind == "for" || kind == "while";
    // A variable may hold any code.
    const bool is_open = terms.is_variable(terms.core(is_control ? part(call, 0) : call));
    if (!is_open) {
      read_lists(part(step, 2), is_control ? part(call, 0) : call);
    }
    const auto makes_receivers = [&](Term each) {
      return terms.is_compound(each) && is_listing(each) && list_made_by(each) == part(call, 0) &&
             is_order_blind(part(call, 0));
    };
    if (name(call) == ".send" && std::ranges::any_of(all_, makes_receivers)) {
      sights_.unordered_sends.insert(part(step, 2));
    }
    note(Sights::Timers, kind == "action" || kind == "variable");
    note(Sights::NewPlans, kind.starts_with('+') && !is_literal(call));
  }

  Sights& sights_;
  bool is_plan_;
  std::vector<Term> all_;
};

}  // namespace

bool Sights::sees_lists(const Forms& forms, Term site, const std::function<Term()>& rest) const {
  if (!seeking_sites.contains(site)) {
    return !blind_sites.contains(site);
  }
  const auto takes_first = [&](Term each) {
    return forms.is(each, ".member", 2) && !forms.terms.is_ground(forms.part(each, 0));
  };
  return !subterms_if(forms.terms, rest(), takes_first).empty();
}

void Sights::add(const Forms& forms, const std::vector<Term>& clauses) {
  for (const Term clause : clauses) {
    if (forms.is_plan(clause) || forms.is_rule(clause)) {
      ClauseReader(forms, clause, *this).read();
    }
  }
}

}  // namespace doxa::bdi::agentspeak
