#include "doxa/driver/process/wire.hpp"

#include <cstring>
#include <type_traits>

namespace doxa {
namespace {

// Each record lists its fields once, for writing and for reading. The structured bindings stop
// compiling when a record gains a field that is not listed here.

void visit_fields(auto& wire, Path::Link& link) {
  auto& [path, position, own_position, agents, unrelated] = link;
  wire(path, position, own_position, agents, unrelated);
}

void visit_fields(auto& wire, Path& path) {
  auto& [states, loop, link, note] = path;
  wire(states, loop, link, note);
}

void visit_fields(auto& wire, ControllerNode& node) {
  auto& [state, choice, next, is_initial] = node;
  wire(state, choice, next, is_initial);
}

void visit_fields(auto& wire, Evidence& evidence) {
  auto& [paths, strategy, controller] = evidence;
  wire(paths, strategy, controller);
}

void visit_fields(auto& wire, Quantity& quantity) {
  auto& [value, lower, upper, exact] = quantity;
  wire(value, lower, upper, exact);
}

void visit_fields(auto& wire, Vacuity& vacuity) {
  auto& [kind, atom, hint] = vacuity;
  wire(kind, atom, hint);
}

void visit_fields(auto& wire, NumberedAnswer& numbered) {
  auto& [verdict, reason, vacuity, evidence, quantity, idle_triggers, rules_out_faults] =
      numbered.answer;
  wire(numbered.property, verdict, reason, vacuity, evidence, quantity, idle_triggers,
       rules_out_faults);
}

void visit_fields(auto& wire, Remark& remark) {
  auto& [severity, message, hint, file, line, column, width, line_text] = remark.diagnostic;
  wire(severity, message, hint, file, line, column, width, line_text, remark.path, remark.kind);
}

void visit_fields(auto& wire, Census& census) {
  auto& [complete, reason, states, transitions, deadlocks, reductions] = census;
  wire(complete, reason, states, transitions, deadlocks, reductions);
}

void visit_fields(auto& wire, std::pair<std::string, Truth>& answer) {
  wire(answer.first, answer.second);
}

void visit_fields(auto& wire, Finding& finding) {
  auto& [kind, subject, text, answers, location] = finding;
  wire(kind, subject, text, answers, location);
}

void visit_fields(auto& wire, Progress& progress) {
  auto& [phase, states] = progress;
  wire(phase, states);
}

void visit_fields(auto& wire, Failure& failure) {
  wire(failure.is_bad_input, failure.message, failure.hint);
}

/// Moves values between memory and bytes. `Transfer` copies raw bytes one way or the other.
template <typename Transfer>
class Wire {
 public:
  explicit Wire(Transfer transfer) : transfer_(transfer) {}

  void operator()(auto&... values) { (pass(values), ...); }

 private:
  template <typename Value>
  void pass(std::optional<Value>& optional) {
    bool present = optional.has_value();
    pass(present);
    if (present && !optional) {
      optional = Value{};
    }
    if (present) {
      pass(*optional);
    }
  }

  template <typename Value>
  void pass(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      transfer_(&value, sizeof value);
    } else if constexpr (requires { value.resize(0); }) {
      std::size_t size = value.size();
      pass(size);
      value.resize(size);
      for (auto& item : value) {
        pass(item);
      }
    } else {
      visit_fields(*this, value);
    }
  }

  Transfer transfer_;
};

struct FrameHeader {
  std::size_t kind = 0;
  std::size_t bytes = 0;
};

template <std::size_t Kind = 0>
WireMessage blank_message(std::size_t kind) {
  if constexpr (Kind < std::variant_size_v<WireMessage>) {
    return kind == Kind ? WireMessage(std::in_place_index<Kind>) : blank_message<Kind + 1>(kind);
  } else {
    throw InternalError("an engine sent a message of no known kind");
  }
}

}  // namespace

std::string encode_message(WireMessage message) {
  std::string bytes(sizeof(FrameHeader), '\0');
  Wire wire([&](void* data, std::size_t size) { bytes.append(static_cast<char*>(data), size); });
  std::visit(wire, message);
  const FrameHeader header{message.index(), bytes.size() - sizeof(FrameHeader)};
  std::memcpy(bytes.data(), &header, sizeof header);
  return bytes;
}

std::optional<WireMessage> decode_message(std::string_view& bytes) {
  FrameHeader header;
  if (bytes.size() < sizeof header) {
    return std::nullopt;
  }
  std::memcpy(&header, bytes.data(), sizeof header);
  if (bytes.size() - sizeof header < header.bytes) {
    return std::nullopt;
  }
  std::string_view body = bytes.substr(sizeof header, header.bytes);
  bytes.remove_prefix(sizeof header + header.bytes);
  Wire wire([&](void* data, std::size_t size) {
    if (body.copy(static_cast<char*>(data), size) != size) {
      throw InternalError("an engine sent a message that ends too soon");
    }
    body.remove_prefix(size);
  });
  WireMessage message = blank_message(header.kind);
  std::visit(wire, message);
  return message;
}

}  // namespace doxa
