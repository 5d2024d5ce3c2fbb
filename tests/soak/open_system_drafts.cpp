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

/// An agent may fall, unseen by the others, into a state from which no fair run starts. Such a
/// state looks like many that count, and must make nobody doubt.
Draft draft_open_system_with_traps(Random& random) {
  const auto pick = [&](const std::vector<std::string>& options) {
    return options[random.below(options.size())];
  };
  std::string text = "bound 2; capacity 2;\n" + pick({"", "steps interleaved;\n"});
  text += "agent P {\nfact On, Trapped;\n";
  text +=
      "sees Lit when " + pick({"false", "On(_)", "exists v: Agent. On(v) & Trapped(v)"}) + ";\n";
  text += "action wait;\naction rest when !Trapped(self) { remove On(self); }\n";
  text +=
      "action go when " + pick({"!On(self)", "!On(_)", "Trapped(self)"}) + " { add On(self); }\n";
  text += "action fall when " + pick({"true", "On(self)", "!Lit(self)", "!Trapped(_)"});
  text += " { add Trapped(self); " + pick({"", "add On(self);", "remove On(self);"}) + " }\n";
  text += pick({"", "", "action climb when On(self) & !Lit(self) { remove Trapped(self); }\n"});
  text += pick({"", "action quit when !Trapped(self) { forget self; }\njoin;\n"});
  text += "}\nstart " + pick({"2", "1..2"}) + " of Agent;\n";
  text += "fair " + pick({"!Trapped(_)", "!On(_)", "exists v: Agent. !Trapped(v)"}) + ";\n";

  Draft draft{{.files = {{"system.omas", text}}}, {"On(_)", "Trapped(_)", "Lit(_)"}};
  for (const std::string fact : {"!Trapped(w)", "!On(w)", "(On(w) -> !Trapped(w))", "EF !On(w)",
                                 "K(w, !Trapped(v))", "!K(w, !Trapped(_))"}) {
    draft.atoms.push_back("(" + pick({"forall", "exists"}) + " v: Agent. forall w: Agent. K(v, " +
                          fact + "))");
  }
  return draft;
}

}  // namespace doxa::soak
