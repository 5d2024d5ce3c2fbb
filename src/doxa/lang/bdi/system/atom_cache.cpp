#include "doxa/lang/bdi/system/atom_cache.hpp"

#include <algorithm>

namespace doxa::bdi {

Truth AtomCache::evaluate(const Word* state, AtomId atom) {
  const Proposition& proposition = mas_.propositions()[atom];
  if (proposition.kind == Proposition::Kind::Count) {
    return count(state, proposition);
  }
  if (proposition.kind != Proposition::Kind::Mental) {
    return look_up(state, atom);
  }
  const Word config = layout::config_of(state[layout::configs + proposition.agent]);
  std::vector<std::optional<Truth>>& values = by_config_[atom];
  if (config >= values.size()) {
    values.resize(config + 1);
  }
  if (!values[config]) {
    values[config] = look_up(state, atom);
  }
  return *values[config];
}

Truth AtomCache::count(const Word* state, const Proposition& proposition) {
  Word sure = 0;
  Word possible = 0;
  for (const Formula& operand : mas_.counted(proposition)) {
    const Truth value = value_of(state, operand);
    sure += value == Truth::True ? 1 : 0;
    possible += value == Truth::False ? 0 : 1;
    if (sure >= proposition.least) {
      return Truth::True;
    }
  }
  return possible < proposition.least ? Truth::False : Truth::Unknown;
}

Truth AtomCache::value_of(const Word* state, const Formula& operand) {
  const auto part = [&](std::size_t index) { return value_of(state, operand.operand(index)); };
  switch (operand.op()) {
    case Op::Atom:
      return evaluate(state, operand.atom_id());
    case Op::Not:
      return opposite(part(0));
    case Op::Implies:
      return combine(opposite(part(0)), part(1), Truth::True);
    case Op::Iff: {
      const Truth left = part(0);
      const Truth right = part(1);
      return left == Truth::Unknown || right == Truth::Unknown ? Truth::Unknown
                                                               : truth_of(left == right);
    }
    default: {  // The constants are And and Or of nothing.
      const Truth decisive = truth_of(operand.op() == Op::Or || operand.op() == Op::False);
      Truth value = opposite(decisive);
      for (std::size_t i = 0; i < operand.operands().size() && value != decisive; ++i) {
        value = combine(value, part(i), decisive);
      }
      return value;
    }
  }
}

Term AtomCache::subject_of(const Word* state, const Proposition& proposition) const {
  if (proposition.kind == Proposition::Kind::Mental) {
    const Configuration config = mas_.config_in(state, proposition.agent);
    return mas_.agent(config.agent)
        .basis(config.local, proposition.modality, mas_.context(config.agent));
  }
  return state[proposition.kind == Proposition::Kind::LastAction ? layout::last_action
                                                                 : layout::world];
}

Truth AtomCache::look_up(const Word* state, AtomId atom) {
  const Proposition& proposition = mas_.propositions()[atom];
  const Term subject = subject_of(state, proposition);
  const std::uint64_t key = (std::uint64_t{atom} << 32) | subject;
  if (const auto found = by_subject_.find(key); found != by_subject_.end()) {
    return found->second;
  }
  Truth value = Truth::Unknown;
  try {
    value = truth_of(decide(state, proposition));
  } catch (const Fault& fault) {
    Hazard warning = fault.hazard();
    warning.kind = Hazard::Kind::Warning;
    warning.message = "a property cannot be evaluated: " + warning.message;
    const auto same = [&](const Failure& other) { return other.hazard.message == warning.message; };
    if (std::ranges::none_of(failures_, same)) {
      failures_.push_back({atom, subject, std::move(warning)});
    }
  }
  by_subject_.emplace(key, value);
  return value;
}

bool AtomCache::decide(const Word* state, const Proposition& proposition) {
  Terms& terms = mas_.terms();
  const Context context = mas_.context(proposition.agent);
  switch (proposition.kind) {
    case Proposition::Kind::Mental: {
      const Configuration config = mas_.config_in(state, proposition.agent);
      return mas_.agent(config.agent)
          .satisfies(config.local, proposition.modality, proposition.pattern, context);
    }
    case Proposition::Kind::LastAction: {
      const std::span<const Term> done = terms.arguments(state[layout::last_action]);
      return !done.empty() && done.front() == context.self &&
             std::ranges::any_of(done.subspan(1), [&](Term action) {
               return unifiable(terms, proposition.pattern, action);
             });
    }
    case Proposition::Kind::Percept:
      return std::ranges::any_of(maker_.percepts(state[layout::world]), [&](Term set) {
        return std::ranges::any_of(terms.arguments(set), [&](Term percept) {
          return unifiable(terms, proposition.pattern, percept);
        });
      });
    default:
      return mas_.environment().satisfies(state[layout::world], proposition.pattern, context);
  }
}

void AtomCache::report_faults(const Word* state, StepSink& sink) const {
  for (const Failure& failure : failures_) {
    if (subject_of(state, mas_.propositions()[failure.atom]) == failure.subject) {
      sink.report(failure.hazard);
    }
  }
}

}  // namespace doxa::bdi
