#pragma once

#include <exception>
#include <span>
#include <string_view>
#include <vector>

#include "doxa/base/diagnostics.hpp"
#include "doxa/engine/distributed/transport.hpp"

namespace doxa::distributed_engine {

inline void put_number(std::vector<Word>& parcel, std::uint64_t number) {
  parcel.push_back(static_cast<Word>(number));
  parcel.push_back(static_cast<Word>(number >> 32));
}

inline void put_text(std::vector<Word>& parcel, std::string_view text) {
  parcel.push_back(static_cast<Word>(text.size()));
  const std::size_t start = parcel.size();
  parcel.resize(start + (text.size() + sizeof(Word) - 1) / sizeof(Word));
  text.copy(reinterpret_cast<char*>(parcel.data() + start), text.size());
}

/// Takes from a parcel what was put in it, in the same order.
class ParcelReader {
 public:
  explicit ParcelReader(std::span<const Word> parcel) : rest_(parcel) {}

  bool at_end() const { return rest_.empty(); }

  const Word* words(std::size_t count) {
    const Word* first = rest_.data();
    rest_ = rest_.subspan(count);
    return first;
  }
  Word word() { return *words(1); }
  std::uint64_t number() {
    const Word* halves = words(2);
    return halves[0] | (std::uint64_t{halves[1]} << 32);
  }
  std::string_view text() {
    const std::size_t size = word();
    return {reinterpret_cast<const char*>(words((size + sizeof(Word) - 1) / sizeof(Word))), size};
  }

 private:
  std::span<const Word> rest_;
};

class RankLeft : public std::exception {};

/// A round of the transport. Throws RankLeft.
inline void exchange(Transport& transport, Parcels& outgoing, Parcels& incoming) {
  if (!transport.exchange(outgoing, incoming)) {
    throw RankLeft();
  }
}

/// Every rank's `own` parcel, by rank.
inline Parcels gather(Transport& transport, const std::vector<Word>& own) {
  Parcels outgoing(transport.ranks(), own);
  Parcels incoming;
  exchange(transport, outgoing, incoming);
  return incoming;
}

}  // namespace doxa::distributed_engine
