// A saved state is a list of words, each a letter and the numbers that follow it, between commas:
//
//   b0,2 r s0,1,2 t5 c3 i     beliefs 0 and 1; the intention (code 3; code 5) ▷ ⟨plan 1 of event 0⟩
//
// b gives the bounds of the ranges of beliefs, l the leads, and m the turn and the mover. The rest
// is a program for a stack: r starts a term, each letter of `node_letters` wraps the top in a node
// (p takes the two branches above its frame), and i moves the finished term into the state.

#include "doxa/lang/can/saved_state.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include "doxa/base/vectors.hpp"

namespace doxa::can {
namespace {

/// By Node::Kind.
constexpr std::string_view node_letters = "rotsgnfdckpe";

void write_word(char letter, std::span<const Word> numbers, std::string& text) {
  text += text.empty() ? "" : " ";
  text += letter;
  for (const Word& number : numbers) {
    text.append(&number == numbers.data() ? "" : ",").append(std::to_string(number));
  }
}

void write_term(const Terms& terms, Word term, std::string& text) {
  // Each entry is a node, and whether what it is made of has been written.
  std::vector<std::pair<Word, bool>> work{{term, false}};
  while (!work.empty()) {
    const auto [id, is_ready] = work.back();
    work.pop_back();
    const Node node = terms.node(id);
    const char letter = node_letters[static_cast<Word>(node.kind)];
    if (!is_ready && id != Terms::root) {
      work.emplace_back(id, true);
      if (node.kind == Node::Kind::Parallel) {
        work.insert(work.end(), {{node.second, false}, {node.first, false}});
      }
      work.emplace_back(node.frame, false);
    } else if (node.kind == Node::Kind::Backup || node.kind == Node::Kind::Choose) {
      std::vector<Word> numbers{terms.event_of(node.first)};
      std::ranges::copy(terms.bounds(node.first), std::back_inserter(numbers));
      write_word(letter, numbers, text);
    } else {
      const bool has_number = std::string_view("otgce").find(letter) != std::string_view::npos;
      write_word(letter, {&node.first, has_number ? 1U : 0U}, text);
    }
  }
}

std::vector<Word> belief_bounds(const Program& program, const Word* world) {
  std::vector<Word> bounds;
  Word carry = 0;
  for (Word word = 0; word < program.bit_words; ++word) {
    for (Word flips = world[word] ^ ((world[word] << 1) | carry); flips != 0; flips &= flips - 1) {
      bounds.push_back(32 * word + std::countr_zero(flips));
    }
    carry = world[word] >> 31;
  }
  return bounds;
}

class StateReader {
 public:
  explicit StateReader(Layout& layout) : layout_(layout), world_(program_.world_words) {}

  std::optional<Layout::Words> read(std::string_view text) {
    while (!text.empty()) {
      const std::string_view word = text.substr(0, text.find(' '));
      text.remove_prefix(std::min(text.size(), word.size() + 1));
      if (word.empty() || !read_numbers(word.substr(1)) || !obey(word.front())) {
        return std::nullopt;
      }
    }
    state_[0] = terms_.worlds.intern(world_);
    return state_;
  }

 private:
  bool read_numbers(std::string_view text) {
    numbers_.clear();
    while (!text.empty()) {
      const char* start = &text.front();
      const auto [end, error] =
          std::from_chars(start, start + text.size(), numbers_.emplace_back());
      if (error != std::errc()) {
        return false;
      }
      text.remove_prefix(std::min<std::size_t>(text.size(), end - start + 1));
    }
    return true;
  }

  bool are_bounds(std::size_t limit) const {
    return numbers_.size() % 2 == 0 && (numbers_.empty() || numbers_.back() <= limit) &&
           std::ranges::adjacent_find(numbers_, std::greater_equal()) == numbers_.end();
  }

  bool obey(char letter) {
    switch (letter) {
      case 'b':
        return read_beliefs();
      case 'l':
        return read_leads();
      case 'm':
        return read_control();
      case 'r':
        stack_.push_back(Terms::root);
        return true;
      case 'i':
        return read_intention();
      default:
        return node_letters.find(letter) != std::string_view::npos &&
               read_node(static_cast<Node::Kind>(node_letters.find(letter)));
    }
  }

  bool read_beliefs() {
    if (!are_bounds(program_.beliefs.size())) {
      return false;
    }
    for (std::size_t i = 0; i < numbers_.size(); i += 2) {
      for (Word belief = numbers_[i]; belief < numbers_[i + 1]; ++belief) {
        world_[belief / 32] |= 1U << (belief % 32);
      }
    }
    return true;
  }

  bool read_leads() {
    if (numbers_.size() != program_.world_words - program_.bit_words) {
      return false;
    }
    for (Word belief = 0; belief < program_.beliefs.size(); ++belief) {
      if (const Word word = program_.beliefs[belief].lead_word; word != none) {
        const auto lead = static_cast<std::int32_t>(numbers_[word - program_.bit_words]);
        program_.set_lead(belief, lead, world_);
      }
    }
    return true;
  }

