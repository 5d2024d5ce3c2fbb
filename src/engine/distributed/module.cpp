// The only code that uses MPI. Its errors are fatal, so a rank that dies ends the whole job.

#include <mpi.h>

#include <algorithm>
#include <limits>

#include "doxa/engine/distributed/transport.hpp"

namespace doxa::distributed_engine {
namespace {

class MpiTransport : public Transport {
 public:
  MpiTransport() {
    MPI_Init(nullptr, nullptr);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  }
  MpiTransport(const MpiTransport&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;

  /// Says goodbye in a round of its own, so that a rank which is still at work does not wait.
  ~MpiTransport() override {
    if (together_) {
      swap_sizes(std::vector<std::int64_t>(ranks_, goodbye));
    }
    MPI_Finalize();
  }

  unsigned rank() const override { return rank_; }
  unsigned ranks() const override { return ranks_; }

  bool exchange(Parcels& outgoing, Parcels& incoming) override {
    std::vector<std::int64_t> sizes(ranks_);
    std::ranges::transform(outgoing, sizes.begin(), [](const auto& words) { return words.size(); });
    sizes = swap_sizes(sizes);
    if (!together_) {
      return false;
    }
    incoming.resize(ranks_);
    incoming[rank_].swap(outgoing[rank_]);
    requests_.clear();
    for (int peer = 0; peer < ranks_; ++peer) {
      if (peer != rank_) {
        incoming[peer].resize(sizes[peer]);
        post(MPI_Irecv, incoming[peer], peer);
        post(MPI_Isend, outgoing[peer], peer);
      }
    }
    MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE);
    return true;
  }

 private:
  static constexpr std::int64_t goodbye = -1;

  std::vector<std::int64_t> swap_sizes(const std::vector<std::int64_t>& own) {
    std::vector<std::int64_t> others(ranks_);
    MPI_Alltoall(own.data(), 1, MPI_INT64_T, others.data(), 1, MPI_INT64_T, MPI_COMM_WORLD);
    together_ = std::ranges::count(others, goodbye) == 0;
    return others;
  }

  /// MPI counts in int, so a long parcel travels in parts.
  template <typename Call>
  void post(Call call, std::vector<Word>& words, int peer) {
    constexpr std::size_t part = std::numeric_limits<int>::max() / sizeof(Word);
    for (std::size_t begin = 0; begin < words.size(); begin += part) {
      const auto count = static_cast<int>(std::min(part, words.size() - begin));
      call(&words[begin], count, MPI_UINT32_T, peer, 0, MPI_COMM_WORLD, &requests_.emplace_back());
    }
  }

  int rank_ = 0;
  int ranks_ = 1;
  bool together_ = true;
  std::vector<MPI_Request> requests_;
};

}  // namespace
}  // namespace doxa::distributed_engine

extern "C" doxa::distributed_engine::Transport* doxa_start_mpi() {
  static doxa::distributed_engine::MpiTransport transport;
  return &transport;
}
