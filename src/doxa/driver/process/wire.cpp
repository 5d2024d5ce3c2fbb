#include "doxa/driver/process/wire.hpp"

#include <cstring>
#include <type_traits>

namespace doxa {
namespace {

// Each record lists its fields once, for writing and for reading. The structured bindings stop
// compiling when a record gains a field that is not listed here.
// NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot stand in them.
#define DOXA_FIELDS(Record, ...)                  \
  void visit_fields(auto& wire, Record& record) { \
    auto& [__VA_ARGS__] = record;                 \
    wire(__VA_ARGS__);                            \
  }

using FindingAnswer = std::pair<std::string, Truth>;
DOXA_FIELDS(Path::Link, path, position, own_position, agents, unrelated)
DOXA_FIELDS(Path, states, loop, link, note, is_support)
DOXA_FIELDS(Strategy::Rule, state, variables, moves, is_follow_up)
DOXA_FIELDS(Strategy, coalition, rules, is_decision_list, is_whole, goal)
DOXA_FIELDS(ControllerNode, state, choice, next, is_initial, memory)
DOXA_FIELDS(Evidence, paths, omits, strategy, controller)
DOXA_FIELDS(Quantity, value, lower, upper, exact)
DOXA_FIELDS(Vacuity, kind, atom, hint)
DOXA_FIELDS(Reason, kind, value, cause)
DOXA_FIELDS(Answer, verdict, reason, vacuity, evidence, quantity, idle_triggers, rules_out_faults)
DOXA_FIELDS(NumberedAnswer, property, answer)
DOXA_FIELDS(Diagnostic, kind, severity, message, hint, file, line, column, width, line_text,
            subject)
DOXA_FIELDS(Remark, diagnostic, path, kind)
DOXA_FIELDS(Census, complete, reason, states, transitions, deadlocks, reductions)
DOXA_FIELDS(FindingAnswer, question, truth)
DOXA_FIELDS(Finding, kind, subject, text, answers, location)
DOXA_FIELDS(Progress, phase, states, is_listing)
DOXA_FIELDS(Finished, reason)
#undef DOXA_FIELDS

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
