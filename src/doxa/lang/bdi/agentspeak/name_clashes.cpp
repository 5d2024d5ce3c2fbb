// Jason sends a free variable under its name, and takes it for any variable of that name in a plan
// that meets it. That changes nothing if
//
//   - it is a whole argument of the content, so that no plan can keep it inside a value;
//   - only the triggers of plans can meet the content: nothing queries that belief, and nothing
//     looks for that goal; and
//   - each such plan lacks the name, or has it at the same place in its trigger, where the two are
//     unified anyway.
//
// What a plan passes on of it then goes under the plan's own name for it.

#include "doxa/lang/bdi/agentspeak/name_clashes.hpp"

#include <algorithm>
#include <unordered_set>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/code_survey.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// For these, a literal needs none of Jason's own plans.
constexpr std::string_view plain_forces[] = {"tell", "achieve", "signal"};
constexpr std::string_view output_actions[] = {".print", ".println", ".printf", ".log"};
/// These unify their first argument with goals or events.
constexpr std::string_view goal_unifiers[] = {
    ".desire",    ".intend",      ".suspended",      ".suspend",    ".resume",
    ".fail_goal", ".drop_desire", ".drop_intention", ".drop_event", ".succeed_goal"};
/// With these a program can get at any goal or message.
constexpr std::string_view far_seers[] = {".intention", "select__option", "kqml_received"};

class ClashSurvey : private Forms {
 public:
  explicit ClashSurvey(Terms& table) : Forms(table) {}

  void add(const Program& program) {
    sees_all_ = sees_all_ || program.options.settings.is_controlled ||
                program.sights.has(Sights::NewPlans) || !program.java_uses.empty();
    for (const Term rule : program.main.beliefs) {
      if (is_rule(rule)) {
        read(rule, part(rule, 1));
      }
    }
    for (const Term packed : program.main.plans) {
      if (const Plan each = plan(packed); !is_built_in(each)) {
        plans_.push_back(each);
        read(packed, terms.tuple({each.context, each.body, each.extras}));
      }
    }
  }

  /// Those variables of a deed's .send or .broadcast whose names do no harm.
  std::vector<Term> harmless_in(Term call, const Plan& sender) const {
    const Term content = plain_content(call);
    if (sees_all_ || content == no_term) {
      return {};
    }
    const Term subject = positive(content);
    const bool is_goal = name(parts(call).end()[-2]) == "achieve";
    if (sought_.contains(terms.name(subject)) ||
        (!is_goal && (reads_any_belief_ || mentioned_.contains(terms.name(subject))))) {
      return {};
    }
    const std::vector<Term> arguments = parts(subject);
    const auto is_nested = [&](Term variable) {
      const auto holds_it = [&](Term each) {
        return each != variable && contains(variables_in(terms, each), variable);
      };
      return std::ranges::any_of(arguments, holds_it) || terms.space(content) == variable ||
             holds_it(terms.annotations(content));
    };
    return filtered(arguments, [&](Term variable) {
      return terms.is_variable(variable) && !is_nested(variable) &&
             std::ranges::all_of(plans_, [&](const Plan& receiver) {
               return Forms::is_goal(receiver.trigger) != is_goal ||
                      is_safe_in(receiver, subject, variable, name_in(sender, variable));
             });
    });
  }

 private:
  /// The literal of a message that has a plain force and is no answer; or else no_term.
  Term plain_content(Term call) const {
    if (!is(call, ".send", 3) && !is(call, ".broadcast", 2)) {
      return no_term;
    }
    const std::vector<Term> all = parts(call);
    return contains(plain_forces, name(all.end()[-2])) && is_literal(all.back()) ? all.back()
                                                                                 : no_term;
  }

