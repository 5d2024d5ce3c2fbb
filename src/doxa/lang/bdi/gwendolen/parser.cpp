#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/bdi/gwendolen/program.hpp"
#include "doxa/lang/bdi/terms/query_reader.hpp"

namespace doxa::bdi::gwendolen {
namespace {

constexpr std::string_view name_header = ":name:";
constexpr std::string_view beliefs_header = ":Initial Beliefs:";
constexpr std::string_view rules_header = ":Reasoning Rules:";
constexpr std::string_view goals_header = ":Initial Goals:";
constexpr std::string_view plans_header = ":Plans:";
constexpr std::string_view abstraction_header = ":abstraction:";
constexpr std::string_view capabilities_header = ":Capabilities:";
constexpr std::string_view headers[] = {name_header,        beliefs_header, rules_header,
                                        goals_header,       plans_header,   abstraction_header,
                                        capabilities_header};

ScannerRules scanner_rules() {
  ScannerRules rules = term_scanner_rules();
  append_all(rules.symbols, headers);
  append_all(rules.symbols, {":", ":-", ";", "{", "}", "<-", "<", ">", "==", "!"});
  return rules;
}

class Parser {
 public:
  Parser(const Source& source, Dialect dialect, Terms& terms, Diagnostics& diagnostics)
      : tokens_(tokenize(source, scanner_rules(), diagnostics)),
        dialect_(dialect),
        terms_(terms),
        names_(terms),
        reader_(tokens_, terms),
        diagnostics_(diagnostics) {}

  std::vector<Program> file(bool needs_header) {
    std::vector<Program> programs;
    if (needs_header) {
      tokens_.expect(keyword(), "at the start of the file");
    }
    do {
      tokens_.accept(keyword());
      programs.push_back(agent());
    } while (!tokens_.at_end());
    return programs;
  }

  const Location& position() const { return tokens_.previous().location; }

 private:
  bool is_eass() const { return dialect_ == Dialect::Eass; }
  std::string_view keyword() const { return is_eass() ? "EASS" : "GWENDOLEN"; }

  bool at_section_end() const {
    return tokens_.at_end() || tokens_.at(keyword()) ||
           std::ranges::any_of(headers,
                               [&](std::string_view header) { return tokens_.at(header); });
  }

  /// Reads items that end in semicolons, up to the next section.
  template <typename Read>
  void statements(const Read& read) {
    while (!at_section_end()) {
      try {
        read();
      } catch (const InputError& error) {
        diagnostics_.add(error.diagnostic());
        while (!at_section_end() && !tokens_.accept(";")) {
          tokens_.next();
        }
      }
    }
  }

  Program agent() {
    Program program(terms_);
    program.dialect = dialect_;
    program.is_abstraction = is_eass() && tokens_.accept(abstraction_header);
    if (!program.is_abstraction) {
      tokens_.expect(name_header, "at the start of an agent");
    }
    program.location = agent_name();
    program.name = program.is_abstraction ? "abstraction_" : "";
    program.name += program.location.text();

    tokens_.expect(beliefs_header, "after the agent's name");
    while (!at_section_end()) {
      program.beliefs.push_back(initial_belief());
    }
    add_predefined_rules(terms_, program.rules);
    if (tokens_.accept(rules_header)) {
      statements([&] {
        program.rules.add(terms_, reader_.rule());
        tokens_.expect(";", "or ',' after this part of the rule");
      });
    }
    if (is_eass() && tokens_.accept(capabilities_header)) {
      diagnostics_.warning(Diag::Ignored, position(), "capabilities have no effect on a run",
                           "MCAPL's parser reports errors here, and takes their parts for rules");
      while (!at_section_end()) {
        capability();
      }
    }
    tokens_.expect(goals_header);
    while (!at_section_end()) {
      reader_.start_clause();
      const Location start = tokens_.peek().location;
      program.goals.push_back({goal(), start.through(position())});
    }
    tokens_.expect(plans_header);
    statements([&] { program.plans.push_back(plan()); });
    std::ranges::stable_partition(program.plans,
                                  [&](const Plan& plan) { return !catches_all(plan); });
    return program;
  }

  /// Any run of letters and digits, which the scanner may have cut in two.
  Location agent_name() {
    if (!tokens_.at(TokenKind::Number)) {
      return tokens_.expect(TokenKind::Name, "the agent's name").location;
    }
    const Token& digits = tokens_.next();
    const bool goes_on = tokens_.at(TokenKind::Name) && digits.touches(tokens_.peek());
    return goes_on ? digits.location.through(tokens_.next().location) : digits.location;
  }

