// A snapshot is the heap as a copying collector (Cheney's) would leave it: breadth first from the
// static fields and then from the live registers. That order depends on no address, so it is
// canonical, and restoring is one copy. The words are the heap's length, the heap without the
// constants, and then, during a call, the fuse, the frames, their live registers and the warnings.

#include <fmt/core.h>

#include <algorithm>

#include "doxa/java/machine/state.hpp"

namespace doxa::java {
namespace {

Word* room_for_copy(MachineState& state) {
  if (state.forwarded.size() < state.top) {
    state.forwarded.resize(state.heap.size());
    state.scratch.resize(state.heap.size());
  }
  return state.scratch.data();
}

class HeapCopier {
 public:
  /// `copy` has room for all of the heap but the constants.
  HeapCopier(MachineState& state, Word* copy, bool drops_weak)
      : state_(state),
        heap_(state.heap.data()),
        classes_(state.image->classes.data()),
        forwarded_(state.forwarded.data()),
        copy_(copy),
        first_(state.statics()),
        size_(state.image->statics.size),
        scanned_(size_),
        drops_weak_(drops_weak) {
    std::copy_n(heap_ + first_, size_, copy_);
    scan_fields(state.image->statics, copy_);
    scan();
  }

  void forward(Word& slot) {
    const Ref object = slot;
    if (object < first_) {
      return;
    }
    if (forwarded_[object] == null_ref) {
      const std::uint32_t size = state_.size_of(heap_ + object);
      for (std::uint32_t index = 0; index < size; ++index) {
        copy_[size_ + index] = heap_[object + index];
      }
      forwarded_[object] = first_ + size_;
      state_.copied.push_back(object);
      size_ += size;
    }
    slot = forwarded_[object];
  }

  void forward_double(Word* slot) {
    if (slot[1] == random_tag) {
      forward(slot[0]);
    }
  }

  /// The number of words in the copy.
  std::uint32_t finish(std::vector<Ref>* origins) {
    scan();
    if (origins != nullptr) {
      *origins = state_.copied;
    }
    for (const std::uint32_t slot : state_.weak_slots) {
      copy_[slot] = copy_[slot] < first_ ? copy_[slot] : forwarded_[copy_[slot]];
    }
    for (const Ref object : state_.copied) {
      forwarded_[object] = null_ref;
    }
    state_.weak_slots.clear();
    state_.copied.clear();
    return size_;
  }

 private:
  void scan_fields(const ClassLayout& layout, Word* object) {
    for (const std::uint32_t offset : layout.references) {
      forward(object[offset]);
    }
    for (const std::uint32_t offset : layout.doubles) {
      forward_double(object + offset);
    }
    for (const std::uint32_t offset : layout.weak_references) {
      if (drops_weak_) {
        state_.weak_slots.push_back(object + offset - copy_);
      } else {
        forward(object[offset]);
      }
    }
  }

  void scan() {
    while (scanned_ < size_) {
      Word* object = copy_ + scanned_;
      const ClassLayout& layout = classes_[object[0]];
      if (layout.size != 0) {
        scan_fields(layout, object);
        scanned_ += layout.size;
        continue;
      }
      for (Word index = 0; layout.element_kind == Kind::Reference && index < object[1]; ++index) {
        forward(object[array_header + index]);
      }
      for (Word index = 0; layout.element_kind == Kind::Double && index < object[1]; ++index) {
        forward_double(object + array_header + 2 * index);
      }
      scanned_ += state_.size_of(object);
    }
  }

  MachineState& state_;
  const Word* heap_;
  const ClassLayout* classes_;
  Ref* forwarded_;
  Word* copy_;
  Ref first_;
  std::uint32_t size_;
  std::uint32_t scanned_;
  bool drops_weak_;
};

}  // namespace

std::vector<bool> Machine::Contents::shared_objects() {
  std::vector<Ref> origins;
  HeapCopier(*this, room_for_copy(*this), true).finish(&origins);
  std::vector<bool> shared(top);
  for (const Ref object : origins) {
    shared[object] = true;
  }
  return shared;
}

void Machine::Contents::snapshot(std::vector<Word>& words, bool drops_weak,
                                 std::vector<Ref>* origins) {
  HeapCopier copier(*this, room_for_copy(*this), drops_weak);
  frame_words.clear();
  if (!frames.empty()) {
    frame_words = {fuse, static_cast<Word>(frames.size())};
  }
  for (const Frame& frame : frames) {
    frame_words.insert(frame_words.end(), {frame.method, frame.pc, frame.base});
  }
  for_live_registers(*image, frames, [&](std::uint32_t slot, Liveness liveness) {
    Word halves[2];
    store_wide(halves, stack[slot]);
    if (liveness == Liveness::Reference) {
      copier.forward(halves[0]);
    } else if (liveness == Liveness::Double) {
      copier.forward_double(halves);
    }
    frame_words.insert(frame_words.end(), halves, halves + 2);
  });
  for (std::size_t index = 0; !frames.empty() && index < warnings.size(); ++index) {
    frame_words.insert(frame_words.end(), warnings[index].begin(), warnings[index].end());
  }
  const std::uint32_t size = copier.finish(origins);
  words.assign(1, size);
  words.insert(words.end(), scratch.begin(), scratch.begin() + size);
  words.insert(words.end(), frame_words.begin(), frame_words.end());
}

void Machine::Contents::restore(std::span<const Word> words) {
  top = statics() + words[0];
  if (heap.size() < top) {
    heap.resize(top + top / 2);
  }
  std::copy_n(words.begin() + 1, words[0], heap.begin() + statics());
  collect_at = top + std::max(nursery_words, words[0]);
  frames.clear();
  warnings.clear();
  fuse = 0;
  if (words.size() == 1 + words[0]) {
    return;
  }
  const Word* next = &words[1 + words[0]];
  fuse = *next++;
  for (Word left = *next++; left > 0; --left, next += 3) {
    frames.push_back({next[0], next[1], next[2]});
    const std::size_t end = next[2] + image->methods[next[0]].registers + 1;
    stack.resize(std::max(stack.size(), end));
  }
  for_live_registers(*image, frames, [&](std::uint32_t slot, Liveness) {
    stack[slot] = load_wide(next);
    next += 2;
  });
  for (; next != words.data() + words.size(); next += 3) {
    warnings.push_back({next[0], next[1], next[2]});
  }
}

void Machine::Contents::collect() {
  std::vector<Word> words;
  snapshot(words, false);
  if (words[0] > max_heap_words) {
    throw LimitReached(fmt::format("more than {} MB of objects", max_heap_words >> 18));
  }
  restore(words);
}

}  // namespace doxa::java
