#include "doxa/model/system/interpreter/narration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "doxa/base/vectors.hpp"

namespace doxa::interpreter {
namespace {

std::string owner_name(const System& system, const Variable& variable) {
  return variable.owner ? system.agents[*variable.owner].name : std::string();
}

void add_fact(const System& system, VariableId id, Value value, std::vector<Fact>& facts) {
  const Variable& variable = system.variables[id];
  if (!variable.is_input && !variable.is_hidden) {
    facts.push_back({owner_name(system, variable), {}, variable.name, variable.name_of(value)});
  }
}

std::string percent_escaped(std::string text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ';' || text[at] == '=' || text[at] == '%') {
      text.replace(at, 1, fmt::format("%{:02X}", static_cast<int>(text[at])));
    }
  }
  return text;
}

std::string saved_name(const System& system, const Variable& variable) {
  return percent_escaped(variable.owner ? owner_name(system, variable) + "." + variable.name
                                        : variable.name);
}

std::optional<Value> read_saved_value(const Variable& variable, std::string_view text) {
  for (std::size_t i = 0; i < variable.value_names.size(); ++i) {
    if (percent_escaped(variable.value_names[i]) == text) {
      return variable.range.low + static_cast<Value>(i);
    }
  }
  Value value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  if (!variable.range.contains(value) || variable.name_of(value) != text) {
    return std::nullopt;
  }
  return value;
}

}  // namespace

std::vector<Fact> describe_state(const System& system, const Valuation& values) {
  std::vector<Fact> facts;
  for (VariableId id = 0; id < system.variables.size(); ++id) {
    add_fact(system, id, values[id], facts);
  }
  return facts;
}

std::vector<Fact> describe_difference(const System& system, const FrameLayout& layout,
                                      const Word* state, const Word* other) {
  std::vector<Fact> facts;
  const std::size_t count = system.variables.size();
  for (VariableId id = 0; id < count; ++id) {
    const Slot& slot = layout[id];
    if (!slot.is_input && ((state[slot.word] ^ other[slot.word]) & slot.mask) != 0) {
      add_fact(system, id, slot.read(state), facts);
    }
  }
  return facts;
}

StepStory tell_plainly(const System& system, std::size_t transition, const Valuation& inputs) {
  const Transition& fired = system.transitions[transition];
  const auto deed = [&](std::optional<AgentId> mover) {
    Deed told{mover ? system.agents[*mover].name : std::string(), fired.label, fired.location};
    const char* joint = " with ";
    for (const VariableId id : fired.inputs) {
      const Variable& input = system.variables[id];
      if (!input.is_hidden && (!input.owner || input.owner == mover)) {
        told.text += fmt::format("{}{} = {}", joint, input.name, input.name_of(inputs[id]));
        joint = ", ";
      }
    }
    return told;
  };
  return {fired.movers.empty() ? std::vector{deed(std::nullopt)} : transformed(fired.movers, deed)};
}

std::string save_state(const System& system, const Valuation& values) {
  std::string text;
  for (VariableId id = 0; id < system.variables.size(); ++id) {
    const Variable& variable = system.variables[id];
    if (!variable.is_input) {
      text.append(text.empty() ? "" : ";").append(saved_name(system, variable)).append("=");
      text += percent_escaped(variable.name_of(values[id]));
    }
  }
  return text;
}

std::optional<Valuation> load_state(const System& system, std::string_view text) {
  std::unordered_map<std::string_view, std::string_view> given;
  while (!text.empty()) {
    const std::string_view entry = text.substr(0, text.find(';'));
    const std::size_t sign = entry.find('=');
    if (sign == std::string_view::npos ||
        !given.emplace(entry.substr(0, sign), entry.substr(sign + 1)).second) {
      return std::nullopt;
    }
    text.remove_prefix(std::min(entry.size() + 1, text.size()));
  }
  Valuation values;
  for (const Variable& variable : system.variables) {
    std::optional<Value> value = variable.range.low;
    if (!variable.is_input) {
      const auto entry = given.extract(saved_name(system, variable));
      value = entry ? read_saved_value(variable, entry.mapped()) : std::nullopt;
    }
    if (!value) {
      return std::nullopt;
    }
    values.push_back(*value);
  }
  return given.empty() ? std::optional(std::move(values)) : std::nullopt;
}

}  // namespace doxa::interpreter
