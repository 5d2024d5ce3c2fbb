// Backward data flow to a fixed point. A register is live with the kind that its next reader
// expects, so the one analysis tells a snapshot both what to leave out and what to follow.

#include "doxa/java/compiler/liveness.hpp"

#include <algorithm>

namespace doxa::java {

void find_live_registers(const Image& image, const DataFlow& flow, MethodCode& method) {
  const std::size_t stride = method.liveness_stride();
  const std::size_t count = flow.written.size();
  method.written = flow.written;
  method.liveness.assign(count * stride, 0);
  std::vector<std::uint64_t> live(stride);
  const auto add_successor = [&](std::uint32_t pc, std::uint32_t except) {
    const std::uint64_t* after = &method.liveness[(pc - method.start) * stride];
    for (std::size_t word = 0; word < stride; ++word) {
      live[word] |=
          after[word] & ~(word == except / 32 ? std::uint64_t{3} << (except % 32 * 2) : 0);
    }
  };
  for (bool must_repeat = true; must_repeat;) {
    bool has_changed = false;
    bool has_loop = false;
    for (std::size_t index = count; index-- > 0;) {
      const std::uint32_t pc = method.start + index;
      std::ranges::fill(live, 0);
      for_successors(image, method, pc, [&](std::uint32_t next, std::uint32_t written, bool) {
        add_successor(next, written);
        has_loop = has_loop || next <= pc;
      });
      for (std::uint32_t read = flow.first_read[index]; read < flow.first_read[index + 1]; ++read) {
        const auto [slot, kind, verified] = flow.reads[read];
        const Liveness liveness = kind == Kind::Reference ? Liveness::Reference
                                  : kind == Kind::Double  ? Liveness::Double
                                                          : Liveness::Plain;
        live[slot / 32] |= static_cast<std::uint64_t>(liveness) << (slot % 32 * 2);
      }
      std::uint64_t* before = &method.liveness[index * stride];
      has_changed = has_changed || !std::equal(live.begin(), live.end(), before);
      std::ranges::copy(live, before);
    }
    must_repeat = has_changed && has_loop;
  }
}

}  // namespace doxa::java
