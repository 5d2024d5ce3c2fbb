#include <fmt/core.h>

#include "doxa/base/limits.hpp"
#include "doxa/lang/ispl/syntax.hpp"
#include "doxa/lang/ispl/tokens.hpp"

namespace doxa::ispl {
namespace {

class SystemParser {
 public:
  explicit SystemParser(TokenCursor& cursor) : cursor_(cursor) {}

  FileSyntax parse() && {
    if (cursor_.accept("Semantics")) {
      parse_semantics();
    }
    file_.agents.push_back(cursor_.peek(1).is("Environment") ? parse_agent(true) : AgentSyntax{});
    do {
      // The first entry is the environment, which does not count.
      check_count(file_.agents.size(), max_agents, "agents in a system", cursor_.peek().location);
      file_.agents.push_back(parse_agent(false));
    } while (cursor_.at("Agent"));
    cursor_.expect("Evaluation", "or another agent");
    do {
      const Token& name = expect_name(cursor_, "the name of an atom");
      cursor_.expect("if", "after the atom's name");
      file_.atoms.push_back({&name, parse_condition(";")});
    } while (!cursor_.at("end"));
    expect_end(cursor_, "Evaluation");
    cursor_.expect("InitStates", "after the Evaluation section");
    file_.initial = parse_condition(";");
    expect_end(cursor_, "InitStates");
    if (cursor_.accept("Groups")) {
      parse_groups();
    }
    return std::move(file_);
  }

 private:
  void parse_semantics() {
    cursor_.expect("=", "after 'Semantics'");
    if (cursor_.accept("SingleAssignment") || cursor_.accept("SA")) {
      file_.semantics = Semantics::SingleAssignment;
    } else if (cursor_.accept("Interleaved")) {
      file_.semantics = Semantics::Interleaved;
    } else if (!cursor_.accept("MultiAssignment") && !cursor_.accept("MA")) {
      cursor_.fail_expected("MultiAssignment, SingleAssignment or Interleaved");
    }
    cursor_.expect(";", "after the semantics");
  }

  AgentSyntax parse_agent(bool is_environment) {
    AgentSyntax agent;
    may_be_empty_ = is_environment || file_.semantics == Semantics::Interleaved;
    cursor_.expect("Agent");
    if (!is_environment && cursor_.at("Environment")) {
      throw InputError(Diag::Syntax, cursor_.peek().location,
                       "the environment must be the first agent");
    }
    agent.name = &expect_agent(cursor_);
    if (is_environment && cursor_.at("Obsvars")) {
      agent.public_variables = parse_declarations("Obsvars");
    }
    if (!is_environment && cursor_.accept("Lobsvars")) {
      agent.observed = parse_definition("a variable of the environment", true);
    }
    if (!may_be_empty_ || cursor_.at("Vars")) {
      agent.variables = parse_declarations("Vars");
    }
    if (cursor_.at("RedStates")) {
      open("RedStates");
      if (!cursor_.at("end")) {
        agent.red_states = parse_condition(";");
      }
      expect_end(cursor_, "RedStates");
    }
    cursor_.expect("Actions");
    agent.actions = parse_definition("an action", may_be_empty_);
    parse_protocol(agent);
    open("Evolution");
    while (has_more(agent.evolution.empty(), "an evolution line")) {
      agent.evolution.push_back(parse_evolution_line());
    }
    expect_end(cursor_, "Evolution");
    expect_end(cursor_, "Agent");
    return agent;
  }

  void open(std::string_view section) {
    cursor_.expect(section);
    cursor_.expect(":", "after the section's name");
  }

  bool has_more(bool is_empty, std::string_view what) const {
    if (cursor_.at("end") && is_empty && !may_be_empty_) {
      cursor_.fail_expected(what, "only the environment may leave this section empty");
    }
    return !cursor_.at("end");
  }

