// Reads the clauses and directives of a program.

#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/built_in_plans.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/goal_patterns.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/plan_reader.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::size_t max_included_files = 200;
constexpr const char* stray_hint = "does the deed before it end in '.' in the place of ';'?";

class ProgramParser {
 public:
  ProgramParser(const LoadRequest& request, Terms& terms, const ParseSettings& settings)
      : request_(request),
        settings_(settings),
        forms_(terms),
        program_{.options = settings.options},
        parse_{.program = program_, .diagnostics = request.diagnostics, .reads_file = true} {}

  Program parse(const Source& source) {
    program_.file = source.name();
    read(source, known::default_space, program_.main);
    append_all(parse_.loadable, settings_.included);
    // Reading one of these may add to the list.
    for (std::size_t i = 0; i < parse_.loadable.size(); ++i) {  // NOLINT(modernize-loop-convert)
      const auto [file, named_at] = parse_.loadable[i];
      const Source* found =
          program_.loadable.contains(file)
              ? nullptr
              : find_program_of_deed(forms_.plain_text(file), named_at, request_, settings_);
      if (found != nullptr) {
        include(*found, named_at, forms_.make("$here"), program_.loadable[file]);
      }
    }
    program_.sights.add(forms_, program_.main.beliefs);
    program_.sights.add(forms_, program_.main.plans);
    for (const auto& [file, module] : program_.loadable) {
      program_.sights.add(forms_, module.beliefs);
      program_.sights.add(forms_, module.plans);
    }
    read(request_.sources.add(built_in_file, built_in_plans), known::default_space, program_.main);
    return std::move(program_);
  }

 private:
  struct File {
    TokenCursor& tokens;
    PlanReader& reader;
    Module& module;
  };

  void read(const Source& source, Term space, Module& module) {
    TokenCursor tokens(tokens_of(source, request_, scan_program));
    PlanReader reader(tokens, forms_.terms, parse_, space);
    File file{tokens, reader, module};
    try {
      while (!tokens.at_end()) {
        clause(file);
      }
    } catch (const Fault& fault) {
      throw InputError(Diag::Limit, tokens.previous().location, fault.what());
    }
  }

  void include(const Source& source, const Location& named_at, Term space, Module& module) {
    if (++included_ > max_included_files) {
      throw InputError(Diag::Limit, named_at,
                       fmt::format("more than {} files are included", max_included_files),
                       "does a file include itself?");
    }
    read(source, space, module);
  }

  void clause(File& file) {
    file.reader.start_clause();
    const Location start = file.tokens.peek().location;
    if (file.tokens.accept("{")) {
      directive(file);
    } else if (file.reader.at_plan()) {
      add_plan(file.reader.plan(), start, file.module);
    } else if (file.tokens.accept("!")) {
      file.module.goals.push_back(literal(file, "a goal"));
      program_.goal_sites[file.module.goals.back()].push_back(
          file.reader.site(start.through(file.tokens.previous().location)));
      file.tokens.expect(".", "after the initial goal");
    } else if (file.tokens.at(TokenKind::Name) && file.tokens.peek().text.starts_with('.')) {
      stray_action(file);
    } else {
      belief_or_rule(file);
    }
  }

  /// Jason takes it for a belief, which it then fails to add.
  void stray_action(File& file) {
    const Location start = file.tokens.peek().location;
    if (!forms_.is_internal(file.reader.formula()) || !file.tokens.accept(".")) {
      throw InputError(Diag::Syntax, start, "this internal action is outside any plan", stray_hint);
    }
    request_.diagnostics.warning(Diag::Ignored, start,
                                 "this internal action is outside any plan, so it never runs",
                                 stray_hint);
  }

  Term literal(File& file, std::string_view what) {
    const Location start = file.tokens.peek().location;
    const Term read = file.reader.plain_literal(what);
    if (!forms_.is_literal(read) || forms_.terms.is_variable(forms_.terms.space(read))) {
      throw InputError(start, "a variable cannot be an initial belief or goal");
    }
    return read;
  }

  void add_plan(Term packed, const Location& start, Module& module) {
    Plan read = forms_.plan(packed);
    read.label = forms_.annotate(read.label, {forms_.make("url", {forms_.url_of(read.site)})});
    add_labelled(forms_.pack(read), start, module);
  }

  void add_labelled(Term packed, const Location& start, Module& module) {
    const Term label = forms_.terms.bare(forms_.plan(packed).label);
    const auto [namesake, is_new] = labels_.try_emplace({&module, label}, packed);
    if (is_new) {
      module.plans.push_back(packed);
    } else if (forms_.compare(namesake->second, packed) != 0) {
      request_.diagnostics.error(Diag::Duplicate, start,
                                 fmt::format("another plan has the label {}", forms_.text(label)));
    }
  }

