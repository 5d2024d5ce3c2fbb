#include "engine/first_order/random_open_system.hpp"
#include "soak/drafts.hpp"

namespace doxa::soak {

/// The atoms are closed formulas of first-order CTL with knowledge.
Draft draft_open_system(Random& random) {
  testing::RandomOpenSystem writer(random);
  Draft draft{{.files = {{"system.omas", writer.model()}}},
              {"On(_)", "Link(_, _)", "Lit(_)", "(forall v: Agent. On(v))"}};
  for (const std::string fact :
       {"On(_)", "!On(_)", "Link(_, _)", "!Link(_, _)", "AG On(_)", "EF On(_)"}) {
    draft.atoms.push_back("(exists v: Agent. K(v, " + fact + "))");
  }
  for (int i = 0; i < 6; ++i) {
    draft.atoms.push_back("(" + writer.property() + ")");
  }
  return draft;
}

}  // namespace doxa::soak
