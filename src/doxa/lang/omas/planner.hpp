#pragma once

#include <functional>

#include "doxa/lang/omas/effect_tree.hpp"
#include "doxa/lang/omas/situation.hpp"

namespace doxa::omas {

/// Thrown when one step draws more fresh individuals of a type than the type has names.
struct OutOfNames : std::exception {};

/// Called now and then during long work. It may throw Stopped.
using KeepAlive = std::function<void()>;

/// Turns the protocols, rules and joins of a model into effect trees for the state that a Situation
/// holds. Fresh individuals get stand-in names, which the state neither holds nor pins.
class Planner {
 public:
  explicit Planner(Situation& situation)
      : situation_(situation), specification_(situation.specification()) {}

  /// Visits trees that together hold every step, while `visit` returns true. There is one for each
  /// combination of the actions that some effect observes; the other actions only fork inside a
  /// tree. Returns false if steps were left out in which more agents join than the bound allows.
  bool plan_steps(const KeepAlive& keep_alive, const std::function<bool(const EffectTree&)>& visit);
  /// A tree for one random choice of actions and joiners, or null if there is no step.
  const EffectTree* plan_random_step(Random& random, const KeepAlive& keep_alive);
  /// A tree for effects that belong to no agent.
  const EffectTree& plan_effects(const Block& effects, const KeepAlive& keep_alive);

 private:
  using BranchId = EffectTree::BranchId;
  using ForkId = EffectTree::ForkId;
  using Options = std::span<const Move>;

  /// How many stand-ins of each type are in use: first for `new`, and then for `any`.
  using Drawn = std::array<std::uint8_t, 2 * type_limit>;

  /// Branches that exclude each other share their stand-ins.
  class Alternatives {
   public:
    explicit Alternatives(Drawn& drawn) : drawn_(drawn), start_(drawn), most_(drawn) {}
    Alternatives(const Alternatives&) = delete;
    Alternatives& operator=(const Alternatives&) = delete;
    ~Alternatives() {
      next();
      drawn_ = most_;
    }
    void next() {
      std::ranges::transform(most_, drawn_, most_.begin(), std::ranges::max);
      drawn_ = start_;
    }

   private:
    Drawn& drawn_;
    Drawn start_;
    Drawn most_;
  };

  struct Joiner {
    Individual who = nobody;
    ForkId ways = 0;
    /// Fresh joiners of a type are alike, so each but the first comes only with the one before it.
    bool follows_previous = false;
  };
  using Party = std::vector<std::size_t>;  ///< Indices of joiners, ascending.

  void begin(const KeepAlive& keep_alive);
  Individual stand_in(std::size_t supply, std::size_t ordinal);
  std::vector<Individual> draw_range(const Variable& variable);
  void for_each_binding(const std::vector<Variable>& variables, const Formula& condition,
                        SlotValues& assignment, const std::function<void()>& visit);

  void list_moves();
  static std::vector<Options> classes_of(const std::vector<Move>& moves,
                                         const Specification& model);
  void plan_turn(std::span<const Options> turn);
  void add_block(const Block& block, SlotValues& assignment, BranchId branch);
  void add_effect(const Effect& effect, SlotValues& assignment, BranchId branch);
  void add_change(const Effect& effect, const SlotValues& assignment, BranchId branch);
  void add_reactions(const Effect& effect, SlotValues& assignment, BranchId branch);

  void list_joiners(std::size_t most_fresh);
  bool list_joiner(Individual who, bool follows_previous);
  bool has_room(const Party& party, TypeId type, std::size_t more = 1) const;
  bool admits(const Party& party, std::size_t joiner) const;
  void add_party(const Party& party, ForkId fork);
  bool add_all_parties();
  bool add_lone_joiners();

  Situation& situation_;
  const Specification& specification_;
  const KeepAlive* keep_alive_ = nullptr;
  EffectTree tree_;
  Drawn drawn_{};
  Drawn drawn_by_moves_{};
  std::array<std::vector<Individual>, 2 * type_limit> stand_ins_;
  std::array<unsigned, type_limit> next_index_{};
  std::vector<std::vector<Move>> moves_;  ///< By active agent.
  std::vector<Joiner> joiners_;
  Individual joining_ = nobody;  ///< The agent whose join effects are being read.
};

}  // namespace doxa::omas
