#include "doxa/logic/chain.hpp"

#include <algorithm>
#include "doxa/base/limits.hpp"

namespace doxa {
namespace {

using Infix = Chain::Infix;

/// U, R and W bind equally tightly.
Infix level_of(Infix infix) {
  return std::min(infix, Infix::Until);
}

/// For Implies and the temporal infixes, which group to the right.
Formula join(Infix infix, const Formula& left, const Formula& right) {
  if (infix == Infix::WeakUntil) {
    return weak_until(left, right);
  }
  const Op temporal = infix == Infix::Until ? Op::Until : Op::Release;
  return binary(infix == Infix::Implies ? Op::Implies : temporal, left, right);
}

}  // namespace

std::optional<Chain::Infix> Chain::infix_of(const Token& token) {
  static constexpr std::pair<std::string_view, Infix> spellings[] = {
      {"<->", Infix::Iff}, {"->", Infix::Implies}, {"|", Infix::Or},       {"||", Infix::Or},
      {"or", Infix::Or},   {"&", Infix::And},      {"&&", Infix::And},     {"and", Infix::And},
      {"U", Infix::Until}, {"R", Infix::Release},  {"W", Infix::WeakUntil}};
  for (const auto& [text, infix] : spellings) {
    if (token.is(text)) {
      return infix;
    }
  }
  return std::nullopt;
}

void Chain::append(const Token& infix, Formula operand) {
  infixes_.push_back({infix_of(infix).value(), infix.location});
  operands_.push_back(std::move(operand));
}

std::optional<Formula> Chain::split_at_until() const {
  const auto is_temporal = [](const Link& link) { return link.infix >= Infix::Until; };
  const auto until = std::ranges::find(infixes_, Infix::Until, &Link::infix);
  if (until == infixes_.end() || std::ranges::count_if(infixes_, is_temporal) > 1 ||
      !std::ranges::all_of(operands_, &Formula::is_state_formula)) {
    return std::nullopt;
  }
  const std::size_t at = until - infixes_.begin();
  return binary(Op::Until, group(0, at), group(at + 1, operands_.size() - 1));
}

// Cuts at every loosest operator at once, so it recurses once for each level of precedence.
Formula Chain::group(std::size_t first, std::size_t last) const {
  if (first == last) {
    return operands_[first];
  }
  Infix loosest = Infix::Until;
  for (std::size_t i = first; i < last; ++i) {
    loosest = std::min(loosest, infixes_[i].infix);
  }
  std::vector<Formula> parts;
  std::vector<Link> cuts;
  std::size_t start = first;
  for (std::size_t i = first; i < last; ++i) {
    if (level_of(infixes_[i].infix) == loosest) {
      parts.push_back(group(start, i));
      cuts.push_back(infixes_[i]);
      start = i + 1;
    }
  }
  parts.push_back(group(start, last));

  if (loosest == Infix::And || loosest == Infix::Or) {
    const Op op = loosest == Infix::And ? Op::And : Op::Or;
    return within_depth(Formula::make(op, std::move(parts)), cuts.front().location);
  }
  if (loosest == Infix::Iff) {
    Formula result = parts.front();
    for (std::size_t i = 0; i < cuts.size(); ++i) {
      result = within_depth(binary(Op::Iff, result, parts[i + 1]), cuts[i].location);
    }
    return result;
  }
  Formula result = parts.back();
  for (std::size_t i = cuts.size(); i-- > 0;) {
    result = within_depth(join(cuts[i].infix, parts[i], result), cuts[i].location);
  }
  return result;
}

Formula within_depth(Formula formula, const Location& where) {
  check_nesting(formula.depth(), where);
  return formula;
}

}  // namespace doxa
