#include "doxa/lang/bdi/environment/loader.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/environment/effect_reader.hpp"
#include "doxa/lang/bdi/environment/lint.hpp"

namespace doxa::bdi::env {
namespace {

const std::vector<std::string> declaration_words = {"facts",     "rule",   "parameter", "group",
                                                    "percept",   "action", "message",   "input",
                                                    "initially", "turn",   "scheduler", "done"};

ScannerRules scanner_rules() {
  ScannerRules rules = term_scanner_rules();
  append_all(rules.symbols,
             {":", ":-", ";", "{", "}", "->", "<", "<=", ">", ">=", "==", "=", "!=", "!", "**"});
  rules.foreign_symbols = {{"&&", ","}, {"&", ","}};
  return rules;
}

class ScriptParser {
 public:
  ScriptParser(const Source& source, const LoadRequest& request, Setup& setup)
      : request_(request),
        setup_(setup),
        terms_(*setup.terms),
        tokens_(tokenize(source, scanner_rules(), request.diagnostics)),
        reader_(tokens_, terms_) {}

  Script script() {
    add_condition_rules(terms_, script_.rules);
    for (const Member& member : setup_.members) {
      const Term name = terms_.atom(member.name);
      script_.rules.add(terms_, {terms_.make(terms_.atom("agent"), {name})});
      add_membership(member.name, {name});
    }
    for (const Group& group : setup_.groups) {
      add_group(group);
    }
    while (!tokens_.at_end()) {
      declaration_or_error();
    }
    setup_.parameters.insert(parameters_.begin(), parameters_.end());
    check_names();
    if (!request_.diagnostics.has_errors()) {
      warn_of_idle_tests(script_, reader_, terms_, request_.diagnostics);
      report_bare_parameters(tokens_, parameters_, request_.diagnostics);
    }
    script_.has_weights = reader_.has_seen_weights();
    script_.done = terms_.make(known::disjunction, done_);
    return std::move(script_);
  }

 private:
  void declaration_or_error() {
    try {
      declaration();
    } catch (const Fault& fault) {
      throw InputError(Diag::Limit, tokens_.previous().location, fault.what());
    } catch (const InputError& error) {
      request_.diagnostics.add(error.diagnostic());
      while (!tokens_.at_end() && !tokens_.accept(";")) {
        tokens_.next();
      }
    }
  }

  void declaration() {
    reader_.start_clause();
    start_ = tokens_.peek().location;
    if (tokens_.accept("facts")) {
      facts();
      return;
    }
    if (tokens_.accept("rule")) {
      script_.rules.add(terms_, reader_.rule());
    } else if (tokens_.accept("parameter")) {
      parameter();
    } else if (tokens_.accept("group")) {
      group();
    } else if (tokens_.accept("percept")) {
      percept();
    } else if (tokens_.accept("action")) {
      action();
    } else if (tokens_.accept("message")) {
      message();
    } else if (tokens_.accept("input")) {
      input();
    } else if (tokens_.accept("initially")) {
      script_.starts.push_back(finished({.effects = reader_.effects(false)}));
    } else if (tokens_.accept("turn")) {
      turn();
    } else if (tokens_.accept("scheduler")) {
      scheduler();
    } else if (tokens_.accept("done")) {
      tokens_.expect("if", "after done");
      done_.push_back(reader_.conjunction());
    } else {
      tokens_.fail_expected("a declaration, such as facts, percept or action",
                            did_you_mean(tokens_.peek().text, declaration_words));
    }
    tokens_.expect(";", "at the end of the declaration");
  }

  /// They run up to a semicolon, or to the next declaration.
  void facts() {
    const auto at_declaration = [&] {
      const Token& after = tokens_.peek(1);
      return contains(declaration_words, tokens_.peek().text) && !after.is("(") && !after.is(",") &&
             !after.is(";");
    };
    while (!tokens_.at_end() && !tokens_.accept(";") && !at_declaration()) {
      reader_.start_clause();
      const Location start = tokens_.peek().location;
      script_.facts.push_back(reader_.literal("a fact"));
      if (!terms_.is_ground(script_.facts.back())) {
        throw InputError(start.through(tokens_.previous().location),
                         "a fact cannot have a variable", "write a rule instead");
      }
      tokens_.accept(",");
    }
  }

