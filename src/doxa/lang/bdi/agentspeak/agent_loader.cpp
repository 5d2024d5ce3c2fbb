#include "doxa/lang/bdi/agentspeak/agent_loader.hpp"

#include <fmt/core.h>

#include "doxa/base/limits.hpp"
#include "doxa/base/vectors.hpp"

namespace doxa::bdi::agentspeak {

std::shared_ptr<const Program> AgentLoader::program_in(const Source& source, std::size_t agents) {
  std::shared_ptr<Program>& program = by_file_[source.name()];
  if (!program) {
    program = std::make_shared<Program>(parse_program(source, request_, *setup_.terms, settings_));
    in_order_.push_back(program);
  }
  users_[program.get()] += agents;
  return program;
}

std::shared_ptr<const Program> AgentLoader::program_in(const std::string& file,
                                                       const Location& named_at,
                                                       std::size_t agents) {
  return program_in(find_program(file, named_at, request_, settings_), agents);
}

// Jason calls a second kid kid_1. There is room for one for each agent and each deed that asks.
void AgentLoader::add_unborn() {
  Terms& terms = *setup_.terms;
  struct Namesakes {
    std::shared_ptr<const Program> program;
    std::size_t count = 0;
    Location location;
  };
  std::map<Term, Namesakes> wanted;
  std::map<Term, std::vector<Term>> names;
  const auto add = [&](Term asked, const std::string& name) {
    const Namesakes& each = wanted[asked];
    setup_.members.push_back(
        {name, make_agent(each.program, {}, /*starts_unborn=*/true), each.location});
    names[asked].push_back(terms.atom(name));
  };
  // Reading the program of a child adds to the list.
  for (std::size_t i = 0; i < in_order_.size(); ++i) {  // NOLINT(modernize-loop-convert)
    const std::shared_ptr<const Program> parent = in_order_[i];
    const std::size_t parents = users_[parent.get()];
    for (const Creation& creation : parent->creations) {
      std::shared_ptr<const Program> program = parent;
      if (creation.file == known::none) {
        program = program_in(request_.sources.add("(empty)", ""));
      } else if (creation.file != no_term) {
        program = program_in(std::string(terms.characters(creation.file)), creation.location);
      }
      const std::string name(terms.characters(creation.name));
      const auto [entry, is_new] =
          wanted.emplace(creation.name, Namesakes{program, 0, creation.location});
      if (entry->second.program != program ||
          (is_new && contains(setup_.members, name, &Member::name))) {
        throw InputError(Diag::Duplicate, creation.location,
                         fmt::format("another agent is called '{}'", name));
      }
      entry->second.count += creation.file == no_term ? 0 : parents;
      if (is_new) {
        add(creation.name, name);
      }
    }
  }
  for (const auto& [asked, each] : wanted) {
    for (std::size_t number = 1; number < each.count && setup_.members.size() < max_agents;
         ++number) {
      const std::string name = fmt::format("{}_{}", terms.characters(asked), number);
      if (!contains(setup_.members, name, &Member::name)) {
        add(asked, name);
      }
    }
  }
  for (const std::shared_ptr<Program>& program : in_order_) {
    for (Creation& creation : program->creations) {
      creation.children = names[creation.name];
    }
  }
}

}  // namespace doxa::bdi::agentspeak
