// An intention can run only what its nodes name: the rest of each body, the plans not yet tried,
// the goals under way, and whatever these post in turn. So a step never adds to its prospects.

#include "doxa/lang/can/partition/prospects.hpp"

#include <bit>

#include "doxa/base/vectors.hpp"

namespace doxa::can {
namespace {

void unite(std::vector<Word>& set, Prospects::Bits more) {
  for (Word& word : set) {
    word |= *more++;
  }
}

void include(Word* bits, const std::vector<Word>& beliefs) {
  for (const Word belief : beliefs) {
    bits[belief / 32] |= 1U << (belief % 32);
  }
}

}  // namespace

void add_beliefs_tested(const Test& test, std::vector<Word>& beliefs) {
  for (const Test::Mask& mask : test.masks) {
    for (Word bits = mask.present | mask.absent; bits != 0; bits &= bits - 1) {
      beliefs.push_back((32 * mask.word) + std::countr_zero(bits));
    }
  }
  for (const Test& part : test.parts) {
    add_beliefs_tested(part, beliefs);
  }
}

void add_beliefs_changed(const Action& action, std::vector<Word>& beliefs) {
  for (const Outcome& outcome : action.outcomes) {
    append_all(beliefs, outcome.deleted);
    append_all(beliefs, outcome.added);
    append_all(beliefs, outcome.revised);
  }
}

Prospects::Bits Prospects::of(Word term) {
  // A node is made after its parts, so they have smaller ids.
  by_node_.resize(std::max<std::size_t>(by_node_.size(), term + 1));
  if (by_node_[term] != nullptr) {
    return by_node_[term];
  }
  for (std::vector<Word> work = {term}; !work.empty();) {
    const Word id = work.back();
    const Node node = terms_.node(id);
    std::vector<Word> parts;
    if (node.kind == Node::Kind::Parallel) {
      parts = {node.first, node.second};
    }
    if (id != Terms::root) {
      parts.push_back(node.frame);
    }
    const auto unknown = std::ranges::find_if(parts, [&](Word part) { return !by_node_[part]; });
    if (unknown != parts.end()) {
      work.push_back(*unknown);
      continue;
    }
    Set set(2 * program_.bit_words);
    for (const Word part : parts) {
      unite(set, by_node_[part]);
    }
    add_own(node, set);
    by_node_[id] = keep(set);
    work.pop_back();
  }
  return by_node_[term];
}

void Prospects::add_own(const Node& node, Set& set) {
  using enum Node::Kind;
  if (node.kind == Then || node.kind == Pursuit || node.kind == Call || node.kind == Pending) {
    unite(set, of_code(node.first));
  } else if (node.kind == Backup || node.kind == Choose) {
    const std::vector<Word>& plans = program_.events[terms_.event_of(node.first)].plans;
    for (Word position = 0; position < plans.size(); ++position) {
      if (terms_.contains(node.first, position)) {
        add_condition(program_.plans[plans[position]].context, set);
        unite(set, of_code(program_.plans[plans[position]].body));
      }
    }
  }
}

Prospects::Bits Prospects::of_code(Word start) {
  if (by_code_[start] != nullptr) {
    return by_code_[start];
  }
  Set set(2 * program_.bit_words);
  std::vector<bool> is_seen(program_.codes.size());
  std::vector<Word> changed;
  for (std::vector<Word> work = {start}; !work.empty();) {
    const Word index = work.back();
    work.pop_back();
    if (is_seen[index]) {
      continue;
    }
    is_seen[index] = true;
    const Code& code = program_.codes[index];
    if (by_code_[index] != nullptr) {
      unite(set, by_code_[index]);
    } else if (code.kind == Code::Kind::Action) {
      add_condition(program_.actions[code.first].precondition, set);
      add_beliefs_changed(program_.actions[code.first], changed);
    } else if (code.kind == Code::Kind::Event) {
      for (const Word plan : program_.events[code.first].plans) {
        add_condition(program_.plans[plan].context, set);
        work.push_back(program_.plans[plan].body);
      }
    } else if (code.kind == Code::Kind::Goal) {
      add_condition(code.second, set);
      add_condition(code.third, set);
      work.push_back(program_.events[code.first].code);
    } else if (code.kind != Code::Kind::Empty) {
      append_all(work, {code.first, code.second});
    }
  }
  include(set.data(), changed);
  include(set.data() + program_.bit_words, changed);
  return by_code_[start] = keep(set);
}

void Prospects::add_condition(Word condition, Set& set) const {
  std::vector<Word> tested;
  add_beliefs_tested(program_.conditions[condition].test, tested);
  include(set.data(), tested);
}

}  // namespace doxa::can
