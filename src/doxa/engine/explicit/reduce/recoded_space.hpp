#pragma once

#include <functional>
#include <memory>

#include "doxa/model/answer.hpp"
#include "doxa/model/state_space.hpp"

namespace doxa::explicit_engine {

/// One thread's way of writing states differently. States that get the same code must have the
/// same future, as far as the properties in hand can tell.
class Coder {
 public:
  virtual ~Coder() = default;
  virtual void encode(const Word* state, Word* code) = 0;
  /// Some state with this code, valid until the next call of decode().
  virtual const Word* decode(const Word* code) = 0;
};

/// A state space seen through a coder, which may compress its states or merge them.
class RecodedSpace : public StateSpace {
 public:
  using MakeCoder = std::function<std::unique_ptr<Coder>()>;

  RecodedSpace(const StateSpace& inner, std::size_t width, MakeCoder make_coder)
      : inner_(inner), width_(width), make_coder_(std::move(make_coder)) {}

  std::size_t width() const override { return width_; }
  Traits traits() const override { return inner_.traits(); }
  std::vector<std::string> agents() const override { return inner_.agents(); }
  std::unique_ptr<Stepper> stepper() const override;
  std::string explain_growth() const override { return inner_.explain_growth(); }

  /// Rewrites a path of this space as a run of `real` with the same codes. That space has the
  /// inner one's states and at least its steps. A loop may have to be unrolled before it closes
  /// there; positions before that stay as they are.
  void lift(Path& path, const StateSpace& real) const;

 private:
  const StateSpace& inner_;
  std::size_t width_;
  MakeCoder make_coder_;
};

}  // namespace doxa::explicit_engine
