#pragma once

#include "doxa/engine/checks/lookout.hpp"
#include "doxa/engine/explicit/race/search.hpp"

namespace doxa::checks_engine {

/// Looks only for mishaps, and so can use all the reductions of the explicit engine that keep
/// hazards. It may come to an end where a GraphSearch cannot.
class MishapSurvey final : private Observer {
 public:
  MishapSurvey(const Model& model, const EngineOptions& options, Inspector& inspector,
               Lookout& lookout, Budget& budget)
      : model_(model),
        options_(options),
        inspector_(inspector),
        lookout_(lookout),
        budget_(budget) {}

  void advance();

  double frontier() const { return search_ ? search_->frontier() : 0; }
  bool is_over() const { return is_over_; }
  /// Whether the lookout has heard of each kind of mishap that any run has.
  bool is_complete() const { return is_over_ && has_seen_all_ && !has_lost_one_; }

 private:
  void begin();

  void answer(std::size_t /*property*/, Answer /*answer*/) override {}
  void remark(Remark remark) override { remarks_.push_back(std::move(remark)); }
  void census(Census census) override {
    has_census_ = true;
    has_seen_all_ = census.is_finished();
  }
  void pass_on(const Remark& remark);

  const Model& model_;
  EngineOptions options_;
  Inspector& inspector_;
  Lookout& lookout_;
  Budget& budget_;
  std::unique_ptr<Partitioned> partitioned_;
  std::unique_ptr<HidingSpace> hiding_;
  std::unique_ptr<explicit_engine::Search> search_;
  std::vector<Remark> remarks_;
  bool is_over_ = false;
  bool has_census_ = false;
  bool has_seen_all_ = false;
  bool has_lost_one_ = false;
};

}  // namespace doxa::checks_engine
