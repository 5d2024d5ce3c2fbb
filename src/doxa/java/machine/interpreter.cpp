// The inner loop. It keeps the machine's state in locals and calls nothing, so it runs only the
// common case of each common instruction. At anything else it writes its locals back and leaves the
// instruction, untouched, to step().

#include <algorithm>

#include "doxa/java/machine/arithmetic.hpp"
#include "doxa/java/machine/state.hpp"

namespace doxa::java {
namespace {

/// The common case of the intrinsics that collections and strings keep calling.
[[gnu::always_inline]] inline bool try_intrinsic(const Image& image, const Word* words,
                                                 bool is_recording, const Instruction& i,
                                                 Value* r) {
  const Ref first = r[i.b].as_ref();
  switch (static_cast<Intrinsic>(i.k)) {
    case Intrinsic::IsRecorded:
      r[i.a] = Value::of_bool(is_recording);
      return true;
    case Intrinsic::GetClass:
      r[i.a] = {image.classes[words[first]].mirror};
      return true;
    case Intrinsic::CachedInteger: {
      const auto [least, count] = cached_range(Kind::Int);
      const Word index = first - least;
      if (index >= static_cast<Word>(count)) {
        return false;
      }
      r[i.a] = {image.cached_boxes[static_cast<int>(Kind::Int)] + 2 * index};
      return true;
    }
    case Intrinsic::StringEquals: {
      const Ref other = r[i.b + 1].as_ref();
      const bool is_string = other != null_ref && words[other] == words[first];
      if (is_string && ((words[first + 1] | words[other + 1]) & text_flags) != 0) {
        return false;
      }
      r[i.a] = Value::of_bool(is_string && words[other + 1] == words[first + 1]);
      return true;
    }
    default:
      return false;
  }
}

}  // namespace

// An operator that cannot fail, and one that has a case to leave to step().
#define DOXA_TOTAL(op)                      \
  case Op::op:                              \
    r[i.a] = apply(Op::op, r[i.b], r[i.c]); \
    ++pc;                                   \
    continue
#define DOXA_PARTIAL(op, is_rare)           \
  case Op::op:                              \
    if (is_rare) [[unlikely]] {             \
      break;                                \
    }                                       \
    r[i.a] = apply(Op::op, r[i.b], r[i.c]); \
    ++pc;                                   \
    continue
#define DOXA_DIVISION(op) DOXA_PARTIAL(op, r[i.c].bits == 0)
#define DOXA_DOUBLE(op) DOXA_PARTIAL(op, is_random(r[i.b]) || is_random(r[i.c]))

template <bool is_observed>
bool Machine::Contents::run_common_instructions(std::int64_t floor) {
  const Instruction* const code = image->code.data();
  const MethodCode* const methods = image->methods.data();
  const ClassLayout* const classes = image->classes.data();
  Word* const words = heap.data();
  Word* const static_words = words + statics();
  const std::size_t room = std::min<std::size_t>(heap.size(), collect_at);
  const bool is_recording = events != nullptr;
  const Instruction* pc = code + frames.back().pc;
  Value* r = registers();
  std::int64_t left = instructions_left - floor;

  const auto has_element = [&](const Instruction& i) {
    return r[i.b].as_ref() != null_ref && r[i.c].as_ref() < words[r[i.b].as_ref() + 1];
  };
  const auto element = [&](const Instruction& i, std::uint32_t width) {
    return words + r[i.b].as_ref() + array_header + width * r[i.c].as_ref();
  };
  const auto is_a = [&](Ref object, ClassId id) { return classes[words[object]].is_a[id] != 0; };

  for (; left > 0; --left) {
    const Instruction& i = *pc;
    if constexpr (is_observed) {
      if (is_observable(i.op)) {
        frames.back().pc = pc - code;
        if (!observe(i, r)) {
          instructions_left = left + floor;
          return false;
        }
      }
    }
    switch (i.op) {
      // clang-format off
      DOXA_TOTAL(AddInt); DOXA_TOTAL(SubInt); DOXA_TOTAL(MulInt);
      DOXA_DIVISION(DivInt); DOXA_DIVISION(RemInt);
      DOXA_TOTAL(ShlInt); DOXA_TOTAL(ShrInt); DOXA_TOTAL(UshrInt);
      DOXA_TOTAL(AndInt); DOXA_TOTAL(OrInt); DOXA_TOTAL(XorInt);
      DOXA_TOTAL(AddLong); DOXA_TOTAL(SubLong); DOXA_TOTAL(MulLong);
      DOXA_DIVISION(DivLong); DOXA_DIVISION(RemLong);
      DOXA_TOTAL(ShlLong); DOXA_TOTAL(ShrLong); DOXA_TOTAL(UshrLong);
      DOXA_TOTAL(AndLong); DOXA_TOTAL(OrLong); DOXA_TOTAL(XorLong);
      DOXA_TOTAL(AddFloat); DOXA_TOTAL(SubFloat); DOXA_TOTAL(MulFloat); DOXA_TOTAL(DivFloat);
      DOXA_DOUBLE(AddDouble); DOXA_DOUBLE(SubDouble);
      DOXA_DOUBLE(MulDouble); DOXA_DOUBLE(DivDouble);
      DOXA_TOTAL(EqualLong); DOXA_TOTAL(LessLong); DOXA_TOTAL(AtMostLong);
      DOXA_DOUBLE(EqualDouble); DOXA_DOUBLE(LessDouble); DOXA_DOUBLE(AtMostDouble);
      // clang-format on
      case Op::AddConstant:
        r[i.a] = {static_cast<Word>(r[i.b].bits + i.k)};
        ++pc;
        continue;
      case Op::Convert:
        if (static_cast<Kind>(i.c) == Kind::Double && is_random(r[i.b])) [[unlikely]] {
          break;
        }
        r[i.a] = convert_number(r[i.b], static_cast<Kind>(i.c), static_cast<Kind>(i.k));
        ++pc;
        continue;
      case Op::Move:
        r[i.a] = r[i.b];
        ++pc;
        continue;
      case Op::Constant:
        r[i.a] = {i.k | std::uint64_t{i.b} << 32 | std::uint64_t{i.c} << 48};
        ++pc;
        continue;
      case Op::Jump:
        pc = code + i.k;
        continue;
      case Op::JumpEqual:
        pc = r[i.b].as_int() == r[i.c].as_int() ? code + i.k : pc + 1;
        continue;
      case Op::JumpUnequal:
        pc = r[i.b].as_int() != r[i.c].as_int() ? code + i.k : pc + 1;
        continue;
      case Op::JumpLess:
        pc = r[i.b].as_int() < r[i.c].as_int() ? code + i.k : pc + 1;
        continue;
      case Op::JumpAtMost:
        pc = r[i.b].as_int() <= r[i.c].as_int() ? code + i.k : pc + 1;
        continue;
      case Op::JumpZero:
        pc = r[i.b].as_int() == 0 ? code + i.k : pc + 1;
        continue;
      case Op::JumpNonZero:
        pc = r[i.b].as_int() != 0 ? code + i.k : pc + 1;
        continue;
      case Op::Switch: {
        const SwitchTable& table = image->switches[i.k];
        const auto found = std::ranges::lower_bound(table.targets, std::pair(r[i.b].as_int(), 0U));
        const bool is_listed = found != table.targets.end() && found->first == r[i.b].as_int();
        pc = code + (is_listed ? found->second : table.otherwise);
        continue;
      }
      case Op::GetField:
        if (r[i.b].as_ref() == null_ref) [[unlikely]] {
          break;
        }
        r[i.a] = {words[r[i.b].as_ref() + i.k]};
        ++pc;
        continue;
      case Op::GetWideField:
        if (r[i.b].as_ref() == null_ref) [[unlikely]] {
          break;
        }
        r[i.a] = load_wide(words + r[i.b].as_ref() + i.k);
        ++pc;
        continue;
      case Op::PutField:
        if (r[i.b].as_ref() == null_ref || is_recording) [[unlikely]] {
          break;
        }
        words[r[i.b].as_ref() + i.k] = r[i.c].as_ref();
        ++pc;
        continue;
      case Op::PutWideField:
        if (r[i.b].as_ref() == null_ref || is_recording) [[unlikely]] {
          break;
        }
        store_wide(words + r[i.b].as_ref() + i.k, r[i.c]);
        ++pc;
        continue;
      case Op::GetStatic:
        r[i.a] = {static_words[i.k]};
        ++pc;
        continue;
      case Op::GetWideStatic:
        r[i.a] = load_wide(static_words + i.k);
        ++pc;
        continue;
      case Op::PutStatic:
        if (is_recording) [[unlikely]] {
          break;
        }
        static_words[i.k] = r[i.c].as_ref();
        ++pc;
        continue;
      case Op::GetElement:
        if (!has_element(i)) [[unlikely]] {
          break;
        }
        r[i.a] = {*element(i, 1)};
        ++pc;
        continue;
      case Op::GetWideElement:
        if (!has_element(i)) [[unlikely]] {
          break;
        }
        r[i.a] = load_wide(element(i, 2));
        ++pc;
        continue;
      case Op::PutReferenceElement:
        if (r[i.b].as_ref() != null_ref && r[i.a].as_ref() != null_ref &&
            !is_a(r[i.a].as_ref(), classes[words[r[i.b].as_ref()]].element)) [[unlikely]] {
          break;
        }
        [[fallthrough]];
      case Op::PutElement:
        if (!has_element(i)) [[unlikely]] {
          break;
        }
        *element(i, 1) = r[i.a].as_ref();
        ++pc;
        continue;
      case Op::PutWideElement:
        if (!has_element(i)) [[unlikely]] {
          break;
        }
        store_wide(element(i, 2), r[i.a]);
        ++pc;
        continue;
      case Op::Length:
        if (r[i.b].as_ref() == null_ref) [[unlikely]] {
          break;
        }
        r[i.a] = {words[r[i.b].as_ref() + 1]};
        ++pc;
        continue;
      case Op::New: {
        const std::uint32_t size = classes[i.k].size;
        if (top + size > room) [[unlikely]] {
          break;
        }
        words[top] = i.k;
        std::fill_n(words + top + 1, size - 1, 0);
        r[i.a] = {top};
        top += size;
        ++pc;
        continue;
      }
      case Op::InstanceOf: {
        const Ref object = r[i.b].as_ref();
        if (object != null_ref && classes[words[object]].is_a[i.k] == 0 &&
            (classes[i.k].is_missing || classes[words[object]].has_missing_ancestor)) [[unlikely]] {
          break;
        }
        r[i.a] = Value::of_bool(object != null_ref && is_a(object, i.k));
        ++pc;
        continue;
      }
      case Op::Cast:
        if (r[i.b].as_ref() != null_ref && !is_a(r[i.b].as_ref(), i.k)) [[unlikely]] {
          break;
        }
        ++pc;
        continue;
      case Op::NullCheck:
        if (r[i.b].as_ref() == null_ref) [[unlikely]] {
          break;
        }
        ++pc;
        continue;
      case Op::CallIntrinsic:
        if (!try_intrinsic(*image, words, is_recording, i, r)) {
          break;
        }
        ++pc;
        continue;
      case Op::Initialise:
        if (static_words[methods[i.k].state] != static_cast<Word>(Initialisation::Begun)) {
          break;
        }
        ++pc;
        continue;
      case Op::CallVirtual:
      case Op::CallOn:
        if (r[i.b].as_ref() == null_ref) [[unlikely]] {
          break;
        }
        [[fallthrough]];
      case Op::Call: {
        const MethodId id =
            i.op == Op::CallVirtual ? classes[words[r[i.b].as_ref()]].methods[i.k] : i.k;
        const MethodCode& callee = methods[id];
        const auto base = static_cast<std::uint32_t>(r - stack.data() + i.b);
        if (base + callee.registers >= stack.size() || frames.size() >= max_call_depth)
            [[unlikely]] {
          break;
        }
        frames.back().pc = pc - code;
        frames.push_back({id, callee.start, base});
        r += i.b;
        pc = code + callee.start;
        continue;
      }
      case Op::Return: {
        if (frames.size() == 1) [[unlikely]] {
          break;
        }
        const Value result = r[i.b];
        frames.pop_back();
        r = registers();
        pc = code + frames.back().pc;
        r[pc++->a] = result;
        continue;
      }
      default:
        break;
    }
    break;
  }
  frames.back().pc = pc - code;
  instructions_left = left + floor;
  return left > 0;
}

template bool Machine::Contents::run_common_instructions<false>(std::int64_t floor);
template bool Machine::Contents::run_common_instructions<true>(std::int64_t floor);

#undef DOXA_TOTAL
#undef DOXA_PARTIAL
#undef DOXA_DIVISION
#undef DOXA_DOUBLE

}  // namespace doxa::java
