#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/goal/queries.hpp"
#include "doxa/lang/bdi/goal/rule_reader.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {
namespace {

// In the order of their enumerations.
constexpr std::string_view role_names[] = {"init", "event", "main"};
constexpr std::string_view order_names[] = {"linear", "linearall", "random", "randomall"};
constexpr std::string_view exit_names[] = {"always", "never", "nogoals"};

constexpr std::string_view focus_names[] = {"none", "new", "select", "filter"};
/// In the order that MCAPL requires.
constexpr std::string_view section_names[] = {"#",     "knowledge", "beliefs",
                                              "goals", "program",   "actionspec"};

class FileParser {
 public:
  FileParser(const Source& source, Diagnostics& diagnostics, Terms& terms,
             UnlinkedProgram& unlinked)
      : diagnostics_(diagnostics),
        terms_(terms),
        unlinked_(unlinked),
        tokens_(tokenize(source, scanner_rules(), diagnostics)),
        prolog_(tokens_, terms, unlinked, diagnostics) {}

  void modules() {
    const Location start = tokens_.peek().location;
    do {
      if (tokens_.at("#")) {
        throw InputError(Diag::Unsupported, tokens_.peek().location, "MCAPL cannot import modules",
                         "put them in this file");
      }
      read_module();
    } while (!tokens_.at_end());
    if (!unlinked_.program.main) {
      throw InputError(start, "MCAPL throws on a program without a main module",
                       "add: main module { }");
    }
  }

 private:
  Module& current() { return unlinked_.program.modules[module_]; }