  void parameter() {
    const Token& name = tokens_.expect(TokenKind::Name, "the name of the parameter");
    tokens_.expect("=", "and a value after the name");
    Term value = reader_.expression();
    const std::string key(name.text);
    if (TermReader::is_variable_name(name) || !parameters_.insert(key).second) {
      throw InputError(TermReader::is_variable_name(name) ? Diag::Syntax : Diag::Duplicate,
                       name.location,
                       "a parameter needs a name of its own that starts in lower case");
    }
    if (const auto given = request_.parameters.find(key); given != request_.parameters.end()) {
      value = given_value(key, given->second);
    } else if (const auto set = setup_.settings.find(key); set != setup_.settings.end()) {
      value = given_value(key, set->second);
    }
    if (!terms_.is_ground(value)) {
      throw InputError(name.location, fmt::format("the value of {} cannot have a variable", key));
    }
    script_.rules.add(terms_, {terms_.make(terms_.atom(key), {value})});
    if (terms_.is_number(value) && std::abs(terms_.value(value)) <= INT32_MAX &&
        terms_.value(value) == std::floor(terms_.value(value))) {
      setup_.numbers[key] = static_cast<std::int64_t>(terms_.value(value));
    }
  }

  Term given_value(const std::string& key, const std::string& text) {
    const Source& source = request_.sources.add("the value of " + key, text);
    TokenCursor tokens(tokenize(source, scanner_rules(), request_.diagnostics));
    const Term value = TermReader(tokens, terms_).expression();
    if (!tokens.at_end()) {
      tokens.fail_expected("the end of the value");
    }
    return value;
  }

  void group() {
    const Token& name = tokens_.expect(TokenKind::Name, "the name of the group");
    Group declared{std::string(name.text), {}, name.location};
    tokens_.expect("=", "after the name of the group");
    declared.members = separated(tokens_, ",", [&] {
      return std::string(tokens_.expect(TokenKind::Name, "the name of an agent").text);
    });
    add_group(declared);
    setup_.groups.push_back(std::move(declared));
  }

  void add_group(const Group& group) {
    std::vector<Term> agents;
    for (const std::string& member : group.members) {
      const auto found = members_.find(member);
      for (const Term agent : found == members_.end() ? std::vector<Term>() : found->second) {
        if (!contains(agents, agent)) {
          agents.push_back(agent);
        }
      }
    }
    add_membership(group.name, agents);
  }

  void add_membership(const std::string& name, const std::vector<Term>& agents) {
    members_[name] = agents;
    for (const Term agent : agents) {
      script_.rules.add(terms_, {membership(terms_.atom(name), agent)});
    }
  }

  Term membership(Term group, Term agent) {
    return terms_.make(terms_.atom(membership_name), {group, agent});
  }

  /// Reads `keyword WHO` if it is there, and returns the variable that stands for the agent.
  Term subject(std::string_view keyword, std::vector<Term>& conditions) {
    if (!tokens_.accept(keyword)) {
      return reader_.variable("_");
    }
    const Term who = reader_.party("an agent, a group or a variable");
    if (terms_.is_variable(who)) {
      return who;
    }
    used_names_.push_back(tokens_.previous());
    const Term agent = reader_.variable("_");
    conditions.push_back(membership(who, agent));
    return agent;
  }

  /// The conditions, and after them those of `if`, should it follow.
  Term guard(std::vector<Term> conditions = {}) {
    if (tokens_.accept("if")) {
      conditions.push_back(reader_.conjunction());
    }
    return terms_.make(known::conjunction, conditions);
  }

  Clause finished(Clause clause) {
    std::vector<Term> variables;
    variables.reserve(reader_.variable_count());
    for (Word i = 0; i < reader_.variable_count(); ++i) {
      variables.push_back(terms_.variable(i));
    }
    clause.variables = terms_.tuple(variables);
    clause.location = start_;
    return clause;
  }

  void percept() {
    const Location start = tokens_.peek().location;
    const Term shown = reader_.literal("a percept");
    std::vector<Term> conditions;
    const Term agent = subject("to", conditions);
    if (!tokens_.at("if")) {
      conditions.push_back(shown);
      reader_.tested.emplace_back(shown, start);
    }
    script_.percepts.push_back(
        finished({.head = agent, .shown = shown, .guard = guard(conditions)}));
  }

  void action() {
    const Term pattern = reader_.literal("an action");
    std::vector<Term> conditions;
    Clause clause{.head = terms_.tuple({subject("by", conditions), pattern})};
    clause.guard = guard(conditions);
    if (tokens_.accept("do")) {
      clause.effects = reader_.effects(false);
    }
    script_.actions.push_back(finished(std::move(clause)));
  }

  void message() {
    Clause clause{.head = reader_.letter(), .guard = guard()};
    tokens_.expect("do", "and the effects, such as deliver");
    clause.effects = reader_.effects(true);
    script_.messages.push_back(finished(std::move(clause)));
  }

  void turn() {
    Clause clause{.only_when_idle = tokens_.accept("when")};
    if (clause.only_when_idle) {
      tokens_.expect("idle", "after when");
    }
    clause.guard = guard();
    tokens_.expect("do", "and the effects of the turn");
    clause.effects = reader_.effects(false);
    script_.turns.push_back(finished(std::move(clause)));
  }

