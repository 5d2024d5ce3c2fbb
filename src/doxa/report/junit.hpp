#pragma once

#include <string>

#include "doxa/evidence/data/report.hpp"

namespace doxa {

/// The results of `check` as JUnit XML, which CI services display: a suite for each run, and a case
/// for each property. Errors of the input are the cases of a suite of their own.
std::string junit_xml(const Report& report);

}  // namespace doxa
