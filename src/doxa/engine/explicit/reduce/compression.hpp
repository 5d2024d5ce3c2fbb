#pragma once

#include "doxa/base/interner.hpp"
#include "doxa/model/state_space.hpp"

namespace doxa::explicit_engine {

/// A space with each state compressed, without loss, to two words; or left as it is, if states are
/// too short for that to pay.
class CompressedSpace final : public StateSpace {
 public:
  explicit CompressedSpace(const StateSpace& inner);

  std::size_t width() const override { return nodes_ ? 2 : inner_.width(); }
  Traits traits() const override { return inner_.traits(); }
  std::vector<std::string> agents() const override { return inner_.agents(); }
  std::unique_ptr<Stepper> stepper() const override;
  std::string explain_growth() const override { return inner_.explain_growth(); }

  State decompressed(const Word* code) const;

 private:
  const StateSpace& inner_;
  std::unique_ptr<Interner> nodes_;
};

}  // namespace doxa::explicit_engine
