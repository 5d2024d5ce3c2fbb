#include "doxa/lang/omas/language.hpp"

#include "doxa/lang/omas/model.hpp"

namespace doxa::omas {
namespace {

std::vector<std::unique_ptr<Model>> load(const LoadRequest& request) {
  std::vector<std::unique_ptr<Model>> models;
  models.push_back(std::make_unique<OpenModel>(request));
  return models;
}

}  // namespace

std::vector<Language> languages() {
  return {{.name = "omas", .extensions = {".omas"}, .load = load}};
}

}  // namespace doxa::omas
