// Each NAME.java under programs/ has a NAME.out, which is what a JVM prints.

#include <filesystem>

#include "java/linked.hpp"
#include "support/doxa_process.hpp"

namespace doxa::java::testing {
namespace {

TEST(JavaPrograms, PrintWhatAJvmPrints) {
  const std::string folder = "tests/java/programs";
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    std::filesystem::path path = file.path();
    if (path.extension() == ".java") {
      const std::string start =
          fmt::format("static void start() {{ {}.main(new String[0]); }}", path.stem().string());
      EXPECT_EQ(Linked(LinkRequest{.roots = {folder}}, start).paths(),
                doxa::testing::read_whole_file(path.replace_extension(".out")))
          << path;
      ++count;
    }
  }
  EXPECT_GE(count, 4);
}

}  // namespace
}  // namespace doxa::java::testing
