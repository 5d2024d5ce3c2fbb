#include "soak/sample.hpp"

#include <fmt/core.h>

#include "doxa/logic/printer.hpp"
#include "support/doxa_process.hpp"

namespace doxa::soak {
namespace {

std::vector<std::string> texts_of(const std::vector<Formula>& formulas) {
  std::vector<std::string> texts;
  texts.reserve(formulas.size());
  for (const Formula& formula : formulas) {
    texts.push_back(to_string(formula));
  }
  return texts;
}

}  // namespace

std::unique_ptr<LoadedFile> Sample::load() const {
  ModelRequest request{
      .path = files.front().name,
      .text = files.front().text,
      .inputs = {.flags = flags, .formulas = texts_of(formulas), .fairness = texts_of(fairness)},
      .own_properties = own_properties};
  if (files.size() == 1) {
    return std::make_unique<LoadedFile>(request);
  }
  testing::ScratchFolder folder;
  for (const SourceFile& file : files) {
    folder.write(file.name, file.text);
  }
  request.path = folder.folder() + '/' + request.path;
  return std::make_unique<LoadedFile>(request);
}

std::string Sample::text() const {
  std::string told;
  for (const SourceFile& file : files) {
    told += fmt::format("----- {}\n{}\n", file.name, file.text);
  }
  told += "-----\ndoxa check " + files.front().name;
  for (const auto& [flag, value] : flags) {
    told += fmt::format(" {}{}{}", flag, value.empty() ? "" : " ", value);
  }
  for (const std::string& formula : texts_of(formulas)) {
    told += fmt::format(" -f '{}'", formula);
  }
  for (const std::string& condition : texts_of(fairness)) {
    told += fmt::format(" --fairness '{}'", condition);
  }
  return told + '\n';
}

}  // namespace doxa::soak
