// Tree compression (Laarman, van de Pol and Weber, SPIN 2011). A state is halved again and again
// into leaves of a few words. Each leaf is interned, then each pair of ids, and the code is the
// pair at the root. States share most of their subtrees, so a new one costs little more than its
// code.
//
// A coder remembers the tree of the state that it decoded last. A successor differs from that in
// few leaves, and only those and the nodes above them are hashed: the hash is incremental.

#include "doxa/engine/explicit/reduce/compression.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "doxa/engine/explicit/reduce/state_relay.hpp"

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t longest_plain_state = 16;
constexpr std::size_t leaf_words = 6;

class TreeCoder {
 public:
  TreeCoder(std::size_t width, Interner* nodes)
      : nodes_(nodes), state_(width), ids_(width, unknown) {}

  void encode(const Word* state, Word* code) { encode_halves(root(), state, code); }

  const Word* decode(const Word* code) {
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

  Interner* nodes_;
  State state_;
  std::vector<Word> ids_;  ///< By node, for `state_`.
};

class CompressingStepper final : public Stepper {
 public:
  CompressingStepper(const StateSpace& inner, Interner* nodes)
      : Stepper(2), inner_(inner.stepper()), coder_(inner.width(), nodes), buffer_(inner.width()) {}

  void initial_states(StepSink& sink) override {
    encode(sink, [&](StepSink& relay) { inner_->initial_states(relay); });
  }

  void expand(const Word* code, StepSink& sink) override {
    encode(sink, [&](StepSink& relay) { inner_->expand(coder_.decode(code), relay); });
  }

  Truth evaluate(const Word* code, AtomId atom) override {
    return inner_->evaluate(decoded_lately(code), atom);
  }

  void view(const Word* code, AgentId agent, std::vector<Word>& seen) override {
    inner_->view(coder_.decode(code), agent, seen);
  }

 private:
  /// A formula is evaluated atom by atom on a block of states that lie side by side.
  const Word* decoded_lately(const Word* code) {
    State& entry = lately_[reinterpret_cast<std::uintptr_t>(code) / (2 * sizeof(Word)) % block];
    if (entry.empty() || !std::equal(code, code + 2, entry.begin())) {
      const Word* state = coder_.decode(code);
      entry.assign(code, code + 2);
      entry.insert(entry.end(), state, state + buffer_.size());
    }
    return entry.data() + 2;
  }

  template <typename List>
  void encode(StepSink& sink, const List& list) {
    StateRelay relay(buffer_, sink,
                     [&](const Word* state, Word* code) { coder_.encode(state, code); });
    list(relay);
    relay.flush();
  }

  std::unique_ptr<Stepper> inner_;
  TreeCoder coder_;
  State buffer_;
  static constexpr std::size_t block = 64;
  std::array<State, block> lately_;  ///< Each is a code, and then its state.
};

}  // namespace

CompressedSpace::CompressedSpace(const StateSpace& inner)
    : inner_(inner),
      nodes_(inner.width() > longest_plain_state ? std::make_unique<Interner>() : nullptr) {}

std::unique_ptr<Stepper> CompressedSpace::stepper() const {
  return nodes_ ? std::make_unique<CompressingStepper>(inner_, nodes_.get()) : inner_.stepper();
}

State CompressedSpace::decompressed(const Word* code) const {
  TreeCoder coder(inner_.width(), nodes_.get());
  const Word* state = nodes_ ? coder.decode(code) : code;
  return {state, state + inner_.width()};
}

}  // namespace doxa::explicit_engine
