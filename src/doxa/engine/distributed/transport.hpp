#pragma once

#include <vector>

#include "doxa/base/hash.hpp"

namespace doxa::distributed_engine {

/// One message for, or from, each rank.
using Parcels = std::vector<std::vector<Word>>;

/// How the ranks talk: in rounds, in each of which every rank sends one parcel to every rank.
class Transport {
 public:
  virtual ~Transport() = default;

  virtual unsigned rank() const = 0;
  virtual unsigned ranks() const = 0;
  /// Leaves `outgoing` unspecified. Returns false, then and ever after, if some rank has left.
  virtual bool exchange(Parcels& outgoing, Parcels& incoming) = 0;
  /// Takes no part in any further round. Must follow an exchange that has thrown.
  virtual void leave() {}
};

/// The transport of this process's mpirun. Throws InputError if doxa was built without MPI.
Transport& mpi_transport();

}  // namespace doxa::distributed_engine
