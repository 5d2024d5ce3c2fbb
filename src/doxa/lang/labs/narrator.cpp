#include "doxa/lang/labs/narrator.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/words.hpp"

namespace doxa::labs {
namespace {

std::string value_text(const Declaration& declaration, Value value) {
  return value == undef && declaration.starts_undef() ? "undef" : std::to_string(value);
}

/// "x <- 3".
std::string store_text(const Declaration& declaration, std::size_t cell, Value value) {
  return fmt::format("{} {} {}", cell_name(declaration, cell), arrow_of(declaration.place),
                     value_text(declaration, value));
}

StepStory tell_start(const Storage& storage, const Valuation& state) {
  const Program& program = storage.program();
  StepStory story;
  story.native_lines.emplace_back("<initialization>");
  program.for_each_variable([&](DeclarationId id, AgentId agent) {
    const Declaration& declaration = program.declarations[id];
    const std::string head =
        declaration.place == Place::Environment ? "\t" : program.agent_name(agent) + ":\t";
    const std::vector<VariableId>& cells = storage.cells(id, agent);
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      const Value value = storage.decode(cells[cell], state[cells[cell]]);
      story.native_lines.push_back(head + store_text(declaration, cell, value));
    }
  });
  story.native_lines.emplace_back("<end initialization>");
  return story;
}

/// Every expression of the script, in rising order.
std::vector<Expr> expressions_of(const Script& script) {
  std::vector<Expr> list{script.actor};
  for (const Write& write : script.writes) {
    list.insert(list.end(), {write.cell, write.value});
  }
  for (const Delivery& delivery : script.deliveries) {
    list.insert(list.end(), {delivery.sender, delivery.happens});
    for (const auto* part : {&delivery.codes, &delivery.receives, &delivery.objects}) {
      list.insert(list.end(), part->begin(), part->end());
    }
  }
  std::ranges::sort(list);
  return list;
}

class StepTeller {
 public:
  StepTeller(const Storage& storage, const Script& script, const Valuation& before)
      : storage_(storage),
        program_(storage.program()),
        script_(script),
        expressions_(expressions_of(script)),
        values_(storage.graph().evaluate(expressions_, before)) {}

  StepStory tell() {
    if (script_.edge != nullptr) {
      tell_action();
    }
    for (const Delivery& delivery : script_.deliveries) {
      if (value(delivery.happens) != 0) {
        tell_delivery(delivery);
      }
    }
    if (story_.native_lines.empty()) {
      story_.native_lines = {"<step bound reached>"};
      story_.deeds = {{.text = "the run has taken all its steps, and stands still"}};
    }
    return std::move(story_);
  }

 private:
  Value value(Expr expr) const {
    return values_[std::ranges::lower_bound(expressions_, expr) - expressions_.begin()];
  }

  void tell_action() {
    const std::string actor = program_.agent_name(value(script_.actor));
    std::vector<std::string> stores;
    for (const Write& write : script_.writes) {
      stores.push_back(store_text(program_.declarations[write.declaration], value(write.cell),
                                  value(write.value)));
      story_.native_lines.push_back(fmt::format("{}:\t{}", actor, stores.back()));
    }
    Deed deed{actor, "stores " + joined(stores, ", "), script_.edge->process->location};
    if (script_.edge->skips_conditional()) {
      const std::string condition = spelling(script_.edge->process->condition.location);
      story_.native_lines.push_back(fmt::format("<{}: '{}' is false>", actor, condition));
      deed.text = fmt::format("finds '{}' false, and goes on", condition);
    } else if (stores.empty()) {
      story_.native_lines.push_back(fmt::format("<{}: skip>", actor));
      deed.text = "takes a step that stores nothing";
    }
    story_.deeds.push_back(std::move(deed));
  }

