#include "doxa/lang/bdi/agentspeak/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "doxa/lang/bdi/agent_language.hpp"
#include "doxa/lang/bdi/agentspeak/clause_reader.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::size_t max_included_files = 200;
constexpr std::size_t max_random_values = 1000;

/// What the performatives mean. These come after the user's plans, which can thus override them.
constexpr std::string_view built_in_plans = R"(
+!kqml_received(From, Force, Items, Id) : .list(Items) & .member(Force, [tell, achieve])
  <- for (.member(Item, Items)) { !kqml_received(From, Force, Item, Id) }.
@[atomic] +!kqml_received(From, tell, Fact, _) : .ground(Fact)
  <- .add_nested_source(Fact, From, Told); ++Told.
@[atomic] +!kqml_received(From, untell, Fact, _) <- .add_nested_source(Fact, From, Told); --Told.
+!kqml_received(From, achieve, Goal, _) <- .add_nested_source(Goal, From, Asked); !!Asked.
@[atomic] +!kqml_received(_, unachieve, Goal, _) <- .drop_desire(Goal).
+!kqml_received(From, signal, News, _) <- .add_nested_source(News, From, Told); .signal({+Told}).
+!kqml_received(From, askOne, Query, Id) : Query <- .send(From, tell, Query, Id).
+!kqml_received(From, askOne, Query, Id)
  <- .add_nested_source(Query, From, Test); ?Test; .send(From, tell, Query, Id).
-!kqml_received(From, askOne, Query, Id)[error(test_goal_failed)] <- .send(From, untell, Query, Id).
+!kqml_received(From, askAll, Query, Id)
  <- .findall(Query, Query, All); .send(From, tell, All, Id).
+!kqml_received(From, askHow, Event, Id)
  <- .relevant_plans(Event, Plans); .send(From, tellHow, Plans, Id).
+!kqml_received(From, tellHow, Plans, _) <- .add_plan(Plans, From).
+!kqml_received(From, untellHow, Labels, _) <- .remove_plan(Labels, From).
+!jag_stop <- .wait(1); .stopMAS.
)";

Options options_of(const LoadRequest& request) {
  Options options{.every_plan = request.flags.contains("--all-plans")};
  if (const auto flag = request.flags.find("--random-values"); flag != request.flags.end()) {
    const std::string& text = flag->second;
    std::size_t& count = options.random_values;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc() || end != text.data() + text.size() || count < 2 ||
        count > max_random_values) {
      throw InputError({},
                       fmt::format("--random-values takes a whole number from 2 to {}, not '{}'",
                                   max_random_values, text));
    }
  }
  return options;
}

class ProgramParser {
 public:
  ProgramParser(const LoadRequest& request, Terms& terms) : request_(request), forms_(terms) {
    program_.options = options_of(request);
  }

  Program parse(const Source& source) {
    read(source);
    auto own_sites = std::move(program_.sites);
    program_.sites = {};
    read(request_.sources.add(built_in_file, built_in_plans));
    program_.sites = std::move(own_sites);
    return std::move(program_);
  }

 private:
  void read(const Source& source) {
    TokenCursor tokens(scan_program(source.at(0, source.text().size()), request_.diagnostics));
    ClauseReader reader(tokens, forms_.terms, program_, request_.diagnostics);
    while (!tokens.at_end()) {
      reader.start_clause();
      if (tokens.accept("{")) {
        directive(tokens);
      } else if (reader.at_plan()) {
        program_.plans.push_back(reader.plan());
        tokens.expect(".", "or ';' after the deed");
      } else if (tokens.accept("!")) {
        program_.goals.push_back(reader.plain_literal("a goal"));
        tokens.expect(".", "after the initial goal");
      } else {
        belief_or_rule(tokens, reader);
      }
    }
  }

  void belief_or_rule(TokenCursor& tokens, ClauseReader& reader) {
    const Location start = tokens.peek().location;
    const Term head = reader.plain_literal("a belief, a rule, a goal or a plan");
    if (!forms_.is_literal(head)) {
      throw InputError(start, fmt::format("{} cannot be a belief", start.text()));
    }
    if (forms_.name(forms_.bare(head)) == "select__option") {
      request_.diagnostics.warning(start, "doxa gives this rule only the event and the plan",
                                   "its intention and its unifier are always []");
    }
    const bool is_rule = tokens.accept(":-");
    const Term body = is_rule ? reader.formula() : forms_.make("true");
    tokens.expect(".", is_rule ? "after the rule" : "after the belief");
    // Facts are tried before rules. A fact that follows a rule keeps its place by being one.
    const auto same_predicate = [&](const Rule& rule) {
      return forms_.compare_predicates(rule.head, head) == 0;
    };
    const Term name = forms_.terms.name(forms_.bare(head));
    const bool follows_rule = std::ranges::any_of(program_.rules.named(name), same_predicate);
    if (!is_rule && !follows_rule) {
      program_.beliefs.push_back(head);
      return;
    }
    if (!is_rule) {
      request_.diagnostics.warning(
          start, "this belief follows a rule for it, so it counts as a rule and cannot be removed",
          "put it before the rule if a plan removes it");
    }
    const Term own = forms_.has_annotation(head, "source")
                         ? head
                         : forms_.from_source(head, forms_.make("self"));
    program_.rules.add(forms_.terms, {own, body, start});
    program_.rule_terms.push_back(forms_.make("$rule", {head, body}));
  }

  void directive(TokenCursor& tokens) {
    if (!tokens.at("include")) {
      throw InputError(
          tokens.peek().location,
          tokens.at(TokenKind::Name)
              ? fmt::format("doxa does not support the directive {}", tokens.peek().text)
              : "doxa does not support sub-plans");
    }
    tokens.next();
    tokens.expect("(");
    const Token& file = tokens.expect(TokenKind::String, "the name of a file, in quotes");
    tokens.expect(")", "(doxa does not support namespaces)");
    tokens.expect("}");
    if (++included_ > max_included_files) {
      throw InputError(file.location,
                       fmt::format("more than {} files are included", max_included_files),
                       "does a file include itself?");
    }
    read(find_file(std::string(file.text.substr(1, file.text.size() - 2)), file.location,
                   request_.sources));
  }

  const LoadRequest& request_;
  Forms forms_;
  Program program_;
  std::size_t included_ = 0;
};

}  // namespace

Program parse_program(const Source& source, const LoadRequest& request, Terms& terms) {
  return ProgramParser(request, terms).parse(source);
}

std::vector<Term> parse_literals(const Location& text, const LoadRequest& request, Terms& terms) {
  Program unused;
  TokenCursor tokens(scan_program(text, request.diagnostics));
  ClauseReader reader(tokens, terms, unused, request.diagnostics);
  std::vector<Term> literals;
  while (!tokens.at_end()) {
    if (!literals.empty()) {
      tokens.expect(",");
    }
    reader.start_clause();
    literals.push_back(reader.plain_literal("a literal"));
  }
  return literals;
}

}  // namespace doxa::bdi::agentspeak
