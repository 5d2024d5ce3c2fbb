#include "doxa/lang/bdi/agentspeak/agent_loader.hpp"

#include <fmt/core.h>

#include "doxa/base/vectors.hpp"

namespace doxa::bdi::agentspeak {

std::shared_ptr<const Program> AgentLoader::program_in(const Source& source) {
  std::shared_ptr<const Program>& program = by_file_[source.name()];
  if (!program) {
    program = std::make_shared<Program>(parse_program(source, request_, *setup_.terms, settings_));
    in_order_.push_back(program);
  }
  return program;
}

std::shared_ptr<const Program> AgentLoader::program_in(const std::string& file,
                                                       const Location& named_at) {
  return program_in(find_program(file, named_at, request_, settings_));
}

void AgentLoader::add_unborn() {
  const Terms& terms = *setup_.terms;
  std::map<Term, std::shared_ptr<const Program>> unborn;
  // Reading the program of a child adds to the list.
  for (std::size_t i = 0; i < in_order_.size(); ++i) {  // NOLINT(modernize-loop-convert)
    const std::shared_ptr<const Program> parent = in_order_[i];
    for (const Creation& creation : parent->creations) {
      std::shared_ptr<const Program> program = parent;
      if (creation.file == known::none) {
        program = program_in(request_.sources.add("(empty)", ""));
      } else if (creation.file != no_term) {
        program = program_in(std::string(terms.characters(creation.file)), creation.location);
      }
      const std::string name(terms.characters(creation.name));
      const auto [entry, is_new] = unborn.emplace(creation.name, program);
      if (entry->second != program || (is_new && contains(setup_.members, name, &Member::name))) {
        throw InputError(Diag::Duplicate, creation.location,
                         fmt::format("another agent is called '{}'", name));
      }
      if (is_new) {
        setup_.members.push_back(
            {name, make_agent(program, {}, /*starts_unborn=*/true), creation.location});
      }
    }
  }
}

}  // namespace doxa::bdi::agentspeak
