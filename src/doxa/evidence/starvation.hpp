#pragma once

#include "doxa/evidence/data/report.hpp"
#include "doxa/model/model.hpp"

namespace doxa {

/// Warns of each counterexample whose loop never lets someone move. Such a run is often one that
/// the user meant to rule out. Loops that are costly to look at are passed over. `fair_flag` is
/// the language's own cure, if it has one that was not given.
void warn_of_starvation(const Subject& subject, const Answers& answers,
                        const LanguageFlag* fair_flag, Report& report);

}  // namespace doxa
