// The only code that uses MPI. Its errors are fatal, so a rank that dies ends the whole job.

#include <mpi.h>

#include <algorithm>
#include <limits>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/distributed/transport.hpp"

namespace doxa::distributed_engine {
namespace {

class MpiTransport : public Transport {
 public:
  MpiTransport() {
    MPI_Init(nullptr, nullptr);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
    told_.resize(ranks_);
    heard_.resize(ranks_);
  }
  MpiTransport(const MpiTransport&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;

  ~MpiTransport() override {
    leave();
    MPI_Finalize();
  }

  unsigned rank() const override { return rank_; }
  unsigned ranks() const override { return ranks_; }

  bool exchange(Parcels& outgoing, Parcels& incoming) override {
    std::ranges::transform(outgoing, told_.begin(), [](const auto& words) { return words.size(); });
    if (!swap_sizes()) {
      return false;
    }
    make_room(outgoing, incoming);
    // A rank that had no room says goodbye here, before anyone waits for its parcels.
    if (!swap_sizes()) {
      return false;
    }
    for (int peer = 0; peer < ranks_; ++peer) {
      if (peer != rank_) {
        post(MPI_Irecv, incoming[peer], peer);
        post(MPI_Isend, outgoing[peer], peer);
      }
    }
    MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE);
    return true;
  }

  /// Says goodbye in place of sizes, so that a rank which is still at work does not wait.
  void leave() final {
    std::ranges::fill(told_, goodbye);
    swap_sizes();
  }

 private:
  static constexpr std::int64_t goodbye = -1;
  /// MPI counts in int, so a long parcel travels in parts.
  static constexpr std::size_t part = std::numeric_limits<int>::max() / sizeof(Word);

  /// Returns whether all ranks are still there.
  bool swap_sizes() {
    if (together_) {
      MPI_Alltoall(told_.data(), 1, MPI_INT64_T, heard_.data(), 1, MPI_INT64_T, MPI_COMM_WORLD);
      together_ = !contains(heard_, goodbye);
    }
    return together_;
  }

  /// Does all the allocating that a round needs.
  void make_room(Parcels& outgoing, Parcels& incoming) {
    incoming.resize(ranks_);
    incoming[rank_].swap(outgoing[rank_]);
    std::size_t parts = 0;
    for (int peer = 0; peer < ranks_; ++peer) {
      incoming[peer].resize(heard_[peer]);
      parts += (told_[peer] + heard_[peer]) / part + 2;
    }
    requests_.clear();
    requests_.reserve(parts);
  }

  template <typename Call>
  void post(Call call, std::vector<Word>& words, int peer) {
    for (std::size_t begin = 0; begin < words.size(); begin += part) {
      const auto count = static_cast<int>(std::min(part, words.size() - begin));
      call(&words[begin], count, MPI_UINT32_T, peer, 0, MPI_COMM_WORLD, &requests_.emplace_back());
    }
  }

  int rank_ = 0;
  int ranks_ = 1;
  bool together_ = true;
  std::vector<std::int64_t> told_;   ///< The size of the parcel for each rank.
  std::vector<std::int64_t> heard_;  ///< The size of the one from it.
  std::vector<MPI_Request> requests_;
};

}  // namespace
}  // namespace doxa::distributed_engine

extern "C" doxa::distributed_engine::Transport* doxa_start_mpi() {
  static doxa::distributed_engine::MpiTransport transport;
  return &transport;
}
