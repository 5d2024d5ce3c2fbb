#include "doxa/lang/bdi/agentspeak/code_survey.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// These tell every agent of what they have done or decided.
constexpr std::string_view notifying_actions[] = {".df_register", ".df_deregister", ".df_subscribe",
                                                  ".df_search",   ".all_names",     ".create_agent",
                                                  ".clone",       ".kill_agent",    ".stopMAS"};
constexpr std::string_view name_making_actions[] = {
    ".all_names", ".df_search",  ".df_subscribe", ".term2string", ".replace",
    ".substring", ".upper_case", ".lower_case",   ".reverse",     ".namespace",
    ".type",      "=..",         ".puts"};
constexpr std::string_view printing_actions[] = {".print", ".println", ".printf", ".log"};
/// These post events that their text need not show.
constexpr std::string_view posting_actions[] = {".at", ".signal", ".clone", "kqml_received"};
constexpr std::string_view goal_inspectors[] = {
    ".desire",  ".intend", ".intention",    ".current_intention", ".suspended",
    ".suspend", ".resume", ".succeed_goal", ".fail_goal",         "hard_deadline"};
/// The argument that is a query, or a belief to change.
constexpr std::pair<std::string_view, std::size_t> belief_arguments[] = {
    {".findall", 1}, {".setof", 1},   {".eval", 1},    {".count", 0},          {".belief", 0},
    {".abolish", 0}, {".asserta", 0}, {".assertz", 0}, {".relevant_rules", 0}, {"$call", 0}};

class Surveyor : private Forms {
 public:
  Surveyor(const Forms& forms, CodeSurvey& survey) : Forms(forms), survey_(survey) {}

  void read(Term term) {
    for (; terms.is_cons(term); term = part(term, 1)) {
      read(part(term, 0));
    }
    survey_.makes_strings = survey_.makes_strings || is_string(term);
    if (terms.kind(term) < TermKind::Atom) {
      return;
    }
    survey_.names.insert(terms.name(term));
    if (may_ask_source(*this, term)) {
      survey_.sourced.insert(terms.name(positive(term)));
    }
    if (is_plan(term)) {
      const Plan own = plan(term);
      // Jason finds the plan that has failed by its goal with the annotations.
      if (is_failure(own.trigger)) {
        survey_.sourced.insert(terms.name(positive(operand(own.trigger))));
      }
      note_listed_goals(own.body);
      read_query(operand(own.trigger));
      read_query(own.context);
      read_query(part(own.extras, 0));
      for (const Term each : {own.trigger, own.context, own.body, own.extras}) {
        read(each);
      }
    } else if (is_deed(term)) {
      read_deed(term);
    } else {
      read_call(term);
      for (const Term each : terms.arguments(term)) {
        if (!is_string(each) || !contains(printing_actions, name(term))) {
          read(each);
        }
      }
    }
  }

 private:
  bool is_open(Term literal) const { return terms.is_variable(positive(terms.head(literal))); }

  /// Finds the deeds `!G` whose goal an earlier deed has taken from a list that is written out.
  void note_listed_goals(Term body) {
    std::vector<Term> listed;
    for (const Term step : terms.elements(body)) {
      const Term call = sign(step) == "internal" ? operand(step) : Term{known::none};
      const Term list = part(call, is(call, ".random", 2) ? 0 : 1);
      const bool picks = is(call, ".nth", 3) || is(call, ".member", 2) || is(call, ".random", 2);
      if (picks && terms.is_cons(list) && terms.is_settled(list)) {
        listed.push_back(name(call) == ".member" ? part(call, 0) : parts(call).back());
      } else if (sign(step).starts_with('!') && contains(listed, operand(step))) {
        listed_goals_.insert(step);
      }
    }
  }

  void read_query(Term query) {
    survey_.uses_any_belief = survey_.uses_any_belief || is_open(query);
    if (const Term op = terms.name(query); op >= known::conjunction && op <= known::if_then_else) {
      for (const Term each : terms.arguments(query)) {
        read_query(each);
      }
    }
  }

  void read_deed(Term step) {
    const std::string_view kind = sign(step);
    const Term subject = operand(step);
    const bool is_control = kind == "if" || kind == "for" || kind == "while" || kind == "round";
    if (kind == "variable" || (kind == "action" && is_open(subject))) {
      survey_.runs_any_code = true;
    } else if (kind == "action") {
      survey_.contacts.actions.push_back(terms.core(subject));
      survey_.contacts.passes_on = survey_.contacts.passes_on || !terms.is_ground(subject);
    } else if (is_control || kind.size() <= 2) {
      survey_.posts_any_goal = survey_.posts_any_goal || is_open(subject);
      // A goal that is not spelt out could be one for the plans that answer messages.
      if (!listed_goals_.contains(step)) {
        read_query(is_control ? part(subject, 0) : subject);
      }
    }
    const auto is_code = [&](Term each) { return is_plan(each) || is_rule(each) || is_deed(each); };
    if (kind.size() <= 2 || kind == "internal" || kind == "test" || kind == "action") {
      const Term data = is_control ? part(subject, 0) : subject;
      survey_.makes_code = survey_.makes_code || !subterms_if(terms, data, is_code).empty();
    }
    read(subject);
  }

