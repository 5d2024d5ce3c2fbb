#include "doxa/engine/bdd/machine/splitter.hpp"

#include <algorithm>

#include "doxa/engine/bdd/machine/merging.hpp"

namespace doxa::bdd_engine {
namespace {

class TransitionSplitter {
 public:
  TransitionSplitter(Symbols& symbols, const PartSink& sink) : symbols_(symbols), sink_(sink) {}

  void run(const Transition& transition, const std::optional<VariableId>& scheduler) {
    Draft draft;
    for (const Expr conjunct : symbols_.system().expressions.conjuncts(transition.guard)) {
      draft.guard.push_back(symbols_.condition(conjunct));
    }
    for (const VariableId input : transition.inputs) {
      draft.guard.push_back(symbols_.in_domain(input));
    }
    for (const Block& block : transition.blocks) {
      Options& options = draft.blocks.emplace_back();
      for (const Command& command : block.commands) {
        options.push_back(translate(command));
      }
    }
    split(std::move(draft), scheduler ? symbols_.bits(*scheduler) : std::span<const Var>(),
          Bdd::all());
  }

 private:
  /// A command: its guard, and an event for each variable that it may change.
  struct Option {
    Bdd guard;
    std::vector<Event> stores;
  };
  using Options = std::vector<Option>;

  struct Draft {
    std::vector<Bdd> guard;
    std::vector<Bdd> needs;  ///< What the blocks that change nothing need to be enabled.
    std::vector<Options> blocks;
  };

  Option translate(const Command& command) {
    Option option{symbols_.condition(command.guard), {}};
    for (const Assignment& assignment : command.assignments) {
      if (symbols_.structure().changes_something(assignment)) {
        option.stores.push_back(
            {symbols_.stores(assignment), symbols_.cube({&assignment.variable, 1})});
      }
    }
    return option;
  }

  /// Drops what is idle. Returns false if no step is left.
  static bool simplify(Draft& draft) {
    const auto is_idle = [](const Event& store) {
      return store.relation == unchanged(store.written);
    };
    for (Options& options : draft.blocks) {
      std::vector<Bdd> idle_guards;
      std::erase_if(options, [&](Option& option) {
        std::erase_if(option.stores, is_idle);
        if (option.stores.empty()) {
          idle_guards.push_back(option.guard);
        }
        return option.stores.empty() || option.guard.empty();
      });
      Bdd idles = union_of(std::move(idle_guards));
      if (options.empty()) {
        draft.needs.push_back(std::move(idles));
      } else if (!idles.empty()) {
        options.push_back({std::move(idles), {}});
      }
    }
    std::erase_if(draft.blocks, [](const Options& options) { return options.empty(); });
    std::erase(draft.guard, Bdd::all());
    std::erase(draft.needs, Bdd::all());
    return std::ranges::count(draft.guard, Bdd()) + std::ranges::count(draft.needs, Bdd()) == 0;
  }

  static Draft assuming(Draft draft, Var bit, bool value) {
    const Bdd literal = Bdd::literal(bit, value);
    const Bdd cube = Bdd::literal(bit);
    const auto assume = [&](Bdd& function) { function = and_exists(function, literal, cube); };
    std::ranges::for_each(draft.guard, assume);
    std::ranges::for_each(draft.needs, assume);
    for (Options& options : draft.blocks) {
      for (Option& option : options) {
        assume(option.guard);
        if (option.guard.empty()) {
          option.stores.clear();
        }
        for (Event& store : option.stores) {
          assume(store.relation);
        }
      }
    }
    return draft;
  }

  /// Decides the scheduler's bits one by one, so each command is met a logarithmic number of times.
  void split(Draft draft, std::span<const Var> undecided, const Bdd& decided) {
    if (!simplify(draft)) {
      return;
    }
    if (undecided.empty() || draft.blocks.empty()) {
      draft.needs.push_back(decided);
      emit(draft);
      return;
    }
    const Var bit = undecided.back();
    for (const bool value : {false, true}) {
      split(assuming(draft, bit, value), undecided.first(undecided.size() - 1),
            decided & Bdd::literal(bit, value));
    }
  }

  static void add_apart(const Option& option, std::vector<Factor>& factors,
                        std::vector<Bdd>& written) {
    factors.emplace_back(option.guard);
    for (const Event& store : option.stores) {
      factors.emplace_back(store.relation);
      written.push_back(store.written);
    }
  }

  static Event any_of(const Options& options) {
    std::vector<Event> events;
    for (const Option& option : options) {
      std::vector<Bdd> parts{option.guard};
      std::vector<Bdd> written;
      for (const Event& store : option.stores) {
        parts.push_back(store.relation);
        written.push_back(store.written);
      }
      events.push_back({intersection_of(std::move(parts)), intersection_of(std::move(written))});
    }
    const auto merge = [](const Event& left, const Event& right) {
      return std::optional(either_event(left, right));
    };
    return merge_neighbours<Event>(events, merge).front();
  }

  void emit(const Draft& draft) const {
    const std::vector<Factor> guard(draft.guard.begin(), draft.guard.end());
    std::vector<Factor> factors(draft.needs.begin(), draft.needs.end());
    if (draft.blocks.size() == 1) {
      for (const Option& option : draft.blocks.front()) {
        std::vector<Factor> own = factors;
        std::vector<Bdd> written;
        add_apart(option, own, written);
        sink_({guard, std::move(own), intersection_of(std::move(written))});
      }
      return;
    }
    std::vector<Bdd> written;
    for (const Options& options : draft.blocks) {
      if (options.size() == 1) {
        add_apart(options.front(), factors, written);
        continue;
      }
      const Event block = any_of(options);
      factors.emplace_back(block.relation);
      written.push_back(block.written);
    }
    sink_({guard, std::move(factors), intersection_of(std::move(written))});
  }

  Symbols& symbols_;
  const PartSink& sink_;
};

}  // namespace

void split_transition(Symbols& symbols, std::size_t transition, const PartSink& sink) {
  TransitionSplitter(symbols, sink)
      .run(symbols.system().transitions[transition], symbols.structure().scheduler(transition));
}

}  // namespace doxa::bdd_engine
