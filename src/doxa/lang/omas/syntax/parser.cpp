// Names may be used before they are declared, so the file is read three times: for its types and
// parameters, for its constants and relations, and for everything else.

#include <fmt/core.h>

#include <bit>
#include <set>
#include <utility>

#include "doxa/base/vectors.hpp"
#include "doxa/base/whole_number.hpp"
#include "doxa/lang/omas/model.hpp"
#include "doxa/lang/omas/syntax/effect_parser.hpp"
#include "doxa/logic/parser.hpp"

namespace doxa::omas {
namespace {

using NameKind = Names::Meaning::Kind;

constexpr std::size_t largest_number = 1'000'000;
/// A type's names must suffice for two states within the bound, and for every variable.
constexpr std::size_t spare_names = names_per_type - slot_count;

std::vector<Token> scan_model(const Source& source, Diagnostics& diagnostics) {
  ScannerRules rules;
  rules.symbols = {"!", "~", "&", "&&", "|",  "||", "->", "<->", "(", ")", "[", "]", "{", "}",
                   ",", "<", ">", "=",  "!=", ".",  "..", ":",   ";", "+", "-", "*", "?", "/"};
  rules.line_comments = {"//"};
  rules.block_comments = true;
  rules.quotes = "\"";
  return tokenize(source, rules, diagnostics);
}

class ModelParser {
 public:
  ModelParser(const LoadRequest& request, Specification& specification, Names& names)
      : request_(request),
        diagnostics_(request.diagnostics),
        cursor_(scan_model(request.source, diagnostics_)),
        specification_(specification),
        names_(names),
        effects_(cursor_, names, specification, diagnostics_) {}

  void parse() {
    for (const Pass pass : {Pass::Types, Pass::Relations, Pass::Bodies}) {
      if (diagnostics_.has_errors()) {
        return;
      }
      pass_ = pass;
      predefine_names();
      for (cursor_.rewind(0); !cursor_.at_end();) {
        recovering([&] { parse_declaration(); });
      }
    }
    names_.enter(Names::Place::Property);
    if (!diagnostics_.has_errors()) {
      check_parameters();
      check_bound();
      check_agents();
    }
  }

 private:
  enum class Pass { Types, Relations, Bodies };

  struct Keyword {
    std::string_view word;
    Pass pass;
    void (ModelParser::*parse)();
  };

  void predefine_names() {
    specification_.relations[active_relation] = {
        "active", Relation::Kind::Fact, {specification_.agent_types()}};
    names_.predefine("active", NameKind::Relation, active_relation);
    names_.predefine("Agent", NameKind::Types, specification_.agent_types());
  }

  /// After an error, goes on behind the declaration.
  template <typename Parse>
  void recovering(Parse parse_one) {
    const std::size_t start = cursor_.position();
    try {
      parse_one();
    } catch (const InputError& error) {
      diagnostics_.add(error.diagnostic());
      cursor_.rewind(start);
      skip_declaration();
      if (cursor_.position() == start) {
        cursor_.next();
      }
    }
  }

  /// Moves past the next ';' or block. The braces in a formula, as in GK({a, b}, f), are no block.
  void skip_declaration() {
    for (std::size_t depth = 0; !cursor_.at_end() && (depth > 0 || !cursor_.at("}"));) {
      const Token& token = cursor_.next();
      depth += token.is("{") ? 1 : 0;
      depth -= token.is("}") ? 1 : 0;
      if (depth == 0 &&
          (token.is(";") || (token.is("}") && !cursor_.at(",") && !cursor_.at(">")))) {
        return;
      }
    }
  }

