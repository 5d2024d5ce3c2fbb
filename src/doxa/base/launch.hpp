#pragma once

namespace doxa {

/// This process's place among those that mpirun started together. Alone, it is rank 0 of 1.
struct Launch {
  unsigned rank = 0;
  unsigned ranks = 1;
};

Launch launch();

}  // namespace doxa
