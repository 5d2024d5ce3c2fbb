#include "doxa/engine/distributed/share.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "doxa/base/prefetch.hpp"

namespace doxa::distributed_engine {
namespace {

constexpr std::size_t words_remembered = std::size_t{1} << 16;

void copy_words(const Word* from, std::size_t count, Word* to) {
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) {
    to[i] = from[i];
  }
}

}  // namespace

Share::Share(const Model& model, unsigned rank, unsigned ranks, Budget& budget)
    : store_(model.space().width()),
      stepper_(model.space().stepper()),
      saver_(model.system() == nullptr ? model.space().narrator() : nullptr),
      rank_(rank),
      ranks_(ranks),
      budget_(budget),
      listed_(store_.width(), false, &budget),
      outboxes_(ranks) {}

void Share::put_state(std::vector<Word>& parcel, const Word* state) {
  if (saver_) {
    put_text(parcel, saver_->save(state));
    return;
  }
  for (const Word word : std::span(state, store_.width())) {
    parcel.push_back(word);
  }
}

const Word* Share::take_state(ParcelReader& reader) {
  if (!saver_) {
    return reader.words(store_.width());
  }
  std::optional<State> state = saver_->load(reader.text());
  if (!state) {
    throw InternalError("the ranks were not given the same model");
  }
  loaded_ = std::move(*state);
  return loaded_.data();
}

unsigned Share::owner(std::uint64_t hash) const {
  // Hashed once more, or a rank's states would all fall in one part of its table.
  return static_cast<unsigned>(((hash_combine(hash, ranks_) >> 32) * ranks_) >> 32);
}

void Share::Outbox::make_room(std::size_t more_states, std::size_t more_words) {
  if (words + more_words > states.size()) {
    states.resize(2 * (words + more_words));
  }
  if (count + more_states > parents.size()) {
    parents.resize(2 * (count + more_states));
  }
}

void Share::post_text(const Word* state, StateId parent) {
  const std::string text = saver_->save(state);
  batch_.clear();
  put_text(batch_, text);
  Outbox& box = outboxes_[owner(hash_bytes(text.data(), text.size()))];
  box.make_room(1, batch_.size());
  std::ranges::copy(batch_, &box.states[box.words]);
  box.words += batch_.size();
  box.parents[box.count++] = parent;
}

// A state is mostly reached several times in quick succession, so a small table of those posted
// lately spares about half of the traffic. Its entries are a stamp of the source, then the state.
// Those of earlier sources may be overwritten, and those of the present one never are, which also
// finds every repeat within one list.
template <std::size_t FixedWidth>
std::size_t Share::find_news(const BulkSteps& steps, StateId first_parent) {
  const std::size_t width = FixedWidth == 0 ? store_.width() : FixedWidth;
  const std::size_t entries =
      std::bit_ceil(std::max(words_remembered / (width + 1), 2 * steps.longest_list));
  if (recent_.size() != entries * (width + 1)) {
    recent_ = std::vector<Word>(entries * (width + 1));
  }
  Word* const recent = recent_.data();
  const auto entry_at = [&](std::size_t slot) {
    return recent + (slot & (entries - 1)) * (width + 1);
  };

  constexpr std::size_t look_ahead = 16;
  const std::size_t count = steps.sources.size();
  hashes_.resize(std::max(hashes_.size(), count + look_ahead));
  news_.resize(hashes_.size());
  std::uint64_t* const hashes = hashes_.data();
  const Word* const states = steps.successors;
  for (std::size_t i = 0; i < count; ++i) {
    hashes[i] = hash_words(states + i * width, width);
  }

  std::uint32_t* news = news_.data();
  std::uint64_t distinct = 0;
  for (std::size_t i = 0; i < count; ++i) {
    fetch_ahead<CacheLevel::First>(entry_at(hashes[i + look_ahead]));
    const Word* state = states + i * width;
    const Word stamp = first_parent + steps.sources[i] + 2;  // Never 0, even for no_state.
    const auto holds_it = [&](const Word* entry) {
      return explicit_engine::same_words(entry + 1, state, width);
    };
    Word* entry = entry_at(hashes[i]);
    for (std::size_t slot = hashes[i]; entry[0] == stamp && !holds_it(entry);) {
      entry = entry_at(++slot);
    }
    *news = i;
    news += static_cast<unsigned>(entry[0] == 0) | static_cast<unsigned>(!holds_it(entry));
    distinct += std::exchange(entry[0], stamp) == stamp ? 0 : 1;
    copy_words(state, width, entry + 1);
  }
  transitions_ += distinct;
  return news - news_.data();
}