  void parse_declaration() {
    static constexpr Keyword keywords[] = {
        {"parameter", Pass::Types, &ModelParser::parse_parameter},
        {"value", Pass::Types, &ModelParser::parse_value_types},
        {"constant", Pass::Relations, &ModelParser::parse_constants},
        {"bound", Pass::Bodies, &ModelParser::parse_bound},
        {"capacity", Pass::Bodies, &ModelParser::parse_capacity},
        {"steps", Pass::Bodies, &ModelParser::parse_steps},
        {"start", Pass::Bodies, &ModelParser::parse_start},
        {"initially", Pass::Bodies, &ModelParser::parse_initially},
        {"fair", Pass::Bodies, &ModelParser::parse_fairness},
        {"property", Pass::Bodies, &ModelParser::parse_property}};
    if (cursor_.accept("agent")) {
      return parse_agent();
    }
    const Keyword* keyword = std::ranges::find(keywords, cursor_.peek().text, &Keyword::word);
    if (keyword == std::end(keywords)) {
      cursor_.fail_expected(
          "a declaration",
          "a model is made of parameter, value, agent, constant, bound, capacity, "
          "steps, start, initially, fair and property");
    }
    if (keyword->pass != pass_) {
      return skip_declaration();
    }
    cursor_.next();
    (this->*keyword->parse)();
  }

  void finish_declaration() { cursor_.expect(";", "to end the declaration"); }

  std::int64_t parse_factor() {
    const TokenCursor::Nested nested(cursor_);
    if (cursor_.at(TokenKind::Name)) {
      return names_.look_up(cursor_.next(), NameKind::Parameter, "parameter");
    }
    if (!cursor_.accept("(")) {
      return checked(cursor_.expect_integer("a number or a parameter"));
    }
    const std::int64_t value = parse_sum();
    cursor_.expect(")");
    return value;
  }

  std::int64_t parse_product() {
    std::int64_t value = parse_factor();
    while (cursor_.accept("*")) {
      value = checked(value * parse_factor());
    }
    return value;
  }

  std::int64_t parse_sum() {
    std::int64_t value = parse_product();
    while (cursor_.at("+") || cursor_.at("-")) {
      const std::int64_t sign = cursor_.next().is("+") ? 1 : -1;
      value = checked(value + sign * parse_product());
    }
    return value;
  }

  std::int64_t checked(std::int64_t value) const {
    if (static_cast<std::size_t>(std::abs(value)) > largest_number) {
      throw InputError(Diag::Limit, cursor_.previous().location, "this number is too large");
    }
    return value;
  }

  std::size_t parse_count() {
    const Location start = cursor_.peek().location;
    const std::int64_t value = parse_sum();
    if (value < 0) {
      throw InputError(start.through(cursor_.previous().location),
                       fmt::format("this comes to {}, but a count cannot be negative", value));
    }
    return value;
  }

  void parse_parameter() {
    const Token& name = cursor_.expect(TokenKind::Name, "the parameter's name");
    cursor_.expect("=", "and a default value");
    std::size_t value = parse_count();
    finish_declaration();
    parameters_.emplace_back(name.text);
    if (const auto given = request_.parameters.find(parameters_.back());
        given != request_.parameters.end()) {
      value = whole_number(name.text, given->second, 0, largest_number);
    }
    names_.declare(name, NameKind::Parameter, value);
  }

  void declare_type(const Token& name, bool is_agent) {
    if (specification_.types.size() == type_limit) {
      throw InputError(Diag::Limit, name.location,
                       fmt::format("a model can have at most {} types", type_limit - 1));
    }
    names_.declare(name, NameKind::Types, TypeSet{1} << specification_.types.size());
    specification_.types.push_back({std::string(name.text), is_agent});
  }

  void parse_value_types() {
    do {
      declare_type(cursor_.expect(TokenKind::Name, "the name of a type"), false);
    } while (cursor_.accept(","));
    finish_declaration();
  }

  void parse_constants() {
    std::vector<Token> constants;
    do {
      constants.push_back(cursor_.expect(TokenKind::Name, "the name of a constant"));
    } while (cursor_.accept(","));
    cursor_.expect(":", "and the type of the constants");
    const TypeSet types = names_.parse_types(cursor_);
    if (!std::has_single_bit(types)) {
      throw InputError(Diag::Type, cursor_.previous().location, "a constant has exactly one type");
    }
    finish_declaration();
    const TypeId type = std::countr_zero(types);
    std::vector<std::string>& known = specification_.types[type].constants;
    for (const Token& name : constants) {
      if (known.size() + 2 == spare_names) {
        throw InputError(Diag::Limit, name.location,
                         fmt::format("a type can have at most {} constants", known.size()));
      }
      names_.declare(name, NameKind::Constant, individual(type, known.size()));
      known.emplace_back(name.text);
    }
  }

