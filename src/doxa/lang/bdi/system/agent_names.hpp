#pragma once

#include <atomic>
#include <optional>
#include <unordered_map>
#include <vector>

#include "doxa/lang/bdi/setup.hpp"
#include "doxa/lang/bdi/system/lazy_table.hpp"
#include "doxa/model/partitioned.hpp"

namespace doxa::bdi {

/// Finds and changes the names of agents in terms. A name stands as an atom, as a word in a string,
/// or in the thread of a question. Threads may share it.
class AgentNames final : public SpellingWatch {
 public:
  using References = std::vector<Silhouette::Reference>;

  AgentNames(Terms& terms, const std::vector<Member>& members);

  bool has_copies() const { return !fleets_.empty(); }
  /// Whether the agent is one of several copies of a declaration.
  bool is_copy(AgentId agent) const { return fleet_of_[agent].has_value(); }
  /// The copies of each declaration.
  const std::vector<std::vector<AgentId>>& fleets() const { return fleets_; }
  /// Whether anything has depended on the spelling of a name in the copy's fleet.
  bool is_told_apart(AgentId copy) const { return is_told_apart_[*fleet_of_[copy]]; }
  void tell_apart(AgentId agent) const;

  /// A hash that leaves out the names of copies, and the order of annotations.
  std::uint64_t shape(Term term) const { return summary(term) >> flag_bits; }
  bool has_copy(Term term) const { return (summary(term) & names_copy) != 0; }
  /// Appends one for each place in which a name stands. `role` is the place of the term itself.
  void add_references(Term term, std::uint64_t role, References& references) const;
  /// Each once, in ascending order.
  std::vector<AgentId> agents_in(std::span<const Term> all) const;
  /// With its annotations in order again.
  Term renamed(Term term, const Permutation& renaming) const;

  void note_spelling(Term term) const override;
  void note_order(std::span<const Term> items) const override;

 private:
  static constexpr unsigned flag_bits = 2;
  static constexpr std::uint64_t names_agent = 1;
  static constexpr std::uint64_t names_copy = 2;

  /// A word that stands for an agent.
  struct Naming {
    AgentId agent = 0;
    std::optional<std::size_t> thread;  ///< Its serial number, if it is one of the agent's.
  };

  std::optional<Naming> naming_of(std::string_view word) const;
  /// Calls `visit` for each piece of an atom or a string, with what it names.
  template <typename Visit>
  void for_each_word(Term text, const Visit& visit) const;
  /// The shape, and the two flags.
  std::uint64_t summary(Term term) const {
    return summaries_.get(term, [&] { return summarise(term); });
  }
  std::uint64_t summarise(Term term) const;

  Terms& terms_;
  std::vector<std::string> names_;
  std::vector<Term> atoms_;
  std::unordered_map<std::string_view, AgentId> by_name_;
  std::unordered_map<Term, AgentId> by_atom_;
  std::vector<std::vector<AgentId>> fleets_;
  std::vector<std::optional<std::size_t>> fleet_of_;
  mutable std::vector<std::atomic<bool>> is_told_apart_;  ///< By fleet.
  LazyNumbers<std::uint64_t> summaries_;
};

}  // namespace doxa::bdi
