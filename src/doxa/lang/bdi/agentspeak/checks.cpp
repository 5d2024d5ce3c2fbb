// What the built-in checks ask of a program. A message counts as taken wherever there is doubt.
#include "doxa/lang/bdi/agentspeak/checks.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/code_survey.hpp"
#include "doxa/lang/bdi/agentspeak/explanation.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::string_view forces_always_taken[] = {
    "untell", "unachieve", "askOne",  "askAll",  "askHow",   "tellHow",   "untellHow",
    "ask",    "ask-one",   "ask-all", "ask-how", "tell-how", "untell-how"};

class JasonChecks final : public AgentChecks, private Forms {
 public:
  JasonChecks(const Program& program, const Module& given,
              std::span<const Wording::Message> messages, const Context& context)
      : Forms(context.terms), program_(program) {
    std::vector<Term> clauses;
    add_module(program.main, clauses);
    add_module(given, clauses);
    for (const auto& [file, module] : program.loadable) {
      add_module(module, clauses);
    }
    const CodeSurvey survey(*this, terms.tuple(clauses));
    const bool is_exposed = program.options.role_of(context.self).is_exposed;
    takes_all_ = is_exposed || survey.runs_any_code || survey.names.contains(make("kqml_received"));
    reads_all_ = is_exposed || survey.uses_any_belief;
    for (const auto& [force, content] : messages) {
      takes_all_ = takes_all_ || !is_atom(force) || name(force).ends_with("How") ||
                   name(force).ends_with("-how");
      for (const Term rule :
           subterms_if(terms, content, [&](Term each) { return is_rule(each); })) {
        add_readers(rule);
      }
      // Whoever asks for a belief reads it.
      if (name(force).starts_with("ask")) {
        reads_all_ = reads_all_ || terms.is_variable(positive(content));
        add_readers(content);
      }
    }
  }

  const void* program() const override { return &program_; }
  bool needs_environment() const override { return program_.options.actions_fail; }

  bool takes(Term force, Term content) const override {
    const std::string_view kind = name(force);
    if (takes_all_ || contains(forces_always_taken, kind)) {
      return true;
    }
    const bool is_request = kind == "achieve" || kind == "perform";
    if (!is_request && kind != "tell" && kind != "signal") {
      return false;
    }
    const std::vector<Term> items = one_or_many(terms, content);
    return items.empty() || std::ranges::any_of(items, [&](Term item) {
             return !is_literal(item) || is_rule(item) ||
                    (is_request ? has_plan_for(item) : can_read(item));
           });
  }

  Location plan_at(Term site) const override {
    const auto found = program_.written_plans.find(site);
    return found == program_.written_plans.end() ? Location() : found->second;
  }

  std::vector<Hold> holds(Term local, const Context& context) const override {
    MentalState state = MentalState::unpack(*this, local);
    Choices none;
    return find_holds(Reasoner(program_, state, context, none));
  }

  FinalFacts final_facts(Term local, const Context& /*context*/) const override {
    const MentalState state = MentalState::unpack(*this, local);
    const bool is_over = state.life == MentalState::Life::Stopped;
    FinalFacts facts{.is_cut_short = is_over && contains(state.platform, make("stopping"))};
    for (const Term belief : state.beliefs) {
      if (!is_rule(belief) && (!is_over || facts.is_cut_short)) {
        facts.items.push_back({{{}, "belief", text(without_bookkeeping(belief))}});
      }
    }
    return facts;
  }

 private:
  void add_module(const Module& module, std::vector<Term>& clauses) {
    for (const Term belief : filtered(module.beliefs, [&](Term each) { return is_rule(each); })) {
      clauses.push_back(belief);
      add_readers(belief);
    }
    for (const Term packed : module.plans) {
      if (!is_built_in(plan(packed))) {
        clauses.push_back(packed);
        add_readers(packed);
      }
    }
  }

  /// Any literal in the code may be a query, but for the content of a message and a goal's name.
  void add_readers(Term code) {
    for (; terms.is_cons(code); code = part(code, 1)) {
      add_readers(part(code, 0));
    }
    if (terms.kind(code) < TermKind::Atom || name(code) == ".broadcast") {
      return;
    }
    if (is_plan(code)) {
      const Plan own = plan(code);
      if (sign(own.trigger).ends_with('!')) {
        goals_.push_back(positive(operand(own.trigger)));
      }
      for (const Term each : {own.trigger, own.context, own.body, own.extras}) {
        add_readers(each);
      }
    } else if (is_deed(code) || is_event(code)) {
      const bool is_no_query = sign(code).ends_with('!') || sign(code) == "action";
      add_readers(is_no_query ? terms.list(parts(positive(operand(code)))) : operand(code));
    } else if (name(code) == ".wait" && is_string(part(code, 0))) {
      takes_text_ = true;
    } else if (name(code) != ".send") {
      readers_[terms.name(code)].push_back(code);
      for (const Term each : terms.arguments(code)) {
        add_readers(each);
      }
    }
  }

  bool has_plan_for(Term goal) const {
    const Term core = positive(goal);
    return std::ranges::any_of(goals_, [&](Term wanted) {
      return terms.is_variable(wanted) ||
             terms.is(wanted, terms.name(core), terms.arguments(core).size());
    });
  }

  bool can_read(Term belief) const {
    const Term core = positive(belief);
    const auto fits = [&](Term reader) { return could_match(terms, reader, core); };
    const auto namesakes = readers_.find(terms.name(core));
    return reads_all_ || takes_text_ ||
           (namesakes != readers_.end() && std::ranges::any_of(namesakes->second, fits));
  }

  /// With lists in order, and without annotations and the ids of messages.
  Term without_bookkeeping(Term term) const {
    return rewrite(terms, terms.bare(term), [&](Term each) {
      if (terms.is_cons(each) && terms.list(terms.elements(each)) == each) {
        return terms.list(sorted(transformed(
            terms.elements(each), [&](Term item) { return without_bookkeeping(item); })));
      }
      if (terms.bare(each) != each) {
        return without_bookkeeping(each);
      }
      return is_message_id(each) ? make("mid") : no_term;
    });
  }

  bool is_message_id(Term term) const {
    const std::string_view word = is_atom(term) ? name(term) : "";
    const std::size_t digits = word.find_last_not_of("0123456789") + 1;
    return digits < word.size() &&
           (word.substr(0, digits) == "mid" || word.substr(0, digits) == thread_prefix);
  }

  const Program& program_;
  std::vector<Term> goals_;
  std::unordered_map<Term, std::vector<Term>> readers_;  ///< By name.
  bool takes_all_ = false;
  bool reads_all_ = false;
  bool takes_text_ = false;  ///< It waits for an event that is given as a string.
};

}  // namespace

std::shared_ptr<const AgentChecks> checks_of(const Program& program, const Module& given,
                                             std::span<const Wording::Message> messages,
                                             const Context& context) {
  return std::make_shared<JasonChecks>(program, given, messages, context);
}

}  // namespace doxa::bdi::agentspeak