  void read_call(Term call) {
    const std::string_view functor = name(call);
    Contacts& contacts = survey_.contacts;
    if (is_rule(call)) {
      read_query(part(call, 0));
      read_query(part(call, 1));
    } else if (functor == ".send") {
      read_send(part(call, 0), part(call, 1), part(call, 2));
    } else if (functor == ".broadcast") {
      contacts.receivers.push_back(terms.variable(0));
      read_send(known::nil, part(call, 0), part(call, 1));
    } else if (functor == ".wait") {
      const TermKind kind = terms.kind(part(call, 0));
      survey_.listens =
          survey_.listens || (kind != TermKind::Number && kind != TermKind::Arithmetic);
    } else if (functor == ".add_plan") {
      survey_.runs_any_code = survey_.runs_any_code || !is_plan(part(call, 0));
    }
    for (const auto& [action, index] : belief_arguments) {
      if (functor == action) {
        read_query(part(call, index));
      }
    }
    const bool spells =
        contains(name_making_actions, functor) || (functor == ".concat" && !is_list(part(call, 0)));
    contacts.makes_names = contacts.makes_names || spells;
    contacts.notifies = contacts.notifies || contains(notifying_actions, functor);
    survey_.makes_strings = survey_.makes_strings || spells || functor == "error_msg";
    survey_.cuts_strings = survey_.cuts_strings || functor == ".nth" || functor == ".delete";
    survey_.makes_code = survey_.makes_code || functor == ".term2string" || functor == "=.." ||
                         functor.starts_with(".relevant_");
    survey_.posts_any_goal = survey_.posts_any_goal || contains(posting_actions, functor);
    survey_.inspects_goals = survey_.inspects_goals || functor.starts_with(".drop_") ||
                             contains(goal_inspectors, functor);
    survey_.stops_agents = survey_.stops_agents || functor == ".stopMAS";
  }

  void read_send(Term receivers, Term force, Term content) {
    Contacts& contacts = survey_.contacts;
    survey_.messages.push_back({force, content});
    contacts.passes_on = contacts.passes_on || !terms.is_settled(terms.tuple({force, content}));
    contacts.writes_to_held = contacts.writes_to_held || !terms.is_settled(receivers);
    for (const Term receiver : one_or_many(terms, receivers)) {
      const Term core = terms.core(receiver);
      if (is_string(core) || terms.kind(core) == TermKind::Atom) {
        contacts.receivers.push_back(make(terms.characters(core)));
      }
    }
  }

  CodeSurvey& survey_;
  std::unordered_set<Term> listed_goals_;
};

}  // namespace

bool may_ask_source(const Forms& forms, Term literal) {
  const std::vector<Term> annotations = forms.annotations(literal);
  return forms.terms.list(annotations) != forms.terms.annotations(literal) ||
         std::ranges::any_of(annotations, [&](Term each) {
           const Term core = forms.terms.core(each);
           return forms.terms.is_variable(core) || forms.name(core) == "source";
         });
}

CodeSurvey::CodeSurvey(const Forms& forms, Term code) {
  Surveyor(forms, *this).read(code);
}

void CodeSurvey::add(const CodeSurvey& other) {
  append_all(contacts.receivers, other.contacts.receivers);
  append_all(contacts.actions, other.contacts.actions);
  for (const auto flag : {&Contacts::writes_to_held, &Contacts::passes_on, &Contacts::makes_names,
                          &Contacts::notifies}) {
    contacts.*flag = contacts.*flag || other.contacts.*flag;
  }
  append_all(messages, other.messages);
  sourced.insert(other.sourced.begin(), other.sourced.end());
  names.insert(other.names.begin(), other.names.end());
  for (const auto flag :
       {&CodeSurvey::inspects_goals, &CodeSurvey::runs_any_code, &CodeSurvey::posts_any_goal,
        &CodeSurvey::uses_any_belief, &CodeSurvey::listens, &CodeSurvey::makes_code,
        &CodeSurvey::makes_strings, &CodeSurvey::cuts_strings, &CodeSurvey::stops_agents}) {
    this->*flag = this->*flag || other.*flag;
  }
}

}  // namespace doxa::bdi::agentspeak
