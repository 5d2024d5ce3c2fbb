#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "doxa/model/engine.hpp"

namespace doxa {

// What an engine in a child process tells its parent. Both ends are one program, forked after the
// model was loaded, so the words of a System's state and locations in sources mean the same to
// both.

struct NumberedAnswer {
  std::size_t property = 0;
  Answer answer;
};

/// The last message of an engine that returned, or met a limit.
struct Finished {
  Reason reason;
};

/// A Diagnostic is the last message of an engine that threw.
using WireMessage =
    std::variant<NumberedAnswer, Remark, Census, Finding, Progress, Finished, Diagnostic>;

std::string encode_message(WireMessage message);
/// Takes the first message off `bytes`, or nothing if only a part of it is there.
std::optional<WireMessage> decode_message(std::string_view& bytes);

}  // namespace doxa
