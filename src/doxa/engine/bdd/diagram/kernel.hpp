#pragma once

// What the files of this folder share, and nobody else sees.
//
// BuDDy keeps the nodes: it makes them unique, counts references and collects them. The recursive
// operations are ours, because its own cannot be interrupted, cannot grow their cache while they
// run, and include neither the image under a partial relation nor saturation.

#include <array>
#include <cstdint>
#include <vector>

#include "doxa/engine/bdd/diagram/bdd.hpp"

namespace doxa::bdd_engine::kernel {

/// A node as BuDDy 2.4 lays it out. The Manager checks that when it starts.
struct Node {
  unsigned references : 10;
  unsigned level : 22;
  int low;  ///< -1 in a free node.
  int high;
  int hash;
  int next;
};

// The library exports these, but its header leaves them out.
extern "C" {
extern Node* bddnodes;
extern int bddfreepos;
int bdd_makenode(unsigned level, int low, int high);
int bdd_noderesize(int rehash);
}

using Ref = int;
constexpr Ref zero = 0;
constexpr Ref one = 1;
constexpr Ref missing = -1;

/// A level is the number of its variable. The two constants lie below every variable.
inline int level(Ref node) {
  return static_cast<int>(bddnodes[node].level);
}

struct Branches {
  Ref low;
  Ref high;
};

inline Branches branches(Ref node, int at_level) {
  const Node& stored = bddnodes[node];
  return static_cast<int>(stored.level) == at_level ? Branches{stored.low, stored.high}
                                                    : Branches{node, node};
}

/// What is left of a cube from a level down.
inline Ref cube_from(Ref cube, int at_level) {
  while (level(cube) < at_level) {
    cube = bddnodes[cube].high;
  }
  return cube;
}

/// Keeps an unfinished operation's result from the collector while it is in scope.
class Held {
 public:
  explicit Held(Ref held) : node(held), below(top) { top = this; }
  Held(const Held&) = delete;
  Held& operator=(const Held&) = delete;
  ~Held() { top = below; }

  Ref node;
  Held* below;
  static inline Held* top = nullptr;
};

enum class Code : std::uint32_t {
  And,
  Or,
  Minus,
  Xor,
  Meets,
  Within,
  IfThenElse,
  AndExists,
  Swap,
  Unchanged,
  Image,
  Preimage,
  // From here on, the third operand is a tag and no node.
  StepAll,
  Saturate,
};

/// An operation with its operands. The code lies in the two top bits of the first two words.
struct Key {
  static constexpr int node_bits = 30;
  static constexpr std::uint32_t node_mask = (1U << node_bits) - 1;

  Key() = default;
  Key(Code code, Ref left, Ref right, std::uint32_t extra = 0)
      : first(left | (static_cast<std::uint32_t>(code) >> 2 << node_bits)),
        second(right | (static_cast<std::uint32_t>(code) << node_bits)),
        third(extra) {}

  Code code() const { return static_cast<Code>((first >> node_bits << 2) | (second >> node_bits)); }
  bool operator==(const Key&) const = default;

  std::uint32_t first = 0;
  std::uint32_t second = 0;
  std::uint32_t third = 0;
};

/// One result for each hash value. An empty entry says, rightly, that false and false is false.
struct Cache {
  struct Entry {
    Key key;
    Ref result = zero;
  };

  Entry& slot(const Key& key) {
    const std::uint64_t mixed = (key.first * 0x9e3779b97f4a7c15ULL) +
                                (key.second * 0xd6e8feb86659fd93ULL) +
                                (key.third * 0x2d358dccaa6c78a5ULL);
    return entries[mixed >> shift];
  }

  std::vector<Entry> entries;
  int shift = 0;
};

inline Cache cache;
inline std::uint64_t work = 0;
inline std::uint64_t next_pause = 0;
/// The latest results, alive or not: the diagrams that the work is being spent on.
inline std::array<Ref, 64> recent{};
inline std::size_t results_given = 0;

/// Looks at the limits, and may throw.
void pause();
/// Frees or adds nodes, and may throw.
void make_room(Ref low, Ref high);

inline Ref recall(const Key& key) {
  const Cache::Entry& entry = cache.slot(key);
  if (entry.key == key) {
    return entry.result;
  }
  if (++work >= next_pause) [[unlikely]] {
    pause();
  }
  return missing;
}

inline Ref remember(const Key& key, Ref result) {
  cache.slot(key) = {key, result};
  return result;
}

inline Ref make(int at_level, Ref low, Ref high) {
  if (low == high) {
    return low;
  }
  if (bddfreepos == 0) [[unlikely]] {
    make_room(low, high);
  }
  return bdd_makenode(at_level, low, high);
}

inline Bdd give(Ref result) {
  if (result > one) {
    recent[results_given++ % recent.size()] = result;
  }
  return Bdd(result);
}

/// Every node below the `roots`, themselves included and the constants left out. The list is cut
/// off once it is longer than `most`.
std::vector<Ref> nodes_under(std::span<const Ref> roots, std::size_t most = SIZE_MAX);

Ref conjoin(Ref left, Ref right);
Ref disjoin(Ref left, Ref right);

}  // namespace doxa::bdd_engine::kernel
