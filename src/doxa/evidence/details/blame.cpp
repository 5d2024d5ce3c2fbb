// The verdict is a claim about the whole requirement at the start of the first trace. Each operator
// hands it down: "always p is false" becomes "p is false at step 7". A claim is handed down only
// where the evidence confirms it, or where the claim above leaves no other possibility.

#include "doxa/evidence/details/blame.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa {
namespace {

constexpr std::size_t most_parts = 150;
constexpr std::size_t most_operands = 8;

bool is_flipped(Op op, std::size_t operand) {
  return op == Op::Not || (op == Op::Implies && operand == 0);
}

/// Whether showing that `formula` has this value might take a run that goes on from the state.
bool may_need_run(const Formula& formula, bool value) {
  const Op op = formula.op();
  if (formula.is_propositional() || op == Op::CanForce || op == Op::Measure) {
    return false;
  }
  if (is_temporal(op)) {
    return is_universal(op) != value;
  }
  for (std::size_t i = 0; i < formula.operands().size(); ++i) {
    if (op == Op::Iff || may_need_run(formula.operand(i), value != is_flipped(op, i))) {
      return true;
    }
  }
  return false;
}

class BlameFinder {
 public:
  BlameFinder(const Formula& formula, const Blame& claim, const std::vector<Trace>& traces,
              Submodel& values)
      : formula_(formula),
        claim_(claim),
        traces_(traces),
        values_(values),
        found_(formula.operands().size()) {}

  std::vector<std::optional<Blame>> find() && {
    const Op op = formula_.op();
    if (op <= Op::Iff) {
      of_connective();
      return std::move(found_);
    }
    if (claim_.is_lasting) {
      // What is so for ever is so in the loop, where it matters most.
      const std::size_t position = std::max(claim_.site.position, trace().loop.value_or(0));
      claim_ = {claim_.value, {claim_.site.trace, position}};
    }
    if (is_knowledge(op) && !claim_.value) {
      of_doubt();
    } else if (is_quantifier(op)) {
      found_[0] = claim_.value == (op == Op::ForSome)
                      ? std::optional(Blame{claim_.value, claim_.site})
                      : std::nullopt;
    } else if (op <= Op::Release) {
      of_run();
    } else if (is_temporal(op) && is_universal(op) != claim_.value) {
      of_some_run();
    }
    return std::move(found_);
  }

 private:
  const Trace& trace() const { return traces_[claim_.site.trace]; }
  Site site_at(std::size_t position) const { return {claim_.site.trace, position}; }

  /// The positions that the run visits from the claim's on, each once.
  std::vector<std::size_t> onward() const {
    std::vector<std::size_t> positions;
    const std::size_t start = claim_.site.position;
    for (std::size_t i = start; i < trace().states.size(); ++i) {
      positions.push_back(i);
    }
    for (std::size_t i = trace().loop.value_or(start); i < start; ++i) {
      positions.push_back(i);
    }
    return positions;
  }

  bool confirms(std::size_t operand, const Blame& claim) const {
    const Formula& part = formula_.operand(operand);
    if (!claim.is_lasting) {
      return values_.at(part, claim.site) == truth_of(claim.value);
    }
    const std::vector<Truth> along = values_.along(part, claim.site.trace);
    return trace().loop && std::ranges::all_of(onward(), [&](std::size_t position) {
             return along[position] == truth_of(claim.value);
           });
  }

  bool take_if_confirmed(std::size_t operand, const Blame& claim) {
    if (confirms(operand, claim)) {
      found_[operand] = claim;
    }
    return found_[operand].has_value();
  }

  void of_connective() {
    const Op op = formula_.op();
    const bool has_one_search =
        std::ranges::count(formula_.operands(), false, &Formula::is_propositional) == 1;
    const auto with_value = [&](bool value) {
      return Blame{value, claim_.site, claim_.is_lasting, claim_.owns_trace && has_one_search};
    };
    const auto wanted = [&](std::size_t operand) {
      return claim_.value != is_flipped(op, operand);
    };
    const bool needs_all = op == Op::Not || claim_.value == (op == Op::And);
    std::vector<std::size_t> candidates;
    for (std::size_t i = 0; i < found_.size(); ++i) {
      if (op == Op::Iff) {
        take_if_confirmed(i, with_value(confirms(i, with_value(true))));
      } else if (needs_all) {
        found_[i] = with_value(wanted(i));
      } else if (take_if_confirmed(i, with_value(wanted(i)))) {
        return;
      } else if (!confirms(i, with_value(!wanted(i)))) {
        candidates.push_back(i);
      }
    }
    if (candidates.size() == 1) {
      found_[candidates.front()] = with_value(wanted(candidates.front()));
    }
  }

  /// The states on other traces that the agents cannot tell from this one, or else its branches.
  std::vector<Site> linked_to(Site site, bool by_knowledge) const {
    std::vector<Site> sites;
    for (std::size_t trace = 0; trace < traces_.size(); ++trace) {
      const std::optional<TraceLink>& link = traces_[trace].link;
      if (link && link->path == site.trace && link->position == site.position && !link->unrelated &&
          link->agents.empty() != by_knowledge &&
          (!by_knowledge || values_.confuses(formula_, site, {trace, link->own_position}))) {
        sites.push_back({trace, link->own_position});
      }
    }
    return sites;
  }

