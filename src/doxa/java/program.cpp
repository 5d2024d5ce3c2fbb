#include "doxa/java/program.hpp"
