#include "doxa/api/export.hpp"

#include "doxa/engine/sat/bmc/dimacs.hpp"

namespace doxa {
namespace {

class DeafObserver : public Observer {
  void answer(std::size_t /*property*/, Answer /*answer*/) override {}
  void remark(Remark /*remark*/) override {}
  void census(Census /*census*/) override {}
};

}  // namespace

std::string export_dimacs(const Subject& subject, const EngineOptions& options, Budget& budget) {
  DeafObserver observer;
  const Task task{*subject.model, subject.properties, subject.fairness, options, budget, observer};
  return sat_engine::to_dimacs(task);
}

}  // namespace doxa