  void of_doubt() {
    std::vector<Site> sites{claim_.site};
    for (std::size_t i = 0; i < sites.size() && !take_if_confirmed(0, {false, sites[i]}); ++i) {
      if (i == 0 || formula_.op() == Op::CommonKnows) {
        const std::vector<Site> more = linked_to(sites[i], true);
        sites.insert(sites.end(), more.begin(), more.end());
      }
    }
  }

  /// The run that settles it is this trace, or one that branches from it here.
  void of_some_run() {
    const Formula path = path_formula_of(formula_);
    std::vector<Site> sites = linked_to(claim_.site, false);
    sites.insert(sites.begin(), claim_.site);
    const auto settling = std::ranges::find_if(
        sites, [&](Site site) { return values_.at(path, site) == truth_of(claim_.value); });
    if (settling != sites.end()) {
      claim_.site = *settling;
      of_run();
    } else if (formula_.op() == (claim_.value ? Op::EF : Op::AG)) {
      of_last_state();
    }
  }

  /// A search for a state ends where it finds one, unless a further run has to explain that state.
  void of_last_state() {
    const Blame last{claim_.value, site_at(trace().states.size() - 1)};
    if (claim_.owns_trace && !trace().loop && !may_need_run(formula_.operand(), claim_.value) &&
        !confirms(0, {!last.value, last.site})) {
      found_[0] = last;
    }
  }

  void of_run() {
    const bool value = claim_.value;
    switch (path_operator_of(formula_.op())) {
      case Op::All:
      case Op::Exists:
        found_[0] = {value, claim_.site};
        break;
      case Op::Next:
        of_next();
        break;
      case Op::Finally:
        value ? take_first(0) : take_lasting(0);
        break;
      case Op::Globally:
        value ? take_lasting(0) : take_first(0);
        break;
      case Op::Until:
        value ? take_first(1) : take_break();
        break;
      default:
        value ? take_break() : take_first(1);
    }
  }

  void of_next() {
    const std::size_t position = claim_.site.position + 1;
    if (const auto next = position < trace().states.size() ? position : trace().loop) {
      take_if_confirmed(0, {claim_.value, site_at(*next)});
    }
  }

  void take_first(std::size_t operand) {
    const std::vector<Truth> along = values_.along(formula_.operand(operand), claim_.site.trace);
    for (const std::size_t position : onward()) {
      if (along[position] == truth_of(claim_.value)) {
        found_[operand] = {claim_.value, site_at(position)};
        return;
      }
    }
  }

  void take_lasting(std::size_t operand) {
    take_if_confirmed(operand, {claim_.value, claim_.site, true});
  }

  /// "f until g" fails where f gives out before g has come, or because g never comes.
  void take_break() {
    take_first(0);
    if (found_[0]) {
      take_if_confirmed(1, *found_[0]);
    } else {
      take_lasting(1);
    }
  }

  const Formula& formula_;
  Blame claim_;
  const std::vector<Trace>& traces_;
  Submodel& values_;
  std::vector<std::optional<Blame>> found_;
};

/// A part that is to blame comes with `values`. `made` counts the parts so far.
RequirementPart part_of(const Formula& formula, const std::optional<Blame>& blame,
                        const std::vector<Trace>& traces, Submodel* values, std::size_t& made) {
  if (++made > most_parts) {
    return {};
  }
  RequirementPart part{.formula = formula, .blame = blame};
  for (std::size_t trace = 0; values != nullptr && trace < traces.size(); ++trace) {
    part.values.push_back(values->along(formula, trace));
  }
  std::vector<std::optional<Blame>> premises(formula.operands().size());
  Submodel* inner = nullptr;
  if (blame) {
    Truth& own = part.values[blame->site.trace][blame->site.position];
    own = own == Truth::Unknown ? truth_of(blame->value) : own;
    premises = BlameFinder(formula, *blame, traces, *values).find();
    inner = formula.op() <= Op::CommonKnows ? values : nullptr;
  }
  if (is_quantifier(formula.op()) && premises.front()) {
    if (const std::optional<Individual> who =
            values->deciding_individual(formula, premises.front()->site)) {
      inner = &values->under(formula, *who);
      part.individual = values->name_of(*who);
    } else {
      premises.front().reset();
    }
  }
  // The operands that matter are the last to be cut.
  std::vector<std::size_t> order = indices_below<std::size_t>(premises.size());
  std::ranges::stable_partition(order, [&](std::size_t i) { return premises[i].has_value(); });
  part.omitted = order.size() - std::min(order.size(), most_operands);
  std::map<std::size_t, RequirementPart> operands;
  for (const std::size_t i : std::span(order).first(order.size() - part.omitted)) {
    operands[i] = part_of(formula.operand(i), premises[i], traces, inner, made);
  }
  for (auto& [position, operand] : operands) {
    part.operands.push_back(std::move(operand));
  }
  return part;
}

}  // namespace

RequirementPart requirement_tree(const Formula& formula, bool value,
                                 const std::vector<Trace>& traces, Submodel* submodel) {
  std::size_t made = 0;
  const Blame whole{.value = value, .owns_trace = true};
  return part_of(formula, submodel != nullptr ? std::optional(whole) : std::nullopt, traces,
                 submodel, made);
}

}  // namespace doxa