  void parse_agent() {
    TypeSet owners = 0;
    do {
      const Token& name = cursor_.expect(TokenKind::Name, "the name of an agent type");
      const Names::Meaning* earlier = names_.find(name.text);
      if (pass_ == Pass::Types &&
          (earlier == nullptr || name.is("Agent") || earlier->kind != NameKind::Types ||
           (earlier->value & specification_.agent_types()) == 0)) {
        declare_type(name, true);
      }
      owners |= names_.look_up(name, NameKind::Types, "type");
    } while (cursor_.accept(","));
    const Token& opener = cursor_.expect("{", "to open the agent's declarations");
    while (!cursor_.accept("}")) {
      if (cursor_.at_end()) {
        return diagnostics_.error(Diag::Syntax, opener.location, "this '{' is never closed");
      }
      recovering([&] { parse_member(owners); });
    }
  }

  void parse_member(TypeSet owners) {
    const Token& word = cursor_.peek();
    const bool declares = word.is("fact") || word.is("sees") || word.is("action");
    if (!declares && !word.is("rule") && !word.is("join")) {
      cursor_.fail_expected("fact, sees, action, rule, join or '}'");
    }
    if (pass_ == Pass::Types || (pass_ == Pass::Relations ? !declares : word.is("fact"))) {
      return skip_declaration();
    }
    cursor_.next();
    names_.enter(Names::Place::Effect, owners);
    Behaviour behaviour{.owners = owners, .location = word.location};
    if (word.is("fact")) {
      parse_facts(owners);
    } else if (declares) {
      parse_sight_or_action(std::move(behaviour), word.is("action"));
    } else if (word.is("rule")) {
      parse_body(behaviour, true);
      specification_.rules.push_back(std::move(behaviour));
    } else {
      names_.set_place(Names::Place::Joining);
      parse_body(behaviour, false);
      specification_.joins.push_back(std::move(behaviour));
    }
  }

  /// Several types may declare one relation, as long as they agree on it.
  RelationId declare_relation(const Token& name, Relation::Kind kind,
                              std::vector<TypeSet> columns) {
    std::vector<Relation>& relations = specification_.relations;
    const Names::Meaning* earlier = names_.find(name.text);
    if (earlier != nullptr && earlier->kind == NameKind::Relation &&
        earlier->value != active_relation) {
      Relation& relation = relations[earlier->value];
      if (relation.kind != kind || !std::ranges::equal(std::span(columns).subspan(1),
                                                       std::span(relation.columns).subspan(1))) {
        throw InputError(
            Diag::Duplicate, name.location,
            fmt::format("line {} declares '{}' differently", earlier->location.line(), name.text));
      }
      relation.columns[0] |= columns[0];
      return earlier->value;
    }
    if (columns.size() > max_arity) {
      throw InputError(Diag::Limit, name.location,
                       fmt::format("at most {} arguments can be declared", max_arity - 1));
    }
    if (relations.size() == relation_limit) {
      throw InputError(Diag::Limit, name.location,
                       fmt::format("a model can have at most {} facts and actions",
                                   relation_limit - first_user_relation));
    }
    names_.declare(name, NameKind::Relation, relations.size());
    relations.push_back({std::string(name.text), kind, std::move(columns)});
    return relations.size() - 1;
  }

  void parse_facts(TypeSet owners) {
    do {
      const Token& name = cursor_.expect(TokenKind::Name, "the name of a fact");
      std::vector<TypeSet> columns = {owners};
      if (cursor_.accept("(")) {
        do {
          columns.push_back(names_.parse_types(cursor_));
        } while (cursor_.accept(","));
        cursor_.expect(")", "after the types");
      }
      declare_relation(name, Relation::Kind::Fact, std::move(columns));
    } while (cursor_.accept(","));
    finish_declaration();
  }

