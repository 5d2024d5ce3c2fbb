#include "doxa/lang/omas/naming.hpp"

namespace doxa::omas {
namespace {

void list_fresh(const Tuples& tuples, const Situation& source, std::vector<Individual>& fresh) {
  list_individuals(tuples, fresh);
  std::erase_if(fresh, [&](Individual who) { return source.is_known(who); });
}

}  // namespace

const std::vector<Individual>& Namer::load(const Tuples& outcome) {
  for (const Individual who : stand_ins_) {
    renaming_[who] = nobody;
  }
  taken_.reset();
  outcome_ = &outcome;
  list_fresh(outcome, source_, stand_ins_);
  return stand_ins_;
}

template <typename Fits, typename Visit>
bool Namer::extend(std::size_t count, std::span<const Individual> names, bool may_stay, Fits& fits,
                   Visit& visit) {
  if (!fits(count)) {
    return false;
  }
  if (count == stand_ins_.size()) {
    renaming_.apply(*outcome_, named_);
    return visit(named_);
  }
  const Individual who = stand_ins_[count];
  if (may_stay && extend(count + 1, names, may_stay, fits, visit)) {
    return true;
  }
  for (const Individual name : names) {
    if (type_of(name) != type_of(who) || taken_[name]) {
      continue;
    }
    taken_.set(name);
    renaming_[who] = name;
    if (extend(count + 1, names, may_stay, fits, visit)) {
      return true;
    }
    renaming_[who] = nobody;
    taken_.reset(name);
  }
  return false;
}

void Namer::for_each_naming(std::span<const Individual> names, bool may_stay,
                            const std::function<void(const Tuples&)>& visit) {
  auto always = [](std::size_t) { return true; };
  auto go_on = [&](const Tuples& named) {
    visit(named);
    return false;
  };
  extend(0, names, may_stay, always, go_on);
}

bool Namer::match(const Tuples& target) {
  std::vector<Individual> names;
  list_fresh(target, source_, names);
  if (outcome_->size() != target.size() ||
      !std::ranges::equal(names, stand_ins_, {}, type_of, type_of)) {
    return false;
  }
  auto fits = [&](std::size_t count) {
    const auto is_unnamed = [&](Individual who) {
      return std::ranges::binary_search(std::span(stand_ins_).subspan(count), who);
    };
    return std::ranges::all_of(*outcome_, [&](Tuple tuple) {
      return tuple.any_of(is_unnamed) ||
             std::ranges::binary_search(target, tuple.renamed(std::cref(renaming_)));
    });
  };
  auto stop = [](const Tuples&) { return true; };
  return extend(0, names, false, fits, stop);
}

Tuples with_first_free_names(const Tuples& state, const Situation& source) {
  std::vector<Individual> fresh;
  list_fresh(state, source, fresh);
  const auto is_pinned = [&](Individual who) {
    return std::ranges::binary_search(source.pinned_absent(), who);
  };
  std::erase_if(fresh, is_pinned);
  Renaming renaming;
  std::array<unsigned, type_limit> next_index{};
  for (const Individual who : fresh) {
    do {
      renaming[who] = individual(type_of(who), next_index[type_of(who)]++);
    } while (source.is_known(renaming[who]) || is_pinned(renaming[who]));
  }
  Tuples named;
  renaming.apply(state, named);
  return named;
}

}  // namespace doxa::omas
