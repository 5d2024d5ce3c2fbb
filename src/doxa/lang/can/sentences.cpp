#include "doxa/lang/can/model.hpp"
#include "doxa/lang/can/syntax/sections.hpp"

namespace doxa::can {
namespace {

/// Moves past "In … the belief b holds" or "What … the beliefs (a, b) hold", if one stands here.
bool skip_sentence(TokenCursor& cursor) {
  if (!cursor.accept("In") && !cursor.accept("What")) {
    return false;
  }
  constexpr std::size_t longest_opening = 8;
  for (std::size_t words = 0;
       words < longest_opening && !cursor.at("belief") && !cursor.at("beliefs"); ++words) {
    cursor.next();
  }
  if (cursor.accept("belief")) {
    cursor.next();
    return cursor.accept("holds");
  }
  if (!cursor.accept("beliefs") || !cursor.accept("(")) {
    return false;
  }
  do {
    cursor.next();
  } while (cursor.accept(","));
  return cursor.accept(")") && cursor.accept("hold");
}

/// CAN-Verify's sentences may share a line or span several. If the file holds only those, this is
/// each of them; otherwise it is empty, and the file has one property on each line.
std::vector<Location> split_sentences(const Source& source) try {
  ScannerRules rules;
  rules.symbols = {".", ",", "(", ")"};
  rules.line_comments = {"//"};
  rules.name = match_name;
  Diagnostics problems;
  TokenCursor cursor(tokenize(source, rules, problems));
  std::vector<Location> sentences;
  while (!cursor.at_end()) {
    const Location start = cursor.peek().location;
    if (problems.has_errors() || !skip_sentence(cursor)) {
      return {};
    }
    sentences.push_back(start.through(cursor.previous().location));
    cursor.accept(".");
  }
  return sentences;
} catch (const InputError&) {
  return {};
}

}  // namespace

std::vector<Property> AgentModel::read_properties(const Source& source, Diagnostics& diagnostics) {
  const std::vector<Location> sentences = split_sentences(source);
  if (sentences.empty()) {
    return Model::read_properties(source, diagnostics);
  }
  std::vector<Property> read;
  for (const Location& sentence : sentences) {
    try {
      read.push_back(property_from(sentence, atoms_, diagnostics));
    } catch (const InputError& error) {
      diagnostics.add(error.diagnostic());
    }
  }
  return read;
}

}  // namespace doxa::can