  /// As in Jason, an initial belief with a variable is a rule that always holds.
  void belief_or_rule(File& file) {
    const Location start = file.tokens.peek().location;
    const Term head = forms_.own(literal(file, "a belief, a rule, a goal or a plan"));
    const Location written = start.through(file.tokens.previous().location);
    const bool is_rule = file.tokens.accept(":-");
    const Term body = is_rule ? file.reader.formula() : forms_.make("true");
    file.tokens.expect(".", is_rule ? "after the rule" : "after the belief");
    if (!is_rule && forms_.terms.is_ground(head)) {
      file.module.beliefs.push_back(head);
      return;
    }
    const Term rule = forms_.terms.make(known::clause, {head, body});
    file.module.beliefs.push_back(rule);
    program_.written_rules.emplace(rule, Rule{head, body, written});
  }

  void directive(File& file) {
    TokenCursor& tokens = file.tokens;
    const Location start = tokens.peek().location;
    if (tokens.at("end")) {
      throw InputError(Diag::Syntax, start, "there is no block to end here");
    }
    const bool begins = tokens.accept("begin");
    const Token& name = tokens.peek();
    if (name.kind != TokenKind::Name) {
      tokens.fail_expected("a directive");
    }
    const Term call = file.reader.literal("a directive");
    tokens.expect("}", "after the directive");
    if (name.is("namespace")) {
      open_namespace(file, call, name.location, begins);
    } else if (name.is("include") && !begins && forms_.is_string(forms_.part(call, 0))) {
      Term named = forms_.part(call, 1);
      if (forms_.terms.is_variable(named)) {
        named = forms_.make(fmt::format("ns__{}", included_));
      } else if (named != known::none && !forms_.is_atom(named)) {
        throw InputError(Diag::Type, name.location,
                         "the namespace of an included file must be a name");
      }
      include(
          find_program(forms_.plain_text(forms_.part(call, 0)), name.location, request_, settings_),
          name.location, named == known::none ? file.reader.space() : named, file.module);
    } else if (GoalPattern::is_called(name.text)) {
      apply_pattern(file, call, name.location, begins);
    } else if (forms_.is(call, "register_function", 3) && !begins) {
      parse_.functions[{forms_.plain_text(forms_.part(call, 0)),
                        forms_.natural(forms_.part(call, 1))}] =
          forms_.make(forms_.plain_text(forms_.part(call, 2)));
    } else if (forms_.is(call, "register_function", 1) && !begins) {
      register_class(forms_.plain_text(forms_.part(call, 0)), name.location);
    } else {
      throw InputError(Diag::Unsupported, name.location,
                       fmt::format("doxa cannot run the Java directive {}", forms_.text(call)),
                       "it has include, namespace, register_function and the goal patterns");
    }
  }

  /// Reads up to and with the { end } of the directive at `start`.
  void block(const File& file, Module& module, const Location& start) {
    TokenCursor& tokens = file.tokens;
    const TokenCursor::Nested nested(tokens);
    File inner{tokens, file.reader, module};
    while (!tokens.at("{") || !tokens.peek(1).is("end")) {
      if (tokens.at_end()) {
        throw InputError(Diag::Syntax, start, "this block has no { end }");
      }
      clause(inner);
    }
    tokens.next();
    tokens.next();
    tokens.expect("}");
  }

  void apply_pattern(File& file, Term call, const Location& where, bool begins) {
    const GoalPattern pattern(forms_, call, file.reader.named_variables(), where);
    if (pattern.takes_plans() && !begins) {
      throw InputError(Diag::Syntax, where, "this pattern needs plans",
                       "put them between { begin ... } and { end }");
    }
    Module given;
    if (begins) {
      block(file, given, where);
    }
    if (!given.beliefs.empty() || !given.goals.empty() ||
        (!given.plans.empty() && !pattern.takes_plans())) {
      request_.diagnostics.warning(
          Diag::Ignored, where,
          fmt::format("Jason leaves out the {} in this block",
                      pattern.takes_plans() ? "beliefs, rules and goals" : "clauses"));
    }
    // Its plans stand on the line of the directive. The $ says that they are not the user's.
    const std::string& path = where.source->name();
    Module own;
    read(request_.sources.add(
             fmt::format("${}({})", where.text(), path.substr(path.find_last_of('/') + 1)),
             std::string(where.line() - 1, '\n') + pattern.text()),
         known::default_space, own);
    append_all(file.module.beliefs, own.beliefs);
    for (const Term packed : pattern.woven(own.plans, given.plans, file.reader.site(where))) {
      add_labelled(packed, where, file.module);
    }
    std::erase_if(labels_, [&](const auto& entry) {
      return entry.first.first == &given || entry.first.first == &own;
    });
  }

  void register_class(const std::string& java_class, const Location& where) {
    const Term atom = forms_.make(java_class);
    program_.java_uses.push_back({JavaUse::Kind::Function, atom, where});
    parse_.java_functions[settings_.function_name ? settings_.function_name(java_class, where)
                                                  : java_class] = atom;
  }

