#include "doxa/engine/distributed/share.hpp"

#include <algorithm>
#include <array>

namespace doxa::distributed_engine {

using explicit_engine::StateStore;

Share::Share(const Model& model, unsigned rank, unsigned ranks, Budget& budget)
    : store_(model.space().width()),
      stepper_(model.space().stepper()),
      words_travel_(model.system() != nullptr),
      rank_(rank),
      ranks_(ranks),
      budget_(budget),
      listed_(store_.width(), false, &budget),
      batch_(StateStore::batch_size * store_.width()) {}

void Share::put_state(std::vector<Word>& parcel, const Word* state) {
  if (!words_travel_) {
    put_text(parcel, stepper_->save(state));
    return;
  }
  for (const Word word : std::span(state, store_.width())) {
    parcel.push_back(word);
  }
}

const Word* Share::take_state(ParcelReader& reader) {
  if (words_travel_) {
    return reader.words(store_.width());
  }
  std::optional<State> state = stepper_->load(reader.text());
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

void Share::find_distinct() {
  const std::size_t width = store_.width();
  const std::size_t count = listed_.size();
  const auto same = [&](const auto& left, const auto& right) {
    return left.first == right.first && std::equal(left.second, left.second + width, right.second);
  };
  constexpr std::size_t few = 32;
  distinct_.clear();
  std::uint64_t seen = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::pair entry(hash_words(listed_[i], width), listed_[i]);
    const std::uint64_t bit = std::uint64_t{1} << (entry.first % 64);
    const auto repeats = [&](const auto& earlier) { return same(earlier, entry); };
    if (count > few || (seen & bit) == 0 || std::ranges::none_of(distinct_, repeats)) {
      distinct_.push_back(entry);
    }
    seen |= bit;
  }
  if (count > few) {
    std::ranges::sort(distinct_, [&](const auto& left, const auto& right) {
      return std::ranges::lexicographical_compare(std::span(left.second, width),
                                                  std::span(right.second, width));
    });
    distinct_.erase(std::unique(distinct_.begin(), distinct_.end(), same), distinct_.end());
  }
}

void Share::post_listed(StateId parent, Parcels& outgoing) {
  for (const Hazard& hazard : listed_.hazards()) {
    note_sighting(sightings_, hazard, parent);
  }
  find_distinct();
  for (const auto& [hash, state] : distinct_) {
    const std::string text = words_travel_ ? std::string() : stepper_->save(state);
    const unsigned to = owner(words_travel_ ? hash : hash_bytes(text.data(), text.size()));
    // Every rank lists the initial states, so each keeps its own and sends none.
    if (parent != no_state || to == rank_) {
      words_travel_ ? put_state(outgoing[to], state) : put_text(outgoing[to], text);
      outgoing[to].push_back(parent);
    }
  }
}

bool Share::post_initial_states(Parcels& outgoing) {
  listed_.clear();
  stepper_->initial_states(listed_);
  post_listed(no_state, outgoing);
  return listed_.is_complete();
}

void Share::post_successors(StateId state, Parcels& outgoing) {
  listed_.clear();
  stepper_->expand(store_[state], listed_);
  post_listed(state, outgoing);
  transitions_ += distinct_.size();
  if (distinct_.empty() && listed_.is_complete()) {
    ++stops_;
    first_stop_ = std::min(first_stop_, state);
  }
}

void Share::receive(const Parcels& incoming) {
  std::array<StateId, StateStore::batch_size> parents{};
  for (unsigned sender = 0; sender < ranks_; ++sender) {
    for (ParcelReader reader(incoming[sender]); !reader.at_end();) {
      std::size_t count = 0;
      for (Word* slot = batch_.data(); count < parents.size() && !reader.at_end(); ++count) {
        for (const Word word : std::span(take_state(reader), store_.width())) {
          *slot++ = word;
        }
        parents[count] = reader.word();
      }
      store_batch(std::span(parents).first(count), sender);
    }
  }
}

void Share::store_batch(std::span<const StateId> parents, unsigned sender) {
  const std::size_t before = store_.size();
  std::array<StateId, StateStore::batch_size> ids{};
  parent_ranks_.reserve(before + parents.size());
  store_.add(batch_.data(), parents, ids.data(), budget_);
  std::fill(&parent_ranks_[before], parent_ranks_.data() + store_.size(), sender);
}

}  // namespace doxa::distributed_engine
