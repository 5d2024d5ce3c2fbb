#pragma once

#include <memory>

#include "doxa/lang/can/atoms.hpp"
#include "doxa/lang/can/space.hpp"
#include "doxa/model/twin.hpp"

namespace doxa::can {

/// What the belief bases of one file share.
struct SharedProgram {
  SharedProgram(Program compiled, const Options& options)
      : program(std::move(compiled)), layout(program, options) {}

  Program program;
  Layout layout;
};

/// A program with one of its belief bases.
class AgentModel : public Model, public TwinSource {
 public:
  AgentModel(std::shared_ptr<SharedProgram> shared, std::size_t base)
      : shared_(std::move(shared)),
        base_(shared_->program.bases[base]),
        space_(shared_->layout, base_),
        atoms_(shared_->program) {}

  std::string label() const override { return "belief base " + number(); }
  std::string number() const override { return std::to_string(base_.number); }
  const StateSpace& space() const override { return space_; }
  Vocabulary& vocabulary() override { return atoms_; }
  std::vector<Property> properties() override;
  std::vector<Formula> fairness() override;
  std::vector<Scope> scopes() const override;
  /// In sentences.cpp.
  std::vector<Property> read_properties(const Source& source, Diagnostics& diagnostics) override;
  /// In bigraph.cpp. Throws InputError unless the program is plain and the options are the
  /// defaults.
  std::optional<std::string> translation(std::string_view format) const override;
  /// In symbolic/twin.cpp.
  std::unique_ptr<Twin> twin(Budget& budget) const override;

 private:
  std::shared_ptr<SharedProgram> shared_;
  const Base& base_;
  Space space_;
  Atoms atoms_;
};

}  // namespace doxa::can
