#include <fmt/core.h>

#include "doxa/base/limits.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agent_language.hpp"
#include "doxa/lang/bdi/goal/program.hpp"
#include "doxa/lang/bdi/goal/rule_reader.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {
namespace {

/// Each can be a level of recursion.
constexpr std::size_t max_imports = 200;

// In the order of their enumerations.
constexpr std::string_view role_names[] = {"init", "event", "main"};
constexpr std::string_view order_names[] = {"linear", "linearall", "random", "randomall"};
constexpr std::string_view exit_names[] = {"always", "never", "nogoals", "noaction"};
constexpr std::string_view focus_names[] = {"none", "new", "select", "filter"};

class FileParser {
 public:
  FileParser(const Source& source, const LoadRequest& request, Terms& terms,
             UnlinkedProgram& unlinked)
      : request_(request),
        terms_(terms),
        unlinked_(unlinked),
        tokens_(tokenize(source, scanner_rules(), request.diagnostics)),
        prolog_(tokens_, terms, unlinked) {}

  void modules() {
    do {
      if (!tokens_.at("#")) {
        read_module();
      } else if (const Source* file = imported_file()) {
        FileParser(*file, request_, terms_, unlinked_).modules();
      }
    } while (!tokens_.at_end());
  }

 private:
  Module& current() { return unlinked_.program.modules[module_]; }

  /// Null if it has been read already.
  const Source* imported_file() {
    tokens_.expect("#");
    tokens_.expect("import", "after '#'");
    const Token& name = tokens_.expect(TokenKind::String, "the name of a file, in quotes");
    tokens_.expect(".", "after the import");
    const Source& file = find_file(std::string(name.text.substr(1, name.text.size() - 2)),
                                   name.location, request_.sources);
    check_count(unlinked_.imported.size(), max_imports, "imported files", name.location);
    return unlinked_.imported.insert(file.text()).second ? &file : nullptr;
  }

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
    parameters_.clear();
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
    std::set<std::string_view> seen;
    while (!tokens_.accept("}")) {
      const Token& name = tokens_.peek();
      if (!name.is("#") && !seen.insert(name.text).second) {
        throw InputError(Diag::Duplicate, name.location,
                         fmt::format("this module has two '{}' sections", name.text));
      }
      section();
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
    std::vector<Term> variables;
    if (tokens_.accept("(")) {
      do {
        const Token& parameter = tokens_.peek();
        if (!TermReader::is_variable_name(parameter) || parameter.is("_") ||
            contains(parameters_, parameter.text)) {
          tokens_.fail_expected("a new variable as the parameter");
        }
        variables.push_back(terms_.variable(static_cast<Word>(parameters_.size())));
        parameters_.push_back(tokens_.next().text);
      } while (tokens_.accept(","));
      tokens_.expect(")", "after the parameters");
    }
    current().head = terms_.make(terms_.atom(name.text), variables);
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
    if (key.is("exit")) {
      current().exit = one_of<Exit>(exit_names, "always, never, nogoals or noaction");
      return;
    }
    current().focus = one_of<Focus>(focus_names, "none, new, select or filter");
    if (current().focus != Focus::None && current().role != Role::User) {
      throw InputError(key.location, "only a module that rules call can have a focus");
    }
  }

  void section() {
    if (tokens_.at("#")) {
      if (const Source* file = imported_file()) {
        FileParser(*file, request_, terms_, unlinked_).knowledge_file();
      }
    } else if (tokens_.accept("program")) {
      program_section();
    } else if (tokens_.accept("knowledge")) {
      entries(&FileParser::known_clause);
    } else if (tokens_.accept("beliefs")) {
      entries(&FileParser::believed_clause);
    } else if (tokens_.accept("goals")) {
      entries(&FileParser::initial_goal);
    } else if (tokens_.accept("actionspec")) {
      entries(&FileParser::specification);
    } else {
      tokens_.fail_expected("knowledge, beliefs, goals, program, actionspec or '}'");
    }
  }

  void entries(void (FileParser::*entry)()) {
    tokens_.expect("{", "at the start of the section");
    while (!tokens_.accept("}")) {
      (this->*entry)();
    }
  }

  void knowledge_file() {
    while (!tokens_.at_end()) {
      known_clause();
    }
  }

  Rule clause() {
    const Location first = tokens_.peek().location;
    Rule rule{.head = prolog_.head("a fact or a rule")};
    rule.location = first.through(tokens_.previous().location);
    if (terms_.name(rule.head) == terms_.atom("not")) {
      throw InputError(rule.location, "a fact cannot be negated");
    }
    unlinked_.defined.insert(signature_of(terms_, rule.head));
    if (tokens_.accept(":-")) {
      rule.body = prolog_.query();
    }
    tokens_.expect(".", "at the end of the clause");
    return rule;
  }

  void known_clause() {
    prolog_.start();
    const Rule rule = clause();
    if (rule.body == known::succeed) {
      unlinked_.known_facts.push_back(normalise(terms_, rule.head));
    } else {
      unlinked_.known_rules.push_back(rule);
    }
  }

  void believed_clause() {
    prolog_.start(parameters_);
    const Rule rule = clause();
    if (rule.body == known::succeed) {
      current().beliefs.push_back(rule.head);
    } else {
      unlinked_.believed_rules.push_back(rule);
    }
  }

  void initial_goal() {
    prolog_.start(parameters_);
    const Location first = tokens_.peek().location;
    current().goals.push_back(prolog_.assertions("a goal"));
    if (prolog_.variable_count() > parameters_.size()) {
      throw InputError(first.through(tokens_.previous().location),
                       "a goal can have no variables but the module's parameters");
    }
    tokens_.expect(".", "at the end of the goal");
  }

  void specification() {
    prolog_.start();
    Specification made{.head = prolog_.head("an action"), .module = module_};
    if (tokens_.accept("@")) {
      made.internal = tokens_.accept("int");
      if (!made.internal) {
        tokens_.expect("ext", "or 'int' after '@'");
      }
    }
    tokens_.expect("{", "after the action");
    tokens_.expect("pre");
    tokens_.expect("{");
    made.precondition = prolog_.query();
    tokens_.expect("}", "after the precondition");
    tokens_.expect("post");
    tokens_.expect("{");
    made.update = prolog_.update(false);
    tokens_.expect("}", "after the postcondition");
    tokens_.expect("}", "at the end of the specification");
    unlinked_.program.specifications.push_back(made);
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
    RuleReader(tokens_, prolog_, terms_, unlinked_, module_).read(parameters_);
  }

  const LoadRequest& request_;
  Terms& terms_;
  UnlinkedProgram& unlinked_;
  TokenCursor tokens_;
  PrologReader prolog_;
  std::size_t module_ = 0;
  std::vector<std::string_view> parameters_;
};

}  // namespace

Program parse(const Source& source, const LoadRequest& request, Terms& terms) {
  UnlinkedProgram unlinked(terms);
  unlinked.imported.insert(source.text());
  FileParser(source, request, terms, unlinked).modules();
  return link(std::move(unlinked), terms, request.diagnostics);
}

}  // namespace doxa::bdi::goal
