// Agents are coloured by their own parts and by the places in which other parts name them, and each
// class is sorted by colour. Where agents name each other, colours are refined and ties broken as
// in nauty (McKay, 1981), but without backtracking. Any renaming is sound, so a poor colouring only
// leaves more states.
#include "doxa/engine/explicit/reduce/canonizer.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "doxa/base/vectors.hpp"

namespace doxa::explicit_engine {

Canonizer::Canonizer(GroupStepper& groups, const SymmetryClasses& classes, std::size_t agents)
    : groups_(groups),
      classes_(classes),
      sorted_(classes),
      is_movable_(agents + 1),
      colours_(agents + 1),
      neighbours_(agents),
      renaming_(indices_below<AgentId>(agents)),
      swapped_(groups.stepper().width()) {
  for (const std::vector<AgentId>& members : classes) {
    for (const AgentId agent : members) {
      is_movable_[agent] = true;
    }
  }
}

void Canonizer::colour(const Word* state, std::span<const Word> marks) {
  const auto owners = static_cast<AgentId>(colours_.size());
  std::ranges::fill(colours_, Colour{.holder = owners});
  links_.clear();
  for (AgentId owner = 0; owner < owners; ++owner) {
    const Silhouette& part = groups_.silhouette(state, owner);
    if (is_movable_[owner]) {
      colours_[owner].rest += hash_combine(part.shape, marks.empty() ? 0 : marks[owner]);
    }
    for (const auto& [agent, role] : part.references) {
      Colour& named = colours_[agent];
      if (is_movable_[owner] && is_movable_[agent]) {
        links_.push_back({owner, agent, role});
      } else if (is_movable_[owner]) {
        colours_[owner].rest += hash_combine(role, agent);
      } else if (named.holder == owners) {
        named = {owner, role, named.rest};
      } else {
        named.rest += hash_combine(role, owner);
      }
    }
  }
}

void Canonizer::refine() {
  const auto hash_of = [&](AgentId agent) {
    const Colour& own = colours_[agent];
    return hash_combine(hash_combine(own.holder, own.role), own.rest);
  };
  std::ranges::fill(neighbours_, 0);
  for (const auto& [from, to, role] : links_) {
    neighbours_[from] += hash_combine(role, hash_of(to));
    neighbours_[to] += hash_combine(~role, hash_of(from));
  }
  for (AgentId agent = 0; agent < neighbours_.size(); ++agent) {
    colours_[agent].rest = hash_combine(colours_[agent].rest, neighbours_[agent]);
  }
}

/// Returns the number of colours.
std::size_t Canonizer::sort_classes() {
  std::size_t count = 0;
  for (std::size_t i = 0; i < classes_.size(); ++i) {
    std::vector<AgentId>& members = sorted_[i] = classes_[i];
    // Few agents change between one state and the next, so insertion is quickest.
    for (std::size_t next = 1; next < members.size(); ++next) {
      for (std::size_t at = next; at > 0 && colours_[members[at]] < colours_[members[at - 1]];
           --at) {
        std::swap(members[at], members[at - 1]);
      }
    }
    for (std::size_t at = 0; at < members.size(); ++at) {
      count += at == 0 || colours_[members[at]] != colours_[members[at - 1]] ? 1 : 0;
    }
  }
  return count;
}

bool Canonizer::single_out() {
  for (const std::vector<AgentId>& members : sorted_) {
    for (std::size_t at = 1; at < members.size(); ++at) {
      const AgentId agent = members[at - 1];
      if (colours_[agent] == colours_[members[at]] && contains(links_, agent, &Link::from)) {
        colours_[agent].rest = hash_combine(colours_[agent].rest, at);
        return true;
      }
    }
  }
  return false;
}

const Permutation& Canonizer::order(const Word* state, std::span<const Word> marks) {
  colour(state, marks);
  std::size_t count = sort_classes();
  for (std::size_t round = 0; !links_.empty() && round < 2 * renaming_.size(); ++round) {
    refine();
    const std::size_t before = std::exchange(count, sort_classes());
    if (count == before && !single_out()) {
      break;
    }
  }
  is_identity_ = sorted_ == classes_;
  for (std::size_t i = 0; i < classes_.size(); ++i) {
    for (std::size_t at = 0; at < classes_[i].size(); ++at) {
      renaming_[sorted_[i][at]] = classes_[i][at];
    }
  }
  return renaming_;
}

std::span<const Canonizer::Twins> Canonizer::twins(const Word* state, std::span<const Word> marks) {
  colour(state, marks);
  std::iota(renaming_.begin(), renaming_.end(), 0);
  twins_.clear();
  for (const std::vector<AgentId>& members : classes_) {
    for (std::size_t at = 1; at < members.size(); ++at) {
      const AgentId earlier = members[at - 1];
      const AgentId agent = members[at];
      if (colours_[earlier] != colours_[agent] ||
          (!marks.empty() && marks[earlier] != marks[agent])) {
        continue;
      }
      std::swap(renaming_[earlier], renaming_[agent]);
      groups_.rename(state, renaming_, swapped_.data());
      std::swap(renaming_[earlier], renaming_[agent]);
      if (std::equal(swapped_.begin(), swapped_.end(), state)) {
        twins_.emplace_back(earlier, agent);
      }
    }
  }
  return twins_;
}

}  // namespace doxa::explicit_engine