  Term initial_belief() {
    reader_.start_clause();
    if (tokens_.at(",") || tokens_.at(";")) {
      tokens_.fail_expected("a belief", "initial beliefs are separated by white space only");
    }
    const bool negated = tokens_.accept("~");
    const Term belief = reader_.literal("a belief");
    return normalise(terms_, negated ? terms_.make(known::negated, {belief}) : belief);
  }

  /// `{precondition} action {postcondition}`. No rule of the reasoning cycle consults one.
  void capability() {
    const auto condition = [&](std::string_view where) {
      tokens_.expect("{", where);
      reader_.conjunction();
      tokens_.expect("}", "or ',' after this part of the condition");
    };
    reader_.start_clause();
    condition("at the start of a capability");
    reader_.literal("the action of the capability");
    condition("and a postcondition after the action");
  }

  bool catches_all(const Plan& plan) const {
    const Term name = terms_.name(plan.trigger);
    const Term subject = terms_.argument(plan.trigger, 0);
    if (name == names_.post || name == names_.drop) {
      return terms_.is_variable(terms_.argument(subject, 0));
    }
    return name != names_.received && terms_.is_variable(subject);
  }

  Term goal() {
    const Term content = reader_.literal("a goal");
    if (!tokens_.accept("[")) {
      tokens_.fail_expected("[achieve] or [perform] after the goal");
    }
    if (!tokens_.at("achieve") && !tokens_.at("perform")) {
      tokens_.fail_expected("'achieve' or 'perform'");
    }
    const Term kind = terms_.atom(tokens_.next().text);
    tokens_.expect("]", "after the kind of the goal");
    return terms_.make(kind, {content});
  }

  Term force() {
    const bool has_colon = tokens_.accept(":");
    if (!has_colon || !(tokens_.at("tell") || tokens_.at("perform") || tokens_.at("achieve"))) {
      tokens_.fail_expected(":tell, :perform or :achieve");
    }
    const Term name = terms_.atom(tokens_.next().text);
    tokens_.expect(",", "after the kind of the message");
    return name;
  }

  Term message_content() {
    const Term content = reader_.literal("the content of the message");
    tokens_.expect(")", "after the content of the message");
    return content;
  }

  /// An agent's name as an argument, with the comma after it.
  Term party() {
    const Term name = tokens_.at(TokenKind::String) || tokens_.at(TokenKind::Number)
                          ? reader_.expression()
                          : reader_.literal("the name of an agent");
    tokens_.expect(",", "after the name of the agent");
    return name;
  }

  Plan plan() {
    reader_.start_clause();
    Plan read;
    const Location start = tokens_.peek().location;
    read.trigger = trigger();
    read.location = start.through(position());
    tokens_.expect(":", "and a guard after the plan's trigger");
    read.guard = guard();
    std::vector<Term> deeds;
    if (tokens_.accept("<-")) {
      do {
        const Location deed_start = tokens_.peek().location;
        deeds.push_back(deed());
        read.deed_locations.push_back(deed_start.through(position()));
      } while (tokens_.accept(","));
    }
    read.written = start.through(position());
    tokens_.expect(";", deeds.empty() ? "or '<-' after the guard" : "or ',' after the deed");
    read.body = terms_.list(deeds);
    read.variables = reader_.variable_count();
    for (const auto& [name, variable] : reader_.named_variables()) {
      read.named_variables.push_back(variable);
    }
    return read;
  }

  Term trigger() {
    if (!tokens_.at("+") && !tokens_.at("-")) {
      tokens_.fail_expected("a plan, which starts with '+' or '-'");
    }
    const bool adds = tokens_.next().is("+");
    if (!adds || !tokens_.accept(".received")) {
      return change(adds);
    }
    tokens_.expect("(", "after .received");
    return terms_.make(names_.received, {reader_.variable("From"), reader_.variable("To"), force(),
                                         message_content()});
  }

  /// A belief or a goal after its sign.
  Term change(bool adds) {
    if (tokens_.accept("!")) {
      return terms_.make(adds ? names_.post : names_.drop, {goal()});
    }
    reject_dotted_name("a belief or a goal");
    return terms_.make(adds ? names_.add : names_.remove, {reader_.literal("a belief or a goal")});
  }

  void reject_dotted_name(std::string_view what) const {
    if (tokens_.peek().text.starts_with('.')) {
      tokens_.fail_expected(
          what, fmt::format("the only deeds with a dot are .send(…), {}+.lock and -.lock",
                            is_eass() ? ".query(…), " : ""));
    }
  }