  bool read_control() {
    if (numbers_.size() != 2 || numbers_[0] >= Control::chance + program_.updates.size() ||
        numbers_[1] > Control::nobody) {
      return false;
    }
    layout_.set_control(state_.data(), {numbers_[0], numbers_[1]});
    return true;
  }

  bool read_intention() {
    if (stack_.size() != 1 || terms_.node(stack_[0]).is_frame() ||
        outermost(stack_[0]) != (terms_.options.tagged ? Node::Kind::Tag : Node::Kind::Root)) {
      return false;
    }
    layout_.replace_in(state_.data(), none, stack_[0], scratch_);
    stack_.clear();
    return true;
  }

  Node::Kind outermost(Word term) const {
    Node node = terms_.node(term);
    while (node.kind != Node::Kind::Tag && node.kind != Node::Kind::Root) {
      node = terms_.node(node.frame);
    }
    return node.kind;
  }

  bool is_branch(Word term) const {
    const Node node = terms_.node(term);
    return !node.is_frame() && node.kind != Node::Kind::Pending &&
           !terms_.is_bare(node, Node::Kind::Fail) && outermost(term) == Node::Kind::Root;
  }

  bool is_code(std::initializer_list<Code::Kind> kinds) const {
    return numbers_.size() == 1 && numbers_[0] < program_.codes.size() &&
           contains(kinds, program_.codes[numbers_[0]].kind);
  }

  /// Replaces an event and bounds by their plan set.
  bool read_plan_set() {
    if (numbers_.empty() || numbers_[0] >= program_.events.size()) {
      return false;
    }
    const Word event = numbers_[0];
    numbers_.erase(numbers_.begin());
    if (!are_bounds(program_.events[event].plans.size())) {
      return false;
    }
    numbers_.assign(1, terms_.plan_set(event, numbers_, scratch_));
    return true;
  }

  bool fits(Node::Kind kind, const Node& frame) {
    using Is = Code::Kind;
    const bool at_top = frame.kind == Node::Kind::Root || frame.kind == Node::Kind::Tag;
    switch (kind) {
      case Node::Kind::Tag:
        return frame.kind == Node::Kind::Root && numbers_.size() == 1 &&
               numbers_[0] < program_.origins.size();
      case Node::Kind::Then:
        return is_code({Is::Action, Is::Event, Is::Goal, Is::Sequence, Is::Parallel});
      case Node::Kind::Backup:
      case Node::Kind::Choose:
        return read_plan_set();
      case Node::Kind::Pursuit:
        return is_code({Is::Goal});
      case Node::Kind::Call:
        return is_code({Is::Action, Is::Event, Is::Goal});
      case Node::Kind::Pending:
        return at_top && is_code({Is::Event});
      case Node::Kind::Fail:
        return numbers_.empty() && (at_top || frame.kind == Node::Kind::Pursuit);
      default:
        return numbers_.empty();
    }
  }

  bool read_node(Node::Kind kind) {
    Word branches[2] = {};
    for (int side = 1; side >= 0 && kind == Node::Kind::Parallel; --side) {
      if (stack_.empty() || !is_branch(stack_.back())) {
        return false;
      }
      branches[side] = stack_.back();
      stack_.pop_back();
    }
    if (stack_.empty()) {
      return false;
    }
    const Node frame = terms_.node(stack_.back());
    if (!frame.is_frame() || !fits(kind, frame)) {
      return false;
    }
    const Word first = numbers_.empty() ? branches[0] : numbers_[0];
    stack_.back() = terms_.make(kind, stack_.back(), first, branches[1]);
    return true;
  }

  Layout& layout_;
  Terms& terms_ = layout_.terms;
  const Program& program_ = terms_.program;
  std::vector<Word> world_;
  Layout::Words state_{};
  std::vector<Word> stack_;
  std::vector<Word> numbers_;
  std::vector<Word> scratch_;
};

}  // namespace

std::string save_state(const Layout& layout, const Word* state) {
  const Program& program = layout.terms.program;
  const std::span<const Word> world = layout.terms.worlds[state[0]];
  std::string text;
  write_word('b', belief_bounds(program, world.data()), text);
  if (program.world_words > program.bit_words) {
    write_word('l', world.subspan(program.bit_words), text);
  }
  if (layout.has_control()) {
    const Control control = layout.control(state);
    write_word('m', std::array{control.turn, control.mover}, text);
  }
  // Sorted as text, so that the format owes nothing to lanes and hashes.
  std::vector<std::string> intentions;
  for (const Word term : layout.all_members(state)) {
    write_term(layout.terms, term, intentions.emplace_back());
  }
  std::ranges::sort(intentions);
  for (const std::string& intention : intentions) {
    text.append(" ").append(intention).append(" i");
  }
  return text;
}

std::optional<Layout::Words> load_state(Layout& layout, std::string_view text) {
  const std::optional<Layout::Words> state = StateReader(layout).read(text);
  return state && save_state(layout, state->data()) == text ? state : std::nullopt;
}

}  // namespace doxa::can
