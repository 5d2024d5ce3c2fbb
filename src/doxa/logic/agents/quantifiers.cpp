#include "doxa/logic/agents/quantifiers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "doxa/base/limits.hpp"
#include "doxa/base/lookahead.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"
#include "doxa/logic/agents/counting.hpp"
#include "doxa/logic/chain.hpp"

namespace doxa {
namespace {

/// Enough for every pair of some 300 agents.
constexpr std::size_t most_tokens_written_out = 2'000'000;
/// So that no sum overflows.
constexpr std::int64_t largest_compared = INT32_MAX;

bool is_equality(const Token& token) {
  return is_one_of(token, {"=", "==", "!="});
}

bool is_relation(const Token& token) {
  return is_equality(token) || is_one_of(token, {"<", "<=", ">=", ">"});
}

bool continues_sum(const Token& token) {
  return is_relation(token) || is_one_of(token, {"+", "-"});
}

bool can_name_agent(const Token& token) {
  return token.kind == TokenKind::Name || token.kind == TokenKind::Number;
}

/// Takes the variables that were added during its life out of the scope again.
class ScopeGuard {
 public:
  explicit ScopeGuard(AgentRanges& ranges) : ranges_(ranges), outer_(ranges.scope.size()) {}
  ScopeGuard(const ScopeGuard&) = delete;
  ScopeGuard& operator=(const ScopeGuard&) = delete;
  ~ScopeGuard() { ranges_.scope.resize(outer_); }