  Term guard() {
    tokens_.expect("{", "at the start of the guard");
    std::vector<Term> tests = separated(tokens_, ",", [&] {
      return tokens_.accept("~") ? terms_.make(known::negation, {test()}) : test();
    });
    tokens_.expect("}", "or ',' after this part of the guard");
    // AJPF lets the second test bind the variables of a negated first one.
    const auto is_negated = [&](Term term) { return terms_.name(term) == known::negation; };
    if (tests.size() > 1 && is_negated(tests[0]) && !is_negated(tests[1])) {
      std::swap(tests[0], tests[1]);
    }
    return terms_.make(known::conjunction, tests);
  }

  Term test() {
    if (tokens_.accept("True")) {
      return known::succeed;
    }
    if (tokens_.accept("B") || tokens_.accept(".B")) {
      const Location where = position();
      const Term belief = reader_.literal("a belief");
      if (!terms_.is_variable(belief)) {
        return belief;
      }
      diagnostics_.warning(Diag::Suspicious, where,
                           "B before a variable never holds, whatever the variable stands for",
                           "that is so in MCAPL; add the rule 'holds(X) :- X;' and ask B holds(X)");
      return known::fail;
    }
    if (tokens_.accept("G") || tokens_.accept(".G")) {
      return terms_.make(names_.has_goal, {goal()});
    }
    if (tokens_.accept(".sent")) {
      const Location keyword = position();
      tokens_.expect("(", "after .sent");
      const Term receiver = party();
      if (tokens_.at(":") && is_eass()) {
        diagnostics_.warning(Diag::Suspicious, keyword,
                             "in EASS, .sent never holds without a sender",
                             "name the sender after the receiver");
        return terms_.make(names_.has_sent,
                           {terms_.atom(""), receiver, force(), message_content()});
      }
      if (tokens_.at(":")) {
        return terms_.make(names_.has_sent_itself, {receiver, force(), message_content()});
      }
      return terms_.make(names_.has_sent, {party(), receiver, force(), message_content()});
    }
    const bool is_operand = TermReader::is_variable_name(tokens_.peek()) ||
                            tokens_.at(TokenKind::Number) || tokens_.at("-") || tokens_.at("(");
    if (!is_operand) {
      const char* const for_name = tokens_.at("true") ? "write True" : "put B before a belief";
      tokens_.fail_expected("a test: True, B, G, .sent or a comparison",
                            tokens_.at(TokenKind::Name) ? for_name : "");
    }
    return reader_.comparison();
  }

  Term deed() {
    if (tokens_.at("+") || tokens_.at("-")) {
      const bool adds = tokens_.next().is("+");
      if (tokens_.accept(".lock")) {
        return adds ? names_.lock : names_.unlock;
      }
      return change(adds);
    }
    if (tokens_.accept("*")) {
      const Location where = position();
      bool is_negated = tokens_.accept("~");
      const Term belief = reader_.literal("a belief to wait for");
      if (is_negated && terms_.is_variable(belief)) {
        diagnostics_.warning(Diag::Suspicious, where, "this waits until the belief is held",
                             "MCAPL drops a ~ before a variable; spell the belief out");
        is_negated = false;
      }
      return terms_.make(is_negated ? names_.wait_not : names_.wait, {belief});
    }
    if (tokens_.accept(".send")) {
      tokens_.expect("(", "after .send");
      return terms_.make(names_.send, {party(), force(), message_content()});
    }
    if (is_eass() && tokens_.accept(".query")) {
      tokens_.expect("(", "after .query");
      return terms_.make(names_.act, {terms_.make(terms_.atom("query"), {message_content()})});
    }
    reject_dotted_name("a deed");
    return terms_.make(names_.act, {reader_.literal("a deed")});
  }

  TokenCursor tokens_;
  Dialect dialect_;
  Terms& terms_;
  Names names_;
  QueryReader reader_;
  Diagnostics& diagnostics_;
};

}  // namespace

std::vector<Program> parse(const Source& source, Dialect dialect, bool needs_header, Terms& terms,
                           Diagnostics& diagnostics) {
  Parser parser(source, dialect, terms, diagnostics);
  try {
    return parser.file(needs_header);
  } catch (const Fault& fault) {
    throw InputError(Diag::Limit, parser.position(), fault.what());
  }
}

}  // namespace doxa::bdi::gwendolen
