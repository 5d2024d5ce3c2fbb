#pragma once

#include <optional>
#include <span>
#include <vector>

#include "doxa/model/system/interpreter/frame.hpp"

namespace doxa::interpreter {

/// The outcomes of the choices of one transition in one state, as a decision tree over the inputs
/// that were read to find them. Most joint actions differ only in inputs that nothing reads.
class ChoiceTree {
 public:
  void clear();
  /// The words of all the outcomes, if a choice that agrees on the inputs read has been added.
  std::optional<std::span<const Word>> find(const Word* frame) const;
  /// `read` has the words of the inputs, in the order of their first reading. Returns room for
  /// the outcomes, which lasts until the next call.
  std::span<Word> add(const Word* frame, std::span<const std::uint32_t> read, std::size_t words);

 private:
  struct Node {
    Word answer = 0;          ///< The value of the parent's input that leads here.
    std::uint32_t input = 0;  ///< The word that is read next. Word 0 is no input, and marks a leaf.
    std::uint32_t first_child = 0;
    std::uint32_t next_sibling = 0;
    std::size_t first_word = 0;
    std::size_t word_count = 0;
  };

  /// 0 if there is none.
  std::uint32_t child(std::uint32_t parent, const Word* frame) const;

  std::vector<Node> nodes_;
  std::vector<Word> outcomes_;
};

}  // namespace doxa::interpreter
