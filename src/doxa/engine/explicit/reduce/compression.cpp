// Tree compression (Laarman, van de Pol and Weber, SPIN 2011). A state is halved again and again
// into leaves of a few words. Each leaf is interned, then each pair of ids, and the code is the
// pair at the root. States share most of their subtrees, so a new one costs little more than its
// code.
//
// A coder remembers the tree of the state that it decoded last. A successor differs from that in
// few leaves, and only those and the nodes above them are hashed: the hash is incremental.

#include "doxa/engine/explicit/reduce/reductions.hpp"

#include <algorithm>
#include <utility>

#include "doxa/base/interner.hpp"

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t longest_plain_state = 16;
constexpr std::size_t leaf_words = 6;

class TreeCoder : public Coder {
 public:
  TreeCoder(std::size_t width, std::shared_ptr<Interner> nodes)
      : nodes_(std::move(nodes)), state_(width), ids_(width, unknown) {}

  void encode(const Word* state, Word* code) override { encode_halves(root(), state, code); }

  const Word* decode(const Word* code) override {
    decode_part(root().left(), code[0]);
    decode_part(root().right(), code[1]);
    return state_.data();
  }

 private:
  static constexpr Word unknown = ~Word{0};

  /// A node of the tree, numbered as in a binary heap, and the words that it covers.
  struct Part {
    std::size_t node;
    std::size_t begin;
    std::size_t size;

    bool is_leaf() const { return size <= leaf_words; }
    Part left() const { return {2 * node, begin, size / 2}; }
    Part right() const { return {2 * node + 1, begin + size / 2, size - size / 2}; }
  };

  Part root() const { return {1, 0, state_.size()}; }

  void encode_halves(const Part& part, const Word* state, Word* pair) {
    pair[0] = encode_part(part.left(), state);
    pair[1] = encode_part(part.right(), state);
  }

  Word encode_part(const Part& part, const Word* state) {
    const std::span words(state + part.begin, part.size);
    if (ids_[part.node] != unknown && std::equal(words.begin(), words.end(), &state_[part.begin])) {
      return ids_[part.node];
    }
    if (part.is_leaf()) {
      return nodes_->intern(words);
    }
    Word pair[2];
    encode_halves(part, state, pair);
    return nodes_->intern(pair);
  }

  void decode_part(const Part& part, Word id) {
    if (std::exchange(ids_[part.node], id) == id) {
      return;
    }
    const std::span<const Word> words = (*nodes_)[id];
    if (part.is_leaf()) {
      std::ranges::copy(words, &state_[part.begin]);
    } else {
      decode_part(part.left(), words[0]);
      decode_part(part.right(), words[1]);
    }
  }

  std::shared_ptr<Interner> nodes_;
  State state_;
  std::vector<Word> ids_;  ///< By node, for `state_`.
};

}  // namespace

std::optional<RecodedSpace> compress(const StateSpace& space) {
  const std::size_t width = space.width();
  if (width <= longest_plain_state) {
    return std::nullopt;
  }
  return RecodedSpace(space, 2, [width, nodes = std::make_shared<Interner>()] {
    return std::make_unique<TreeCoder>(width, nodes);
  });
}

}  // namespace doxa::explicit_engine
