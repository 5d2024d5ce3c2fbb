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

/// The last dispatch of an engine that returned, or met a limit.
struct Farewell {
  StopReason reason = StopReason::None;
};

/// The last dispatch of an engine that threw.
struct Failure {
  bool is_bad_input = false;
  std::string message;
  std::string hint;
};

using Dispatch = std::variant<NumberedAnswer, Remark, Census, Finding, Progress, Farewell, Failure>;

std::string encode_dispatch(Dispatch dispatch);
/// Takes the first dispatch off `bytes`, or nothing if only a part of it is there.
std::optional<Dispatch> decode_dispatch(std::string_view& bytes);

}  // namespace doxa