 private:
  AgentRanges& ranges_;
  std::size_t outer_;
};

}  // namespace

std::optional<Formula> AgentQuantifiers::read(const Body& body) {
  if (!are_offered()) {
    return std::nullopt;
  }
  if (at_comparison_of_agents()) {
    return comparison_of_agents();
  }
  if (tokens_.accept("forall") || tokens_.accept("exists")) {
    return quantified(tokens_.previous().is("forall"), body);
  }
  return at_sum() ? comparison_of_counts(body) : std::nullopt;
}

Formula AgentQuantifiers::quantified(bool is_universal, const Body& body) {
  const Location word = tokens_.previous().location;
  std::vector<Formula> instances = expand(body).instances;
  return within_depth((is_universal ? conjunction : disjunction)(std::move(instances)), word);
}

/// A comma may also end the declarations, as it does in LAbS and in a sentence.
bool AgentQuantifiers::at_more_variables() const {
  std::size_t ahead = 0;
  while (tokens_.peek(ahead).is(",") && tokens_.peek(ahead + 1).kind == TokenKind::Name) {
    ahead += 2;
  }
  return ahead > 0 && is_one_of(tokens_.peek(ahead), {":", "in", "."});
}

void AgentQuantifiers::read_range(std::span<Declaration> declared) {
  const bool is_list = tokens_.accept("{");
  std::vector<std::string> names;
  std::vector<std::string_view> agents;
  do {
    if (!can_name_agent(tokens_.peek())) {
      tokens_.fail_expected("the agents to range over", "as in 'forall r: robot. F B(r, done)'");
    }
    // Only a list can hold variables, so that `robot: robot` leaves that range in reach.
    const Token name = is_list ? resolved(tokens_.next()) : tokens_.next();
    names.emplace_back(name.text);
    const std::vector<std::string_view> named = ranges_->agents_in(name);
    append_all(agents, filtered(named, [&](auto agent) { return !contains(agents, agent); }));
  } while (is_list && tokens_.accept(","));
  if (is_list) {
    tokens_.expect("}", "after the agents");
  }
  for (Declaration& declaration : declared) {
    declaration.range = is_list ? '{' + joined(names, ", ") + '}' : names.front();
    declaration.agents = agents;
  }
}

std::vector<AgentQuantifiers::Declaration> AgentQuantifiers::declarations() {
  std::vector<Declaration> all;
  const auto declare = [&](const Token& variable) {
    check_nesting(ranges_->scope.size() + all.size() + 1, variable.location);
    all.push_back({variable, {}, ranges_->all_agents()});
  };
  const bool starts_with_range = tokens_.peek(1).kind == TokenKind::Name &&
                                 !tokens_.peek(1).is("in") &&
                                 is_one_of(tokens_.peek(2), {",", "."});
  if (starts_with_range) {
    declare(tokens_.peek(1));
    read_range(all);
    tokens_.next();
  } else {
    std::size_t ranged = 0;
    do {
      declare(tokens_.expect(TokenKind::Name, "a variable, as in 'r: robot'"));
      if (tokens_.accept(":") || tokens_.accept("in")) {
        read_range(std::span(all).subspan(std::exchange(ranged, all.size())));
      }
    } while (at_more_variables() && tokens_.accept(","));
  }
  if (!tokens_.accept(",") && !tokens_.accept(":")) {
    tokens_.expect(".", "after the variables");
  }
  return all;
}

AgentQuantifiers::Expansion AgentQuantifiers::expand(const Body& body) {
  const std::string_view closer = tokens_.accept("(") ? ")" : tokens_.accept("{") ? "}" : "";
  const std::vector<Declaration> declared = declarations();
  const std::size_t begin = tokens_.position();
  const Location start = tokens_.peek().location;
  Expansion expansion;
  {
    const ScopeGuard guard(*ranges_);
    for (const auto& [variable, range, agents] : declared) {
      if (ranges_->is_bound(variable)) {
        throw InputError(Diag::Duplicate, variable.location,
                         fmt::format("there is already a variable '{}'", variable.text));
      }
      ranges_->scope.push_back({variable.text, agents.front()});
    }
    // The last variable changes fastest. Inner quantifiers may move the scope, but restore it.
    std::vector<std::size_t> places(declared.size());
    for (bool is_over = false; !is_over;) {
      tokens_.rewind(begin);
      expansion.instances.push_back(without_constants(body()));
      charge(tokens_.position() - begin, start.through(tokens_.previous().location));
      is_over = true;
      for (std::size_t i = declared.size(); is_over && i-- > 0;) {
        places[i] = (places[i] + 1) % declared[i].agents.size();
        ranges_->scope[ranges_->scope.size() - declared.size() + i].agent =
            declared[i].agents[places[i]];
        is_over = places[i] == 0;
      }
    }
  }
  const auto spelt = [](const Declaration& each) {
    return fmt::format("{}{}{}", each.variable.text, each.range.empty() ? "" : ": ", each.range);
  };
  expansion.text =
      joined(transformed(declared, spelt), ", ") + ". " + ranges_->text_since(begin, tokens_);
  if (!closer.empty()) {
    tokens_.expect(closer, "after the formula");
  }
  return expansion;
}

void AgentQuantifiers::charge(std::size_t tokens, const Location& where) {
  written_out_ += tokens;
  if (written_out_ > most_tokens_written_out) {
    throw InputError(Diag::Limit, where,
                     fmt::format("written out for each agent, this has more than {}",
                                 counted(most_tokens_written_out, "token")),
                     "a count of a condition on one state stays small, as in "
                     "'count r: robot. B(r, inside) <= 2'");
  }
}

bool AgentQuantifiers::at_comparison_of_agents() const {
  const Token& left = tokens_.peek();
  const Token& right = tokens_.peek(2);
  if (!can_name_agent(left) || !is_equality(tokens_.peek(1)) || !can_name_agent(right)) {
    return false;
  }
  return ranges_->is_bound(left) || ranges_->is_bound(right) ||
         (!at_number(0) && !at_number(2) && !right.is("count"));
}

Formula AgentQuantifiers::comparison_of_agents() {
  const AgentId left = vocabulary_.agent(resolved(tokens_.next()));
  const bool differ = tokens_.next().is("!=");
  const AgentId right = vocabulary_.agent(resolved(tokens_.next()));
  return Formula::constant((left != right) == differ);
}

bool AgentQuantifiers::at_number(std::size_t ahead) const {
  const Token& token = tokens_.peek(ahead);
  return token.kind == TokenKind::Number ||
         (token.kind == TokenKind::Name && ranges_->parameter(token.text));
}

bool AgentQuantifiers::at_sum() const {
  std::size_t ahead = 0;
  while (tokens_.peek(ahead).is("(")) {
    ++ahead;
  }
  if (!tokens_.peek(ahead).is("count") &&
      !(at_number(ahead) && continues_sum(tokens_.peek(ahead + 1)))) {
    return false;
  }
  if (ahead == 0) {
    return true;
  }
  for (std::size_t depth = ahead; depth > 0; ++ahead) {
    const Token& token = tokens_.peek(ahead);
    if (token.kind == TokenKind::End) {
      return false;
    }
    depth = token.is("(") ? depth + 1 : token.is(")") ? depth - 1 : depth;
  }
  return continues_sum(tokens_.peek(ahead));
}

bool AgentQuantifiers::read_sum(Sum& sum, bool is_added, const Body& body) {
  bool is_read = read_term(sum, is_added, body);
  while (is_read && (tokens_.accept("+") || tokens_.accept("-"))) {
    is_read = read_term(sum, is_added == tokens_.previous().is("+"), body);
  }
  return is_read;
}

bool AgentQuantifiers::read_term(Sum& sum, bool is_added, const Body& body) {
  const TokenCursor::Nested nested(tokens_);
  if (tokens_.accept("(")) {
    return read_sum(sum, is_added, body) && tokens_.accept(")");
  }
  if (tokens_.accept("count")) {
    const std::size_t before = written_out_;
    const Expansion& count = (is_added ? sum.added : sum.taken).emplace_back(expand(body));
    sum.longest = std::max(sum.longest, (written_out_ - before) / count.instances.size());
    return true;
  }
  const std::int64_t number =
      at_number(0) && tokens_.at(TokenKind::Name)
          ? ranges_->parameter(tokens_.next().text).value_or(0)
          : tokens_.expect_integer("a whole number, a parameter of the model or a count");
  sum.number += (is_added ? 1 : -1) * std::min(number, largest_compared);
  return true;
}

std::optional<Formula> AgentQuantifiers::comparison_of_counts(const Body& body) {
  const std::size_t begin = tokens_.position();
  const Location start = tokens_.peek().location;
  const bool is_bracketed = tokens_.at("(");
  Sum difference;
  if (!read_sum(difference, true, body) && is_bracketed) {
    tokens_.rewind(begin);  // A whole comparison, at the end of the body of another count.
    return std::nullopt;
  }
  if (!is_relation(tokens_.peek())) {
    tokens_.fail_expected("a comparison", "as in 'count r: robot. B(r, inside) <= 1'");
  }
  const Token& relation = tokens_.next();
  if (!read_sum(difference, false, body)) {
    tokens_.fail_expected("')'");
  }
  const Location where = start.through(tokens_.previous().location);
  if (relation.is(">=") || relation.is(">")) {
    return reaches(difference, relation.is(">") ? 1 : 0, where);
  }
  if (!is_equality(relation)) {
    return negation(reaches(difference, relation.is("<=") ? 1 : 0, where));
  }
  const Formula equal =
      conjunction({reaches(difference, 0, where), negation(reaches(difference, 1, where))});
  return relation.is("!=") ? negation(equal) : equal;
}

/// "The sum is at least `bound`". To take a count away is to add that of the opposite claims, less
/// their number.
Formula AgentQuantifiers::reaches(const Sum& sum, std::int64_t bound, const Location& where) {
  if (sum.added.empty() && !sum.taken.empty()) {
    return negation(reaches({sum.taken, {}, -sum.number, sum.longest}, 1 - bound, where));
  }
  std::vector<Formula> operands;
  std::string text;
  for (const Expansion& count : sum.added) {
    append_all(operands, count.instances);
    text += fmt::format("{}count({})", text.empty() ? "" : " + ", count.text);
  }
  std::int64_t least = bound - sum.number;
  for (const Expansion& count : sum.taken) {
    append_all(operands, transformed(count.instances, negation));
    text += fmt::format(" - count({})", count.text);
    least += std::ssize(count.instances);
  }
  const std::int64_t shown = bound - sum.number;
  text += shown < 0 ? fmt::format(" + {} >= 0", -shown) : fmt::format(" >= {}", shown);
  return at_least(least, std::move(operands), std::move(text), *ranges_,
                  [&](std::size_t chosen) { charge(chosen * sum.longest, where); });
}

std::vector<Token> with_ranges_cut_off(const std::vector<Token>& tokens) {
  std::vector<Token> cut;
  for (const Token& token : tokens) {
    const std::size_t dot = token.text.find('.');
    if (token.kind != TokenKind::Name || dot == std::string_view::npos || cut.empty() ||
        !is_one_of(cut.back(), {":", "in", "forall", "exists", "count"})) {
      cut.push_back(token);
      continue;
    }
    const auto add = [&](TokenKind kind, const Location& part) {
      cut.push_back({kind, part.text(), part});
    };
    add(TokenKind::Name, token.location.part(0, dot));
    add(TokenKind::Symbol, token.location.part(dot, 1));
    add(TokenKind::Name, token.location.part(dot + 1));
  }
  return cut;
}

}  // namespace doxa
