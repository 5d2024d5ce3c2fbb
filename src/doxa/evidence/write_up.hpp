#pragma once

#include "doxa/evidence/data/report.hpp"
#include "doxa/model/model.hpp"

namespace doxa {

struct WriteUpOptions {
  bool saves_states = true;
  bool keeps_controllers = false;
  bool is_thorough = false;  ///< The check of a strategy may take seconds.
  double precision = 0;      ///< To which a strategy must attain its value.
};

/// A result that says which property it is, and nothing else yet.
PropertyResult blank_result(const Property& property);

/// Adds to the report a run with all the answers, and its warnings. All evidence is checked first;
/// any that does not fit is an InternalError.
RunResult& write_up(const Subject& subject, const Answers& answers, const WriteUpOptions& options,
                    Budget& budget, Report& report);

}  // namespace doxa