  void input() {
    InputClause read{.location = start_};
    read.exactly_one = tokens_.at("one") && tokens_.peek(1).is("of");
    tokens_.rewind(tokens_.position() + (read.exactly_one ? 2 : 0));
    read.are_letters = tokens_.at("message") && tokens_.peek(2).is("->");
    tokens_.rewind(tokens_.position() + (read.are_letters ? 1 : 0));
    std::vector<Token> recipients;
    do {
      if (read.are_letters) {
        recipients.push_back(tokens_.peek(2));
      }
      read.items.push_back(read.are_letters ? reader_.letter() : reader_.head("an input"));
    } while (tokens_.accept(","));

    if (!read.are_letters) {
      std::vector<Term> conditions;
      const Term agent = subject("to", conditions);
      if (!conditions.empty()) {
        recipients.push_back(tokens_.previous());
      } else if (tokens_.previous().kind == TokenKind::Name &&
                 reader_.has_variable(tokens_.previous().text)) {
        throw InputError(tokens_.previous().location,
                         "an input goes to an agent or a group, not a variable");
      }
      conditions.push_back(no_term);
      for (const Term item : read.items) {
        conditions.back() = item;
        script_.percepts.push_back(finished(
            {.head = agent, .shown = item, .guard = terms_.make(known::conjunction, conditions)}));
      }
    }
    read.guard = guard();
    script_.inputs.push_back(std::move(read));
    recipient_names_.push_back(std::move(recipients));
  }

  void scheduler() {
    Location name = tokens_.expect(TokenKind::Name, "on_change, free or round_robin").location;
    if (tokens_.accept("-")) {
      name = name.through(tokens_.expect(TokenKind::Name, "the rest of the name").location);
    }
    setup_.scheduler = scheduler_named(std::string(name.text()), name);
  }

  /// Done last, since a group may be declared after its use.
  void check_names() {
    const auto names = transformed(members_, [](const auto& entry) { return entry.first; });
    for (std::size_t i = 0; i < recipient_names_.size(); ++i) {
      for (const Token& name : recipient_names_[i]) {
        if (const auto found = members_.find(std::string(name.text)); found != members_.end()) {
          append_all(script_.inputs[i].recipients, found->second);
        } else if (!TermReader::is_variable_name(name)) {
          request_.diagnostics.error(Diag::UnknownName, name.location,
                                     fmt::format("no agent or group is called '{}'", name.text),
                                     did_you_mean(name.text, names));
        }
      }
    }
    // One environment may serve several systems, so a clause for an absent agent is no error.
    for (const Token& name : used_names_) {
      if (!members_.contains(std::string(name.text)) && !request_.diagnostics.has_errors()) {
        request_.diagnostics.warning(
            Diag::UnknownName, name.location,
            fmt::format("no agent or group is called '{}', so this never applies", name.text),
            did_you_mean(name.text, names));
      }
    }
    const std::set<std::string>& known = setup_.parameters;
    for (const auto& [key, value] : request_.parameters) {
      if (!known.contains(key)) {
        request_.diagnostics.error(Diag::UnknownName, {},
                                   fmt::format("the environment has no parameter '{}'", key),
                                   did_you_mean(key, std::vector(known.begin(), known.end())));
      }
    }
  }

  const LoadRequest& request_;
  Setup& setup_;
  Terms& terms_;
  TokenCursor tokens_;
  EffectReader reader_;
  Script script_;
  Location start_;  ///< Of the declaration that is being read.
  std::vector<Term> done_;
  std::set<std::string> parameters_;
  std::map<std::string, std::vector<Term>>
      members_;  ///< Of each group, and of each agent by itself.
  std::vector<Token> used_names_;
  std::vector<std::vector<Token>> recipient_names_;  ///< For each input.
};

}  // namespace

std::optional<std::string> default_of(std::string_view parameter, const Source& source) {
  Diagnostics later;  // load() reports them.
  TokenCursor tokens(tokenize(source, scanner_rules(), later));
  while (!tokens.at_end()) {
    if (tokens.next().is("parameter") && tokens.accept(parameter) && tokens.accept("=")) {
      const Location start = tokens.peek().location;
      while (!tokens.at_end() && !tokens.peek(1).is(";")) {
        tokens.next();
      }
      return std::string(start.through(tokens.peek().location).text());
    }
  }
  return std::nullopt;
}

void load(const Source& source, const LoadRequest& request, Setup& setup) {
  if (source.at(0, source.text().size()).trimmed().length == 0) {
    throw InputError(Diag::Empty, {}, fmt::format("'{}' is empty", source.name()));
  }
  setup.environment = make_scripted_environment(ScriptParser(source, request, setup).script());
}

}  // namespace doxa::bdi::env
