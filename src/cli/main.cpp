#include "doxa/cli/program.hpp"

int main(int argc, char** argv) {
  return doxa::run_program({argv + 1, argv + argc});
}
