// The real program under mpirun, with all ranks on this machine's loopback.

#include <gtest/gtest.h>

#include "support/doxa_process.hpp"

namespace doxa::testing {
namespace {

class Mpirun : public ::testing::Test {
 protected:
  void SetUp() override {
    if (access((folder_ + "/libdoxa_mpi.so").c_str(), F_OK) != 0) {
      GTEST_SKIP() << "doxa was built without Open MPI";
    }
  }

  /// `wrapper` is a command that each rank's doxa is started through.
  Finished run(int ranks, const std::string& arguments, const std::string& wrapper = "") const {
    // Open MPI does not free all that it allocates.
    std::string command =
        "ASAN_OPTIONS=detect_leaks=0 mpirun --oversubscribe --bind-to none --mca plm isolated"
        " --mca pml ob1 --mca btl self,vader --mca btl_vader_single_copy_mechanism none"
        " --mca oob_tcp_if_include lo";
    command += geteuid() == 0 ? " --allow-run-as-root" : "";
    ScratchFolder scratch;
    const std::string out = scratch.path("out");
    const std::string err = scratch.path("err");
    command += " -n " + std::to_string(ranks) + " " + wrapper + " '" + folder_ + "/doxa' " +
               arguments + " </dev/null >" + out + " 2>" + err;
    // NOLINTNEXTLINE(bugprone-command-processor): the test types a command as a user does.
    const int status = std::system(command.c_str());
    return {WEXITSTATUS(status), read_whole_file(out), read_whole_file(err)};
  }

 private:
  const char* given_ = std::getenv("DOXA_BUILD_DIR");
  std::string folder_ = given_ == nullptr ? "build" : given_;
};

std::string states_in(const Finished& finished) {
  const std::size_t start = finished.out.find("\"states\"");
  return finished.out.substr(start, finished.out.find(',', start) - start);
}

TEST_F(Mpirun, CountsInternedAndPackedStatesAsOneProcessDoes) {
  const Finished interned = run(2, "explore --json examples/can/uav.can");
  ASSERT_TRUE(interned.printed("distributed")) << interned.err;
  EXPECT_EQ(states_in(interned),
            states_in(run_doxa({"explore", "--json", "examples/can/uav.can"})));

  const std::string model = "examples/labs/philosophers.labs";
  const Finished packed = run(3, "explore --json " + model + " n=4 lefties=0");
  ASSERT_TRUE(packed.printed("distributed")) << packed.err;
  EXPECT_EQ(states_in(packed),
            states_in(run_doxa({"explore", "--json", model, "n=4", "lefties=0"})));
}

TEST_F(Mpirun, AssemblesEvidenceAcrossRanksAndRefusesTheRestByName) {
  const Finished finished = run(3, "check --json examples/can/uav.can -f 'AG !@failure'");
  EXPECT_EQ(finished.status, 1) << finished.err;
  EXPECT_TRUE(finished.printed("\"evidence\""));
  EXPECT_TRUE(finished.printed("'always succeeds' cannot be checked under mpirun"));
}

TEST_F(Mpirun, ALostRankGivesNoVerdict) {
  const Finished finished =
      run(2, "check examples/can/uav.can -f 'AG true'",
          R"(sh -c '[ $OMPI_COMM_WORLD_RANK = 0 ] || kill -9 $$; exec "$@"' sh)");
  EXPECT_GT(finished.status, 3);
  EXPECT_FALSE(finished.printed("holds"));
}

}  // namespace
}  // namespace doxa::testing
