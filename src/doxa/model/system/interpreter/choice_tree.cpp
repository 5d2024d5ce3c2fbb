#include "doxa/model/system/interpreter/choice_tree.hpp"

namespace doxa::interpreter {

void ChoiceTree::clear() {
  nodes_.clear();
  outcomes_.clear();
}

std::uint32_t ChoiceTree::child(std::uint32_t parent, const Word* frame) const {
  std::uint32_t at = nodes_[parent].first_child;
  while (at != 0 && nodes_[at].answer != frame[nodes_[parent].input]) {
    at = nodes_[at].next_sibling;
  }
  return at;
}

std::optional<std::span<const Word>> ChoiceTree::find(const Word* frame) const {
  if (nodes_.empty()) {
    return std::nullopt;
  }
  std::uint32_t at = 0;
  while (nodes_[at].input != 0) {
    at = child(at, frame);
    if (at == 0) {
      return std::nullopt;
    }
  }
  return std::span(outcomes_).subspan(nodes_[at].first_word, nodes_[at].word_count);
}

std::span<Word> ChoiceTree::add(const Word* frame, std::span<const std::uint32_t> read,
                                std::size_t words) {
  constexpr std::size_t most_nodes = 1024;
  if (nodes_.empty() || nodes_.size() > most_nodes) {
    clear();
    nodes_.emplace_back();
  }
  std::uint32_t at = 0;
  for (const std::uint32_t input : read) {
    nodes_[at].input = input;
    std::uint32_t below = child(at, frame);
    if (below == 0) {
      below = static_cast<std::uint32_t>(nodes_.size());
      nodes_.push_back({.answer = frame[input], .next_sibling = nodes_[at].first_child});
      nodes_[at].first_child = below;
    }
    at = below;
  }
  nodes_[at].first_word = outcomes_.size();
  nodes_[at].word_count = words;
  outcomes_.resize(outcomes_.size() + words);
  return std::span(outcomes_).last(words);
}

}  // namespace doxa::interpreter