  template <typename Option>
  Option one_of(std::span<const std::string_view> words, std::string_view expected) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (tokens_.accept(words[i])) {
        return static_cast<Option>(i);
      }
    }
    tokens_.fail_expected(expected);
  }

  void read_module() {
    module_ = unlinked_.program.modules.size();
    unlinked_.program.modules.push_back({.location = tokens_.peek().location});
    if (tokens_.accept("module")) {
      user_heading();
    } else {
      built_in_heading();
    }
    if (tokens_.accept("[")) {
      do {
        option();
      } while (tokens_.accept(","));
      tokens_.expect("]", "after the options");
    }
    tokens_.expect("{", "at the start of the module");
    std::set<std::size_t> seen;
    while (!tokens_.accept("}")) {
      const Token& name = tokens_.peek();
      const auto place = one_of<std::size_t>(
          section_names, "knowledge, beliefs, goals, program, actionspec or '}'");
      if (!seen.insert(place).second && !name.is("#")) {
        throw InputError(Diag::Duplicate, name.location,
                         fmt::format("this module has two '{}' sections", name.text));
      }
      if (place < *seen.rbegin()) {
        prolog_.warn_of_foreign(name.location, fmt::format("this after the '{}' section",
                                                           section_names[*seen.rbegin()]));
      }
      section(name);
    }
  }

  void built_in_heading() {
    const Token& name = tokens_.peek();
    const Role role = one_of<Role>(role_names, "a module");
    tokens_.expect("module", fmt::format("after '{}'", name.text));
    Program& program = unlinked_.program;
    std::optional<std::size_t>* const places[] = {&program.init, &program.event, &program.main};
    std::optional<std::size_t>& place = *places[static_cast<std::size_t>(role)];
    if (place) {
      throw InputError(Diag::Duplicate, name.location,
                       fmt::format("there are two {} modules", name.text));
    }
    place = module_;
    current().role = role;
    current().head = terms_.atom(name.text);
    current().order = role == Role::Main ? Order::Linear : Order::LinearAll;
    current().exit = role == Role::Main ? Exit::Never : Exit::Always;
  }

  void user_heading() {
    const Token& name = tokens_.expect(TokenKind::Name, "the name of the module");
    if (tokens_.at("(")) {
      throw InputError(Diag::Unsupported, tokens_.peek().location,
                       "MCAPL throws on a module with parameters", "pass the values in beliefs");
    }
    current().head = terms_.atom(name.text);
    const std::string signature = signature_of(terms_, current().head);
    if (!unlinked_.user_modules.try_emplace(signature, module_).second) {
      throw InputError(Diag::Duplicate, name.location,
                       fmt::format("there are two modules {}", signature));
    }
  }

  void option() {
    if (!tokens_.at("exit") && !tokens_.at("focus")) {
      tokens_.fail_expected("'exit' or 'focus'");
    }
    const Token& key = tokens_.next();
    tokens_.expect("=");
    const Token& value = tokens_.peek();
    if (key.is("focus")) {
      if (one_of<std::size_t>(focus_names, "none, new, select or filter") > 0) {
        diagnostics_.warning(Diag::Ignored, key.location.through(value.location),
                             "MCAPL ignores the focus, so the module sees every goal");
      }
    } else if (tokens_.accept("noaction")) {
      diagnostics_.warning(Diag::Suspicious, value.location, "MCAPL takes noaction for always");
      current().exit = Exit::Always;
    } else {
      current().exit = one_of<Exit>(exit_names, "always, never, nogoals or noaction");
    }
  }

  void section(const Token& name) {
    if (name.is("#")) {
      tokens_.expect("import", "after '#'");
      const Token& file = tokens_.expect(TokenKind::String, "the name of a file, in quotes");
      tokens_.expect(".", "after the import");
      diagnostics_.warning(Diag::Ignored, file.location, "MCAPL does not read this file",
                           "put its clauses in the knowledge section");
    } else if (name.is("program")) {
      program_section();
    } else if (name.is("goals")) {
      entries(&FileParser::initial_goal);
    } else {
      const std::size_t earlier = current().facts.size();
      entries(name.is("actionspec") ? &FileParser::specification : &FileParser::clause);
      if (name.is("knowledge")) {
        append_all(unlinked_.program.known_facts, std::span(current().facts).subspan(earlier));
      }
    }
  }

  void entries(void (FileParser::*entry)()) {
    const Token& brace = tokens_.expect("{", "at the start of the section");
    if (tokens_.at("}")) {
      prolog_.warn_of_foreign(brace.location, "an empty section");
    }
    while (!tokens_.accept("}")) {
      prolog_.start();
      (this->*entry)();
    }
  }

  /// MCAPL makes no difference between knowledge and beliefs.
  void clause() {
    const Location first = tokens_.peek().location;
    Rule rule{.head = prolog_.head("a fact or a rule")};
    rule.location = first.through(tokens_.previous().location);
    if (terms_.name(rule.head) == terms_.atom("not")) {
      throw InputError(rule.location, "a fact cannot be negated");
    }
    unlinked_.defined.insert(signature_of(terms_, rule.head));
    if (tokens_.accept(":-")) {
      rule.body = prolog_.query(Place::Clause);
      current().clauses.push_back(rule);
      note_names(rule);
    } else if (std::ranges::any_of(prolog_.variable_names(),
                                   [](Term name) { return name != known::none; })) {
      throw InputError(Diag::Unsupported, rule.location,
                       "doxa cannot follow how MCAPL mixes up a fact's variables with a query's",
                       "make it a rule, with a body such as 0 < 1");
    } else {
      current().facts.push_back(normalise(terms_, rule.head));
      if (!terms_.is_ground(rule.head)) {
        unlinked_.open_facts.insert(signature_of(terms_, rule.head));
      }
    }
    tokens_.expect(".", "at the end of the clause");
  }

  void note_names(const Rule& rule) {
    const std::vector<Term> names = prolog_.variable_names();
    std::vector<Term> parts = binders_of(unlinked_.program.names, rule.body);
    parts.push_back(rule.head);
    unlinked_.clause_names.push_back(names);
    unlinked_.clauses[terms_.name(rule.head)].push_back(
        {rule.head, rule.body, names,
         transformed(variables_in(terms_, terms_.tuple(parts)),
                     [&](Term variable) { return names[terms_.index(variable)]; })});
  }

  void initial_goal() {
    const Location first = tokens_.peek().location;
    current().goals.push_back(
        make_set(terms_, separated(tokens_, ",", [&] { return prolog_.assertion("a goal"); })));
    if (prolog_.variable_count() > 0) {
      throw InputError(first.through(tokens_.previous().location), "a goal can have no variables");
    }
    tokens_.expect(".", "at the end of the goal");
  }

  void specification() {
    const Location where = tokens_.peek().location;
    Specification made{.head = prolog_.head("an action")};
    if (tokens_.accept("@")) {
      made.internal = tokens_.accept("int");
      if (!made.internal) {
        tokens_.expect("ext", "or 'int' after '@'");
      }
    }
    tokens_.expect("{", "after the action");
    tokens_.expect("pre");
    tokens_.expect("{");
    made.precondition = prolog_.query(Place::Precondition);
    tokens_.expect("}", "after the precondition");
    tokens_.expect("post");
    tokens_.expect("{");
    made.changes = prolog_.changes(false);
    tokens_.expect("}", "after the postcondition");
    tokens_.expect("}", "at the end of the specification");
    made.names = prolog_.variable_names();
    std::vector<Specification>& all = unlinked_.program.specifications;
    if (current().role == Role::Init &&
        unlinked_.specified.try_emplace(signature_of(terms_, made.head), all.size()).second) {
      all.push_back(made);
    } else {
      diagnostics_.warning(Diag::Ignored, where,
                           "MCAPL uses only the first specification that init has for an action");
    }
  }

  void program_section() {
    if (tokens_.accept("[")) {
      tokens_.expect("order");
      tokens_.expect("=");
      if (tokens_.at("adaptive")) {
        throw InputError(Diag::Unsupported, tokens_.peek().location,
                         "doxa does not support the order 'adaptive'",
                         "order=random covers every choice that learning could make");
      }
      current().order = one_of<Order>(order_names, "linear, linearall, random or randomall");
      tokens_.expect("]", "after the order");
    }
    tokens_.expect("{", "at the start of the program");
    RuleReader(tokens_, prolog_, unlinked_).read(module_);
  }

  Diagnostics& diagnostics_;
  Terms& terms_;
  UnlinkedProgram& unlinked_;
  TokenCursor tokens_;
  PrologReader prolog_;
  std::size_t module_ = 0;
};

}  // namespace

Program parse(const Source& source, Diagnostics& diagnostics, Terms& terms) {
  UnlinkedProgram unlinked(terms);
  FileParser(source, diagnostics, terms, unlinked).modules();
  return link(std::move(unlinked), terms, diagnostics);
}

}  // namespace doxa::bdi::goal