  void open_namespace(File& file, Term call, const Location& where, bool begins) {
    const Term name = forms_.part(call, 0);
    const std::string_view kind = forms_.name(forms_.part(call, 1));
    const bool has_kind = forms_.terms.arguments(call).size() > 1;
    if (!forms_.is_atom(name) || (has_kind && kind != "local" && kind != "global")) {
      throw InputError(Diag::Syntax, where,
                       "expected namespace(NAME), with 'local' or 'global' after the name");
    }
    if (has_kind) {
      file.reader.declare_namespace(name, kind == "local");
    }
    if (begins) {
      const Term outer = file.reader.space();
      file.reader.set_space(name);
      block(file, file.module, where);
      file.reader.set_space(outer);
    }
  }

  const LoadRequest& request_;
  const ParseSettings& settings_;
  Forms forms_;
  Program program_;
  ParseContext parse_;
  std::map<std::pair<const Module*, Term>, Term> labels_;
  std::size_t included_ = 0;
};

/// Reads all of a text that stands by itself.
template <typename Read>
auto read_text(const Location& text, Terms& terms, Diagnostics& diagnostics, const Read& read) {
  Program unused;
  ParseContext parse{unused, diagnostics};
  TokenCursor tokens(scan_program(text, diagnostics));
  PlanReader reader(tokens, terms, parse, known::default_space);
  auto result = read(tokens, reader);
  tokens.expect(TokenKind::End, "the end of the text");
  return result;
}

}  // namespace

Program parse_program(const Source& source, const LoadRequest& request, Terms& terms,
                      const ParseSettings& settings) {
  return ProgramParser(request, terms, settings).parse(source);
}

std::vector<Term> parse_literals(const Location& text, const LoadRequest& request, Terms& terms) {
  return read_text(text, terms, request.diagnostics, [&](TokenCursor& tokens, PlanReader& reader) {
    std::vector<Term> literals;
    while (!tokens.at_end() && (literals.empty() || tokens.accept(","))) {
      reader.start_clause();
      const Location start = tokens.peek().location;
      literals.push_back(reader.plain_literal("a literal"));
      if (!Forms(terms).is_literal(literals.back()) ||
          terms.is_variable(terms.space(literals.back()))) {
        throw InputError(start, "a variable cannot be an initial belief or goal");
      }
    }
    return literals;
  });
}

bool has_only_tokens(const std::string& text) {
  Diagnostics diagnostics;
  try {
    const Source source("(string)", text);
    const auto is_valid = [](const Token& token) {
      return !token.text.starts_with('"') || has_valid_escapes(token.text);
    };
    return std::ranges::all_of(scan_program(source.at(0, source.text().size()), diagnostics),
                               is_valid) &&
           !diagnostics.has_errors();
  } catch (const InputError&) {
    return false;
  }
}

std::optional<Term> parse_term(const std::string& text, Terms& terms) {
  Diagnostics diagnostics;
  std::optional<Term> term;
  try {
    const Source source("(string)", text);
    term = read_text(source.at(0, source.text().size()), terms, diagnostics,
                     [](TokenCursor& /*tokens*/, PlanReader& reader) { return reader.formula(); });
  } catch (const InputError& error) {
    diagnostics.add(error.diagnostic());
  }
  // Where Jason could have read it, failing quietly would make the two differ.
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (diagnostic.kind == Diag::Unsupported) {
      throw Fault::error(diagnostic.message, {}, diagnostic.hint);
    }
  }
  return diagnostics.has_errors() ? std::nullopt : term;
}

Term trigger_from(const Forms& forms, Term term) {
  if (forms.is_string(term)) {
    term = parse_term("{" + forms.plain_text(term) + "}", forms.terms).value_or(term);
  }
  return forms.is_event(term) ? term : no_term;
}

Term plan_from(const Forms& forms, Term term) {
  const bool is_text = forms.is_string(term);
  if (is_text) {
    std::string text = forms.plain_text(term);
    text.erase(text.find_last_not_of(". \n") + 1);
    term = parse_term("{" + text + "}", forms.terms).value_or(term);
  }
  if (is_text && forms.is_event(term)) {
    return forms.pack({.trigger = term, .context = forms.make("true")});
  }
  if (!forms.is_plan(term)) {
    return no_term;
  }
  // A plan that was written as a pattern has a variable for its extras.
  Plan plan = forms.plan(term);
  plan.extras = forms.terms.is_variable(plan.extras) ? Term{known::none} : plan.extras;
  plan.names = forms.terms.is_variable(plan.names) ? Term{known::nil} : plan.names;
  plan.body = is_text ? without_leading_true(forms, plan.body) : plan.body;
  return forms.pack(plan);
}

}  // namespace doxa::bdi::agentspeak