  bool is_safe_in(const Plan& receiver, Term subject, Term variable, Term spelt) const {
    const Term wanted = positive(operand(receiver.trigger));
    if (!terms.is(wanted, terms.name(subject), terms.arguments(subject).size())) {
      return !terms.is_variable(wanted);
    }
    const std::vector<Term> entries = terms.elements(receiver.names);
    const auto own = std::ranges::find(entries, spelt, [&](Term each) { return part(each, 0); });
    return own == entries.end() ||
           std::ranges::any_of(
               indices_below<std::size_t>(terms.arguments(subject).size()), [&](std::size_t at) {
                 return part(subject, at) == variable && part(wanted, at) == part(*own, 1);
               });
  }

  /// `code` is the clause without its head or trigger.
  void read(Term clause, Term code) {
    const CodeSurvey survey(*this, clause);
    const auto is_named = [&](std::string_view each) { return survey.names.contains(make(each)); };
    sees_all_ = sees_all_ || survey.runs_any_code || std::ranges::any_of(far_seers, is_named);
    reads_any_belief_ = reads_any_belief_ || survey.uses_any_belief;
    const Term rest = rewrite(terms, code, [&](Term each) {
      return contains(output_actions, name(each)) || plain_content(each) != no_term
                 ? Term{known::none}
                 : no_term;
    });
    for (const Term each : subterms_if(terms, rest, [&](Term one) { return !name(one).empty(); })) {
      mentioned_.insert(terms.name(each));
      read_call(each, clause, rest);
    }
  }

  void read_call(Term call, Term clause, Term unprinted) {
    const std::string_view functor = name(call);
    const Term first = is_event(call) ? operand(call) : part(call, 0);
    if (terms.is_compound(call) && (is_event(call) || contains(goal_unifiers, functor))) {
      sought_.insert(terms.name(positive(first)));
      sees_all_ =
          sees_all_ || !is_literal(first) || (!is_event(call) && terms.arguments(call).size() > 1);
    } else if (functor == ".current_intention") {
      const Term others =
          rewrite(terms, terms.tuple({part(clause, is_plan(clause) ? 1 : 0), unprinted}),
                  [&](Term each) { return each == call ? Term{known::none} : no_term; });
      sees_all_ =
          sees_all_ || !terms.is_variable(first) || contains(variables_in(terms, others), first);
    } else if (functor == ".send" || functor == ".broadcast") {
      // A question reads beliefs, `unachieve` seeks goals, and a lesson brings plans.
      const std::size_t force = functor == ".send" ? 1 : 0;
      const Term content = part(call, force + 1);
      const std::string_view kind = name(part(call, force));
      const bool is_plain = contains(plain_forces, kind);
      sought_.insert(terms.name(positive(content)));
      sees_all_ = sees_all_ || (!is_plain && (!is_literal(content) || kind.empty() ||
                                              kind.ends_with("How") || kind.ends_with("-how")));
    } else if (functor == ".wait" || functor == ".term2string") {
      sees_all_ = sees_all_ || functor != ".wait" || is_string(first);
    }
  }

  std::vector<Plan> plans_;
  std::unordered_set<Term> mentioned_;  ///< Names, but for triggers, output and plain messages.
  std::unordered_set<Term> sought_;     ///< Those of the goals and events that code looks for.
  bool reads_any_belief_ = false;
  bool sees_all_ = false;
};

}  // namespace

void find_harmless_names(std::span<const std::shared_ptr<Program>> programs, Terms& terms) {
  const Forms forms(terms);
  ClashSurvey receivers(terms);
  for (const std::shared_ptr<Program>& program : programs) {
    receivers.add(*program);
  }
  for (const std::shared_ptr<Program>& program : programs) {
    for (const Term packed : program->main.plans) {
      const Plan sender = forms.plan(packed);
      const auto is_deed = [&](Term each) { return forms.is_deed(each); };
      for (const Term deed : subterms_if(terms, sender.body, is_deed)) {
        for (const Term variable : receivers.harmless_in(forms.operand(deed), sender)) {
          program->harmless_names.emplace(deed, variable);
        }
      }
    }
  }
}

}  // namespace doxa::bdi::agentspeak
