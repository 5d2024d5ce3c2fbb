#include "doxa/api/export.hpp"

#include "doxa/engine/sat/bmc/dimacs.hpp"
#include "doxa/evidence/listed_graph.hpp"
#include "doxa/model/relational.hpp"

namespace doxa {
namespace {

class DeafObserver : public Observer {
  void answer(std::size_t /*property*/, Answer /*answer*/) override {}
  void remark(Remark /*remark*/) override {}
  void census(Census /*census*/) override {}
};

}  // namespace

std::unique_ptr<StateGraph> export_graph(const Subject& subject, bool reduces, Budget& budget) {
  const StateSpace& space = subject.model->space();
  const RelationalSpace* relational = reduces ? relational_view(space) : nullptr;
  return std::make_unique<ListedGraph>(relational != nullptr ? relational->classes() : space,
                                       budget);
}

std::string export_dimacs(const Subject& subject, const EngineOptions& options, Budget& budget) {
  DeafObserver observer;
  const Task task{*subject.model, subject.properties, subject.fairness, options, budget, observer};
  return sat_engine::to_dimacs(task);
}

}  // namespace doxa
