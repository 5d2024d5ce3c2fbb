#include "doxa/lang/bdi/terms/terms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "doxa/lang/bdi/terms/fault.hpp"

namespace doxa::bdi {
namespace {

/// In the order of `known`. Saved states hold these spellings.
constexpr std::string_view known_names[] = {
    "$true",      "$fail",   "!",      "$and",  "$or",   "$not", "$if",  "$findall",
    "$member",    "$subset", "$bound", "=",     "\\=",   "==",   "\\==", "<",
    "<=",         ">",       ">=",     "$<",    "$==",   "[]",   "[|]",  "$",
    "$annotated", "$in",     "~",      "$rule", "$none", "$no",  "$yes", "default"};
static_assert(std::size(known_names) == known::default_space + 1);

}  // namespace

Terms::Terms() {
  for (const std::string_view spelling : known_names) {
    atom(spelling);
  }
}

Term Terms::variable(Word index) {
  if (index >= max_variables) {
    throw Fault::cutoff(fmt::format("a term has more than {} variables", max_variables));
  }
  const Word header = static_cast<Word>(TermKind::Variable) | ((index + 1) << variables_shift);
  return table_.intern(std::array<Word, 2>{header, 1});
}

Term Terms::number(double value) {
  // Equal numbers must be one term, so there is one zero and one NaN.
  const double canonical =
      std::isnan(value) ? std::numeric_limits<double>::quiet_NaN() : value + 0.0;
  const auto bits = std::bit_cast<std::array<Word, 2>>(canonical);
  return table_.intern(
      std::array<Word, 4>{static_cast<Word>(TermKind::Number), 1, bits[0], bits[1]});
}

Term Terms::textual(TermKind kind, std::string_view text) {
  if (text.size() > max_size) {
    throw Fault::cutoff(fmt::format("a string has grown past {} characters", max_size));
  }
  std::vector<Word> words(3 + (text.size() + sizeof(Word) - 1) / sizeof(Word));
  words[0] = static_cast<Word>(kind);
  words[1] = static_cast<Word>(1 + text.size() / 16);
  words[2] = static_cast<Word>(text.size());
  if (!text.empty()) {
    std::memcpy(&words[3], text.data(), text.size());
  }
  return table_.intern(words);
}

Term Terms::make(Term name, std::span<const Term> arguments, TermKind kind) {
  if (arguments.empty()) {
    return name;
  }
  Word nesting = 0;
  Word highest = 0;
  Word arithmetic = kind == TermKind::Arithmetic ? arithmetic_bit : 0;
  Word annotation = name == known::annotated || name == known::scoped ? annotation_bit : 0;
  std::uint64_t symbols = 1;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Term part = arguments[i];
    const bool continues_list = name == known::cons && i == 1 && is_cons(part);
    nesting = std::max(nesting, depth(part) + (continues_list ? 0 : 1));
    highest = std::max(highest, variables(part));
    arithmetic |= table_[part][0] & arithmetic_bit;
    annotation |= table_[part][1] & annotation_bit;
    symbols += size(part);
  }
  if (nesting > max_depth) {
    throw Fault::cutoff(fmt::format("a term is nested more than {} levels deep", max_depth));
  }
  if (symbols > max_size) {
    throw Fault::cutoff(fmt::format("a term has grown past {} symbols", max_size));
  }

  std::array<Word, 16> small{};
  std::vector<Word> large(arguments.size() + 3 > small.size() ? arguments.size() + 3 : 0);
  const std::span<Word> words(large.empty() ? small.data() : large.data(), arguments.size() + 3);
  words[0] = static_cast<Word>(kind) | arithmetic | (nesting << depth_shift) |
             (highest << variables_shift);
  words[1] = static_cast<Word>(symbols) | annotation;
  words[2] = name;
  std::ranges::copy(arguments, words.begin() + 3);
  return table_.intern(words);
}

Term Terms::list(std::span<const Term> elements, Term tail) {
  for (std::size_t i = elements.size(); i-- > 0;) {
    tail = cons(elements[i], tail);
  }
  return tail;
}

std::string_view Terms::characters(Term term) const {
  const std::span<const Word> words = table_[term];
  return {reinterpret_cast<const char*>(words.data() + 3), words[2]};
}

double Terms::value(Term number) const {
  const std::span<const Word> words = table_[number];
  return std::bit_cast<double>(std::array{words[2], words[3]});
}

std::vector<Term> Terms::elements(Term list) const {
  std::vector<Term> found;
  for (; is_cons(list); list = argument(list, 1)) {
    found.push_back(argument(list, 0));
  }
  return found;
}

}  // namespace doxa::bdi