  void parse_sight_or_action(Behaviour behaviour, bool is_action) {
    const Token& name = cursor_.expect(TokenKind::Name,
                                       is_action ? "the action's name" : "a name for what is seen");
    if (cursor_.accept("(") && !cursor_.accept(")")) {
      behaviour.parameters = names_.parse_variables(cursor_, is_action);
      cursor_.expect(")", "after the parameters");
    }
    std::vector<TypeSet> columns = {behaviour.owners};
    for (const Variable& parameter : behaviour.parameters) {
      columns.push_back(parameter.types);
    }
    behaviour.relation = declare_relation(
        name, is_action ? Relation::Kind::Action : Relation::Kind::Sight, std::move(columns));
    if (pass_ == Pass::Relations) {
      return skip_declaration();
    }
    names_.set_place(is_action ? Names::Place::Protocol : Names::Place::Sight);
    if (is_action) {
      parse_body(behaviour, true);
      specification_.actions.push_back(std::move(behaviour));
    } else {
      behaviour.condition = effects_.parse_when();
      finish_declaration();
      specification_.sights.push_back(std::move(behaviour));
    }
  }

  void parse_body(Behaviour& behaviour, bool may_leave) {
    behaviour.condition = effects_.parse_when();
    names_.set_place(Names::Place::Effect);
    if (cursor_.at("{")) {
      behaviour.effects = effects_.parse_block(may_leave);
    } else if (!cursor_.accept(";")) {
      cursor_.fail_expected("effects in braces, or ';'");
    }
  }

  void parse_bound() {
    const Location word = cursor_.previous().location;
    if (specification_.bound_location.source != nullptr) {
      throw InputError(
          Diag::Duplicate, word,
          fmt::format("line {} already gives the bound", specification_.bound_location.line()));
    }
    specification_.bound = parse_count();
    specification_.bound_location = word.through(cursor_.previous().location);
    finish_declaration();
  }

  TypeSet parse_agent_types() {
    const Location start = cursor_.peek().location;
    const TypeSet types = names_.parse_types(cursor_);
    if (const TypeSet others = types & ~specification_.agent_types(); others != 0) {
      throw InputError(
          Diag::Type, start.through(cursor_.previous().location),
          fmt::format("{} is not a type of agent", specification_.name_of_types(others)));
    }
    return types;
  }

  void parse_capacity() {
    const Location word = cursor_.previous().location;
    Capacity capacity{specification_.agent_types(), parse_count()};
    if (cursor_.accept("of")) {
      capacity.types = parse_agent_types();
    }
    if (capacity.types == specification_.agent_types()) {
      whole_capacity_ = {capacity.most, word.through(cursor_.previous().location)};
    }
    finish_declaration();
    specification_.capacities.push_back(capacity);
  }

  void parse_steps() {
    if (!cursor_.accept("joint") && !cursor_.accept("interleaved")) {
      cursor_.fail_expected("'joint' or 'interleaved'");
    }
    if (std::exchange(has_steps_, true)) {
      throw InputError(Diag::Duplicate, cursor_.previous().location,
                       "the kind of step is already given");
    }
    specification_.interleaved = cursor_.previous().is("interleaved");
    finish_declaration();
  }

  void parse_start() {
    const Token& first = cursor_.peek();
    const Names::Meaning* meaning = names_.find(first.text);
    Stage stage;
    if (meaning != nullptr && meaning->kind == NameKind::Constant) {
      stage = {.kind = Stage::Kind::Named, .constant = static_cast<Individual>(meaning->value)};
      if (!specification_.types[type_of(stage.constant)].is_agent) {
        throw InputError(Diag::Type, first.location,
                         fmt::format("'{}' is not an agent", first.text));
      }
      cursor_.next();
    } else {
      stage.least = parse_count();
      stage.most = cursor_.accept("..") ? parse_count() : stage.least;
      cursor_.expect("of", "and the type of the agents, as in 'start 1..3 of Person'");
      stage.types = parse_agent_types();
    }
    finish_declaration();
    specification_.stages.push_back(std::move(stage));
  }

