#include "doxa/api/dimacs.hpp"

#if __has_include("doxa/engine/sat/dimacs.hpp")
#include "doxa/engine/sat/dimacs.hpp"
#endif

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
#if __has_include("doxa/engine/sat/dimacs.hpp")
  return sat_engine::to_dimacs(task);
#else
  throw InputError({}, "this build has no SAT engine");
#endif
}

}  // namespace doxa
