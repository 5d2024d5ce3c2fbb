#include "doxa/lang/bdi/intention.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace doxa::bdi {
namespace {

Frame unpack_frame(const Terms& terms, Term packed) {
  const std::span<const Term> parts = terms.arguments(packed);
  return {parts[0], parts[1], parts[2], parts[3]};
}

}  // namespace

Intention Intention::of(Terms& terms, const Frame& only) {
  Intention intention;
  intention.push(terms, only);
  return intention;
}

Intention Intention::unpack(const Terms& terms, Term packed) {
  const std::span<const Term> parts = terms.arguments(packed);
  return {parts[0], static_cast<std::size_t>(terms.value(parts[1])), parts[2] == known::yes,
          parts[3]};
}

bool Intention::is_packed(const Terms& terms, Term term) {
  if (!terms.is(term, known::tuple, 4) || !terms.is_number(terms.argument(term, 1))) {
    return false;
  }
  const std::vector<Term> all = terms.elements(terms.argument(term, 0));
  return terms.value(terms.argument(term, 1)) == static_cast<double>(all.size()) &&
         std::ranges::all_of(all, [&](Term frame) { return terms.is(frame, known::tuple, 4); });
}

Term Intention::pack(Terms& terms) const {
  return terms.tuple(
      {frames, terms.number(static_cast<double>(height)), Terms::boolean(locked), waiting});
}

Frame Intention::top(const Terms& terms) const {
  return unpack_frame(terms, terms.argument(frames, 0));
}

std::vector<Frame> Intention::all_frames(const Terms& terms) const {
  std::vector<Frame> all;
  all.reserve(height);
  for (Term rest = frames; terms.is_cons(rest); rest = terms.argument(rest, 1)) {
    all.push_back(unpack_frame(terms, terms.argument(rest, 0)));
  }
  return all;
}

std::size_t Intention::lowest(const Terms& terms,
                              const std::function<bool(const Frame&)>& test) const {
  const std::vector<Frame> all = all_frames(terms);
  const auto found = std::find_if(all.rbegin(), all.rend(), std::cref(test));
  return found == all.rend() ? 0 : static_cast<std::size_t>(found - all.rbegin()) + 1;
}

void Intention::push(Terms& terms, const Frame& frame) {
  frames = terms.cons(terms.tuple({frame.event, frame.plan, frame.deeds, frame.mark}), frames);
  ++height;
}

void Intention::pop(const Terms& terms) {
  frames = terms.argument(frames, 1);
  --height;
}

void Intention::pop_to(const Terms& terms, std::size_t new_height) {
  while (height > new_height) {
    pop(terms);
  }
}

void Intention::replace_top(Terms& terms, const Frame& frame) {
  pop(terms);
  push(terms, frame);
}

bool Intention::bind(Terms& terms, Term part, Term instance) {
  if (part == instance && terms.is_ground(part)) {
    return true;
  }
  const std::optional<Term> bound = specialise(terms, pack(terms), part, instance);
  if (bound) {
    *this = unpack(terms, *bound);
  }
  return bound.has_value();
}

void check_growth(std::size_t count, std::string_view what, const Context& context) {
  if (count > context.bounds.stack) {
    throw Fault::cutoff(
        fmt::format("{} has more than {} {}", context.terms.characters(context.self),
                    context.bounds.stack, what),
        {}, "if the growth does end, allow more with --max-stack");
  }
}

}  // namespace doxa::bdi