  /// The stores that a receiver makes.
  std::vector<std::string> payload(const Delivery& delivery, AgentId sender) const {
    std::vector<std::string> stores;
    for (const DeclarationId id : program_.tuples[delivery.tuple].variables) {
      const std::vector<VariableId>& cells = storage_.cells(id, sender);
      for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        const Value sent = storage_.decode(cells[cell], value(delivery.codes[stores.size()]));
        stores.push_back(store_text(program_.declarations[id], cell, sent));
      }
    }
    return stores;
  }

  void tell_delivery(const Delivery& delivery) {
    const auto sender = static_cast<AgentId>(value(delivery.sender));
    const std::string name = program_.agent_name(sender);
    const std::string tuple = program_.tuple_name(delivery.tuple);
    const char* verb = delivery.kind == MessageKind::Propagate ? "propagate" : "confirm";
    const std::vector<std::string> stores = payload(delivery, sender);
    const std::string content = joined(stores, ", ");
    const DeclarationId first = program_.tuples[delivery.tuple].variables[0];
    story_.deeds.push_back(
        {name, fmt::format("{}s '{}'", verb, tuple), program_.declarations[first].name.location});
    story_.native_lines.push_back(fmt::format("<{}: {} '{}'>", name, verb, tuple));

    const std::vector<AgentId>& members = program_.members_of(delivery.tuple);
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (value(delivery.receives[i]) != 0) {
        const std::string receiver = program_.agent_name(members[i]);
        for (const std::string& store : stores) {
          story_.native_lines.push_back(fmt::format("{}:\t{}", receiver, store));
        }
        story_.messages.push_back({name, receiver, content});
      } else if (value(delivery.objects[i]) != 0) {
        const std::string receiver = program_.agent_name(members[i]);
        story_.messages.push_back({name, receiver, fmt::format("confirm '{}'", tuple)});
        story_.deeds.push_back(
            {receiver, fmt::format("has a newer '{}', and will propagate it", tuple)});
      }
    }
    story_.native_lines.push_back(fmt::format("<end {}>", verb));
  }

  const Storage& storage_;
  const Program& program_;
  const Script& script_;
  std::vector<Expr> expressions_;
  std::vector<Value> values_;
  StepStory story_;
};

/// The guards need not be all that is missing: a step that reads `undef` is blocked too.
std::string blocked_text(const Edge& edge) {
  std::string guards;
  for (const Test& test : edge.tests) {
    if (test.kind == Test::Kind::Guard) {
      guards += fmt::format("{} '{}'", guards.empty() ? ", which needs" : " and",
                            spelling(test.condition->location));
    }
  }
  return "cannot take its next step" + guards;
}

std::vector<Deed> tell_stop(const Storage& storage, const Inference& inference,
                            const Valuation& state) {
  const Program& program = storage.program();
  std::vector<Deed> deeds;
  for (AgentId agent = 0; agent < program.agent_count(); ++agent) {
    if (storage.turn() && state[*storage.turn()] != agent) {
      continue;
    }
    const std::string name = program.agent_name(agent);
    const std::string opening = storage.turn() ? "has the turn, but " : "";
    const auto point = static_cast<std::size_t>(state[storage.control(agent)]);
    const std::vector<Edge>& edges = inference.controls[program.species_by_agent[agent]].edges;
    const auto next = std::ranges::equal_range(edges, point, {}, &Edge::source);
    if (next.empty()) {
      deeds.push_back({name, opening + "has finished"});
    }
    for (const Edge& edge : next) {
      deeds.push_back({name, opening + blocked_text(edge), edge.process->location});
    }
  }
  return deeds;
}

}  // namespace

SystemNarrator make_narrator(const Storage& storage, const Inference& inference,
                             const std::vector<Script>& scripts) {
  return {[&storage](const Valuation& state) { return tell_start(storage, state); },
          [&storage, &scripts](const Firing& firing) {
            return StepTeller(storage, scripts[firing.transition], firing.before).tell();
          },
          [&storage, &inference](const Valuation& state) {
            return tell_stop(storage, inference, state);
          }};
}

}  // namespace doxa::labs