template <std::size_t FixedWidth>
void Share::post(const BulkSteps& steps, StateId first_parent) {
  const std::size_t width = FixedWidth == 0 ? store_.width() : FixedWidth;
  const std::size_t count = find_news<FixedWidth>(steps, first_parent);
  for (const std::uint32_t position : std::span(news_).first(count)) {
    const Word* state = steps.successors + position * width;
    const StateId parent = first_parent + steps.sources[position];
    if (saver_) {
      post_text(state, parent);
      continue;
    }
    Outbox& box = outboxes_[owner(hashes_[position])];
    if (box.count == box.parents.size()) [[unlikely]] {
      box.make_room(1, 0);
      box.states.resize(box.parents.size() * width);
    }
    copy_words(state, width, &box.states[box.count * width]);
    box.parents[box.count++] = parent;
    box.words = box.count * width;
  }
}

bool Share::post_initial_states() {
  listed_.clear();
  stepper_->initial_states(listed_);
  for (const Hazard& hazard : listed_.hazards()) {
    note_occurrence(occurrences_, hazard, no_state);
  }
  sources_.assign(listed_.size(), 0);
  post<0>({listed_[0], sources_, {}, listed_.size()}, no_state);
  transitions_ = 0;
  // Every rank lists the initial states, so each keeps its own and sends none.
  for (unsigned rank = 0; rank < ranks_; ++rank) {
    if (rank != rank_) {
      outboxes_[rank] = {};
    }
  }
  return listed_.is_complete();
}

void Share::note(const Hazard& hazard, StateId begin, std::uint32_t position) {
  note_occurrence(occurrences_, hazard, begin + position);
  if (hazard.hides_steps()) {
    goes_on_[position] = 1;
  }
}

BulkSteps Share::expand(StateId begin, StateId end) {
  BulkSteps steps;
  BulkStepper* bulk = BulkStepper::of(*stepper_);
  if (bulk != nullptr && bulk->expand_all(store_[begin], end - begin, steps)) {
    for (const auto& [position, hazard] : steps.hazards) {
      note(*hazard, begin, position);
    }
    return steps;
  }
  listed_.clear();
  sources_.clear();
  std::size_t noted = 0;
  for (std::uint32_t position = 0; position < end - begin; ++position) {
    budget_.check();
    stepper_->expand(store_[begin + position], listed_);
    steps.longest_list = std::max(steps.longest_list, listed_.size() - sources_.size());
    sources_.resize(listed_.size(), position);
    while (noted < listed_.hazards().size()) {
      note(listed_.hazards()[noted++], begin, position);
    }
  }
  return {listed_[0], sources_, {}, steps.longest_list};
}

void Share::post_successors(StateId begin, StateId end) {
  goes_on_.assign(end - begin, 0);
  const BulkSteps steps = expand(begin, end);

  // Short states get code in which the loops over their words are unrolled.
  static constexpr std::array by_width = {&Share::post<0>, &Share::post<1>, &Share::post<2>,
                                          &Share::post<3>, &Share::post<4>};
  (this->*by_width[store_.width() < by_width.size() ? store_.width() : 0])(steps, begin);

  char* const goes_on = goes_on_.data();
  for (const std::uint32_t source : steps.sources) {
    goes_on[source] = 1;
  }
  for (StateId state = begin; state < end; ++state) {
    if (goes_on[state - begin] == 0) {
      ++stops_;
      first_stop_ = std::min(first_stop_, state);
    }
  }
}

// A parcel has the number of its states, then their parents, then the states.
void Share::seal(Parcels& outgoing) {
  for (unsigned rank = 0; rank < ranks_; ++rank) {
    Outbox& box = outboxes_[rank];
    std::vector<Word>& parcel = outgoing[rank];
    parcel.assign(1, static_cast<Word>(box.count));
    parcel.insert(parcel.end(), box.parents.data(), box.parents.data() + box.count);
    parcel.insert(parcel.end(), box.states.data(), box.states.data() + box.words);
    box.count = 0;
    box.words = 0;
  }
}

void Share::receive(const Parcels& incoming) {
  for (unsigned sender = 0; sender < ranks_; ++sender) {
    ParcelReader reader(incoming[sender]);
    const std::size_t count = reader.word();
    const std::span<const StateId> parents(reader.words(count), count);
    const Word* states = reader.words(0);
    if (saver_) {
      batch_.clear();
      while (!reader.at_end()) {
        const Word* state = take_state(reader);
        batch_.insert(batch_.end(), state, state + store_.width());
      }
      states = batch_.data();
    }

    const std::size_t before = store_.size();
    ids_.resize(std::max(ids_.size(), count));
    parent_ranks_.reserve(std::bit_ceil(before + count));
    store_.add(states, parents, ids_.data(), budget_);
    const std::span senders = std::span(ids_).first(store_.size() - before);
    std::ranges::fill(senders, sender);
    parent_ranks_.append(senders);
  }
}

}  // namespace doxa::distributed_engine