  void parse_initially() {
    names_.enter(Names::Place::Start);
    if (cursor_.at("{")) {
      specification_.stages.push_back(
          {.kind = Stage::Kind::Change, .effects = effects_.parse_block(false)});
      return;
    }
    specification_.stages.push_back(
        {.kind = Stage::Kind::Require, .condition = effects_.parse_condition()});
    finish_declaration();
  }

  Formula parse_claim(const Location& text) {
    names_.enter(Names::Place::Property);
    Formula formula = as_state_formula(parse_formula(text, names_, diagnostics_));
    finish_declaration();
    return formula;
  }

  void parse_fairness() {
    specification_.fairness.push_back(parse_claim(effects_.take_formula_text(false)));
  }

  void parse_property() {
    const bool quoted = cursor_.at(TokenKind::String);
    const Token& name =
        quoted ? cursor_.next() : cursor_.expect(TokenKind::Name, "the property's name");
    const std::string_view words = quoted ? name.text.substr(1, name.text.size() - 2) : name.text;
    if (!property_names_.insert(words).second) {
      throw InputError(Diag::Duplicate, name.location,
                       fmt::format("there is already a property called '{}'", words));
    }
    cursor_.expect(":", "after the property's name");
    const Location text = effects_.take_formula_text(false);
    Property property{.name = std::string(words), .formula = parse_claim(text), .location = text};
    // A formula that spans lines is shown in the printer's form.
    property.text = text.text().find('\n') == std::string_view::npos ? text.text() : "";
    specification_.properties.push_back(std::move(property));
  }

  void check_parameters() {
    for (const auto& [name, value] : request_.parameters) {
      if (!contains(parameters_, name)) {
        diagnostics_.error(Diag::UnknownName, {},
                           fmt::format("this model has no parameter '{}'", name),
                           did_you_mean(name, parameters_));
      }
    }
  }

  void check_bound() {
    if (specification_.bound_location.source == nullptr) {
      if (!whole_capacity_) {
        return diagnostics_.error(
            Diag::Invalid, request_.source.at(0), "this model gives no bound",
            "add 'bound 4;', with the most agents and values that you expect in one state");
      }
      std::tie(specification_.bound, specification_.bound_location) = *whole_capacity_;
    }
    std::size_t largest = spare_names / 2;
    for (const Type& type : specification_.types) {
      largest = std::min(largest, (spare_names - type.constants.size()) / 2);
    }
    if (specification_.bound > largest) {
      diagnostics_.error(
          Diag::Limit, specification_.bound_location,
          fmt::format("the bound is {}, but it can be at most {}", specification_.bound, largest));
    }
  }

  void check_agents() {
    if (specification_.agent_types() == 0) {
      return diagnostics_.error(Diag::Invalid, request_.source.at(0),
                                "this model declares no type of agent",
                                "add one with 'agent Name { ... }'");
    }
    TypeSet acting = 0;
    const TypeSet arriving = specification_.arriving_types();
    for (const Behaviour& action : specification_.actions) {
      acting |= action.owners;
    }
    for (TypeId id = 1; id < specification_.types.size(); ++id) {
      const Type& type = specification_.types[id];
      const Location& where = names_.find(type.name)->location;
      if (type.is_agent && !has_type(arriving, id)) {
        diagnostics_.warning(Diag::Unused, where,
                             fmt::format("no agent of type {} is ever active", type.name),
                             "give it a 'join', or name it in a 'start'");
      } else if (type.is_agent && !has_type(acting, id) && !specification_.interleaved) {
        diagnostics_.warning(
            Diag::Suspicious, where,
            fmt::format("{} has no action, so no step is possible while one is active", type.name),
            "add 'action skip;'");
      }
    }
  }

  const LoadRequest& request_;
  Diagnostics& diagnostics_;
  TokenCursor cursor_;
  Specification& specification_;
  Names& names_;
  EffectParser effects_;

  Pass pass_ = Pass::Types;
  std::vector<std::string> parameters_;
  std::set<std::string_view> property_names_;
  std::optional<std::pair<std::size_t, Location>> whole_capacity_;
  bool has_steps_ = false;
};

}  // namespace

OpenModel::OpenModel(const LoadRequest& request) {
  ModelParser(request, specification_, names_).parse();
}

}  // namespace doxa::omas
