#include "doxa/model/system/interpreter/memo.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "doxa/base/vectors.hpp"

namespace doxa::interpreter {
namespace {

constexpr std::size_t nodes_worth_a_memo = 24;
constexpr int most_key_bits = 40;
constexpr std::size_t most_entries = 1U << 14;
constexpr std::int32_t most_credit = 4096;
constexpr std::uint32_t rest_after_misses = 1U << 16;

int bit_count(const Footprint& footprint) {
  int bits = 0;
  for (const WordMask& part : footprint) {
    bits += std::popcount(part.mask);
  }
  return bits;
}

/// Nothing if either is nothing, or if the union is too large.
std::optional<Footprint> unite(std::optional<Footprint> left,
                               const std::optional<Footprint>& right) {
  if (!left || !right) {
    return std::nullopt;
  }
  for (const WordMask& added : *right) {
    if (added.mask == 0) {
      break;
    }
    auto* const home = std::ranges::find_if(
        *left, [&](const WordMask& part) { return part.mask == 0 || part.word == added.word; });
    if (home == left->end()) {
      return std::nullopt;
    }
    *home = {added.word, home->mask | added.mask};
  }
  return bit_count(*left) <= most_key_bits ? left : std::nullopt;
}

std::optional<Footprint> footprint_of(const Slot& slot) {
  return slot.is_input ? std::nullopt : std::optional(Footprint{{{slot.word, slot.mask}}});
}

}  // namespace

MemoPlanner::MemoPlanner(const System& system, const FrameLayout& layout)
    : system_(system), layout_(layout) {
  reads_.reserve(system.expressions.size());
  for (std::uint32_t index = 0; index < system.expressions.size(); ++index) {
    const ExprNode& node = system.expressions[{index}];
    std::optional<Footprint> reads = Footprint{};
    if (node.op == ExprOp::Variable) {
      reads = footprint_of(layout[static_cast<VariableId>(node.value)]);
    }
    for (const Expr operand : node.operands) {
      reads = unite(reads, reads_[operand.index]);
    }
    reads_.push_back(reads);
  }
}

bool MemoPlanner::is_costly(const std::vector<Expr>& roots) const {
  std::vector<Expr> found;
  const auto add = [&](const std::vector<Expr>& more) {
    for (std::size_t i = 0; i < more.size() && found.size() < nodes_worth_a_memo; ++i) {
      if (!system_.expressions[more[i]].operands.empty() && !contains(found, more[i])) {
        found.push_back(more[i]);
      }
    }
  };
  add(roots);
  for (std::size_t next = 0; next < found.size();) {
    add(system_.expressions[found[next++]].operands);
  }
  return found.size() == nodes_worth_a_memo;
}

// The other conditions are tested first, since a cheap one may save the look-up.
std::optional<Memo> MemoPlanner::plan(std::vector<Expr>& conditions,
                                      std::vector<Expr>& covered) const {
  Memo memo;
  for (const Expr condition : std::exchange(conditions, {})) {
    const std::optional<Footprint> reads = unite(memo.reads, reads_[condition.index]);
    if (reads && is_costly({condition})) {
      memo.reads = *reads;
      covered.push_back(condition);
    } else {
      conditions.push_back(condition);
    }
  }
  return covered.empty() ? std::nullopt : std::optional(memo);
}

// The key is what the widest assignment reads. Others join if they read no more.
std::optional<Memo> MemoPlanner::plan(std::vector<Assignment>& assignments,
                                      std::vector<Assignment>& covered) const {
  Memo memo;
  for (const Assignment& assignment : assignments) {
    const std::optional<Footprint>& reads = reads_[assignment.value.index];
    if (reads && bit_count(*reads) > bit_count(memo.reads)) {
      memo.reads = *reads;
    }
  }
  std::vector<Assignment> inside;
  std::vector<Assignment> outside;
  std::vector<Expr> values;
  for (const Assignment& assignment : assignments) {
    const auto reads = unite(memo.reads, reads_[assignment.value.index]);
    const auto writes = unite(memo.writes, footprint_of(layout_[assignment.variable]));
    if (reads && writes && bit_count(*reads) == bit_count(memo.reads)) {
      memo.writes = *writes;
      inside.push_back(assignment);
      values.push_back(assignment.value);
    } else {
      outside.push_back(assignment);
    }
  }
  if (!is_costly(values)) {
    return std::nullopt;
  }
  assignments = std::move(outside);
  covered = std::move(inside);
  return memo;
}

MemoTable::Result MemoTable::recall(std::uint32_t memo, const Word* frame, Word* next) {
  Record& record = records_[memo];
  if (record.rest > 0) {
    --record.rest;
    pending_ = nullptr;
    return Result::Unknown;
  }
  const auto& [reads, writes] = memos_[memo];
  const Word first = frame[reads[0].word] & reads[0].mask;
  const Word second = frame[reads[1].word] & reads[1].mask;
  const Word third = frame[reads[2].word] & reads[2].mask;
  const std::uint64_t hash = hash_combine(hash_combine(0, first | (std::uint64_t{second} << 32)),
                                          third | (std::uint64_t{memo} << 32));
  const Entry& entry = entries_[hash & (entries_.size() - 1)];
  if (entry.result == Result::Unknown || entry.memo != memo || entry.key[0] != first ||
      entry.key[1] != second || entry.key[2] != third) {
    count_miss(record);
    pending_ = &entries_[hash & (entries_.size() - 1)];
    *pending_ = {memo, Result::Unknown, {first, second, third}, {}};
    return Result::Unknown;
  }
  record.credit = std::min(record.credit + 1, most_credit);
  for (std::size_t i = 0; i < writes.size() && writes[i].mask != 0; ++i) {
    next[writes[i].word] = (next[writes[i].word] & ~writes[i].mask) | entry.written[i];
  }
  return entry.result;
}

void MemoTable::count_miss(Record& record) {
  if (--record.credit < -most_credit) {
    record = {0, rest_after_misses};
  }
  if (++misses_ > entries_.size() && entries_.size() < most_entries) {
    entries_ = std::vector<Entry>(4 * entries_.size());
  }
}

void MemoTable::remember(std::uint32_t memo, Result result, const Word* next) {
  if (pending_ == nullptr) {
    return;
  }
  pending_->result = result;
  const Footprint& writes = memos_[memo].writes;
  for (std::size_t i = 0; i < writes.size() && writes[i].mask != 0; ++i) {
    pending_->written[i] = next[writes[i].word] & writes[i].mask;
  }
}

}  // namespace doxa::interpreter
