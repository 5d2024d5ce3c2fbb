#pragma once

#include "doxa/lang/omas/space.hpp"
#include "doxa/lang/omas/syntax/names.hpp"

namespace doxa::omas {

class OpenModel : public Model {
 public:
  /// Reads the request's source, and reports what is wrong with it. In syntax/parser.cpp.
  explicit OpenModel(const LoadRequest& request);

  const StateSpace& space() const override { return space_; }
  Vocabulary& vocabulary() override { return names_; }
  std::vector<Property> properties() override { return specification_.properties; }
  std::vector<Formula> fairness() override { return specification_.fairness; }
  std::vector<Scope> scopes() const override {
    std::vector<Scope> all;
    for (const auto& [types, most] : specification_.capacities) {
      const bool is_whole = types == specification_.agent_types();
      all.push_back(
          {Scope::Kind::Capacity,
           std::to_string(most) + (is_whole ? "" : " of " + specification_.name_of_types(types))});
    }
    return all;
  }

  const Specification& specification() const { return specification_; }

 private:
  Specification specification_;
  Names names_{specification_};
  OpenSpace space_{specification_};
};

}  // namespace doxa::omas