  std::vector<Declaration> parse_declarations(std::string_view section) {
    std::vector<Declaration> declarations;
    open(section);
    while (has_more(declarations.empty(), "a variable")) {
      Declaration& declared = declarations.emplace_back();
      declared.name = &expect_name(cursor_, "a variable");
      cursor_.expect(":", "after the variable's name");
      if (cursor_.at("{")) {
        declared.kind = Declaration::Kind::Enumeration;
        declared.values = parse_names("a value", false);
        check_count(declared.values.size(), max_domain_values, "values in an enumeration",
                    declared.name->location);
      } else if (!cursor_.accept("boolean")) {
        declared.kind = Declaration::Kind::Integer;
        declared.range = parse_range();
      }
      cursor_.expect(";", "after the declaration");
    }
    expect_end(cursor_, section);
    return declarations;
  }

  Range parse_range() {
    const Location start = cursor_.peek().location;
    Range range;
    range.low = expect_signed(cursor_, "a type: boolean, {values} or low..high");
    cursor_.expect("..", "in the range");
    range.high = expect_signed(cursor_, "the end of the range");
    const Location where = start.through(cursor_.previous().location);
    if (range.low > range.high) {
      throw InputError(where, "this range is empty", "the lower end comes first");
    }
    check_count(range.high - range.low + 1, max_range_values, "values in a range", where);
    return range;
  }

  NameList parse_names(std::string_view what, bool may_be_empty, bool are_agents = false) {
    NameList names;
    cursor_.expect("{");
    if (!may_be_empty || !cursor_.at("}")) {
      do {
        names.push_back(are_agents ? &expect_agent(cursor_) : &expect_name(cursor_, what));
      } while (cursor_.accept(","));
    }
    cursor_.expect("}", "or ','");
    return names;
  }

  NameList parse_definition(std::string_view what, bool may_be_empty, bool are_agents = false) {
    cursor_.expect("=");
    NameList names = parse_names(what, may_be_empty, are_agents);
    cursor_.expect(";", "after the list");
    return names;
  }

  Term parse_condition(std::string_view closer) {
    Term condition = parse_term(cursor_);
    if (cursor_.at("->")) {
      throw InputError(Diag::Syntax, cursor_.peek().location, "a condition has no '->'",
                       "write !a or b");
    }
    cursor_.expect(closer, "after the condition");
    return condition;
  }

  void parse_protocol(AgentSyntax& agent) {
    open("Protocol");
    while (has_more(agent.protocol.empty(), "a protocol line")) {
      if (!agent.protocol.empty() && !agent.protocol.back().condition) {
        cursor_.fail_expected("'end Protocol'", "the Other line must be the last");
      }
      ProtocolLine& line = agent.protocol.emplace_back();
      if (cursor_.at("Other")) {
        open("Other");
      } else {
        line.condition = parse_condition(":");
      }
      line.actions = parse_names("an action", false);
      cursor_.expect(";", "after the actions");
    }
    expect_end(cursor_, "Protocol");
  }

  EvolutionLine parse_evolution_line() {
    EvolutionLine line{.location = cursor_.peek().location};
    std::size_t open_brackets = 0;
    do {
      while (cursor_.accept("(")) {
        ++open_brackets;
      }
      const Token& variable = expect_name(cursor_, "a variable to assign");
      cursor_.expect("=", "after the variable");
      line.updates.push_back({&variable, parse_term(cursor_, Term::Kind::BitOr)});
      while (open_brackets > 0 && cursor_.accept(")")) {
        --open_brackets;
      }
    } while (cursor_.accept("and"));
    cursor_.expect(open_brackets > 0 ? ")" : "if", "after the assignments");
    line.condition = parse_condition(";");
    line.location = line.location.through(line.condition.location);
    return line;
  }

  void parse_groups() {
    while (!cursor_.at("end")) {
      const Token& name = expect_name(cursor_, "the name of a group");
      file_.groups.push_back({&name, parse_definition("an agent", false, true)});
    }
    expect_end(cursor_, "Groups");
  }

  TokenCursor& cursor_;
  FileSyntax file_;
  bool may_be_empty_ = false;  ///< The sections of the agent being read.
};

}  // namespace

void expect_end(TokenCursor& cursor, std::string_view section) {
  if (!cursor.accept("end") || !cursor.accept(section)) {
    cursor.fail_expected(fmt::format("'end {}'", section));
  }
}

FileSyntax parse_system(TokenCursor& cursor) {
  return SystemParser(cursor).parse();
}

}  // namespace doxa::ispl
