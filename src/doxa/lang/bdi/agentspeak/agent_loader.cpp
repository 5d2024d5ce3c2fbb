#include "doxa/lang/bdi/agentspeak/agent_loader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/limits.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agent_language.hpp"
#include "doxa/lang/bdi/agentspeak/name_clashes.hpp"
#include "doxa/lang/bdi/trial.hpp"

namespace doxa::bdi::agentspeak {

namespace {

/// Empty if it has none.
std::string class_names(const AgentEntry& entry) {
  std::string names;
  const auto add = [&](std::string_view kind, const NamedClass& named) {
    names += named ? fmt::format("{} {};", kind, named.name.text()) : "";
  };
  add("agent", entry.agent_class);
  add("beliefs", entry.belief_base);
  for (const NamedClass& architecture : entry.architectures) {
    add("architecture", architecture);
  }
  return names;
}

}  // namespace

std::shared_ptr<const Program> AgentLoader::program_in(const Source& source,
                                                       const AgentEntry& entry) {
  const Settings settings = settings_of(entry.options, entry.is_controlled, entry.name);
  std::shared_ptr<Program>& program = by_file_[{source.name(), settings, class_names(entry)}];
  if (!program) {
    ParseSettings own = settings_;
    own.options.settings = settings;
    for (const Need& need : setup_.trial->needs()) {
      if (need.kind == Need::Kind::File && need.program == source.name()) {
        own.included.emplace_back(setup_.terms->string(need.name), need.location);
      }
    }
    program = std::make_shared<Program>(parse_program(source, request_, *setup_.terms, own));
    program->trial = setup_.trial;
    if (program->needs_trial) {
      setup_.trial->ask();
    }
    in_order_.push_back(program);
    classes_[program.get()] = {.agent_class = entry.agent_class,
                               .architectures = entry.architectures,
                               .belief_base = entry.belief_base};
  }
  users_[program.get()] += static_cast<std::size_t>(entry.copies);
  return program;
}

std::shared_ptr<const Program> AgentLoader::program_of(const AgentEntry& entry) {
  const Location& named_at = entry.file.source != nullptr ? entry.file : entry.name;
  std::string file(named_at.text());
  std::ranges::replace(file, '\\', '/');
  const bool has_extension = entry.file.source != nullptr && !extension_of(file).empty();
  return program_in(
      find_program(has_extension ? file : file + ".asl", named_at, request_, settings_), entry);
}

/// It has its parent's architectures, unless it is given others.
AgentEntry AgentLoader::classes_of(const Creation& creation, const Program& parent) {
  AgentEntry entry;
  for (const auto& [option, java_class] : creation.classes) {
    const NamedClass named{computed_text(java_class, creation.location, request_.sources)};
    if (option == "agentArchClass") {
      entry.architectures.push_back(named);
    } else {
      (option == "agentClass" ? entry.agent_class : entry.belief_base) = named;
    }
  }
  if (entry.architectures.empty()) {
    entry.architectures = classes_[&parent].architectures;
  }
  return entry;
}

/// A new agent has none of its parent's settings, unless it is a clone. Null without its file.
std::shared_ptr<const Program> AgentLoader::program_of(
    const Creation& creation, const std::shared_ptr<const Program>& parent) {
  if (creation.file == no_term) {
    return parent;
  }
  const Source* source =
      creation.file == known::none
          ? &request_.sources.add("(empty)", "")
          : find_program_of_deed(std::string(setup_.terms->characters(creation.file)),
                                 creation.location, request_, settings_);
  return source == nullptr ? nullptr : program_in(*source, classes_of(creation, *parent));
}

/// A name goes to the first program that wants it.
void AgentLoader::add_slot(const std::string& name, const std::shared_ptr<const Program>& program,
                           const Location& location) {
  if (program && setup_.members.size() < max_agents &&
      !contains(setup_.members, name, &Member::name)) {
    setup_.members.push_back({name, make_agent(program, {}, /*starts_unborn=*/true), location});
    unborn_[name] = program.get();
  }
}

void AgentLoader::add_needed_slots(const std::shared_ptr<Program>& parent) {
  Terms& terms = *setup_.terms;
  for (const Need& need : setup_.trial->needs()) {
    if (need.kind == Need::Kind::File || need.program != parent->file) {
      continue;
    }
    const Term file = need.file ? terms.string(*need.file) : Term{known::none};
    Creation& creation = parent->creations.emplace_back(
        Creation{terms.atom(need.name), need.kind == Need::Kind::Clone ? no_term : file,
                 need.location, need.classes});
    const std::shared_ptr<const Program> program = program_of(creation, parent);
    creation.program = program.get();
    add_slot(need.child, program, need.location);
  }
}

// Jason calls a second kid kid_1. There is room for one for each agent and each deed that asks, and
// for those that a trial has met.
std::map<std::string, AgentEntry> AgentLoader::add_unborn() {
  Terms& terms = *setup_.terms;
  struct Namesakes {
    std::shared_ptr<const Program> program;
    std::size_t count = 0;
    Location location;
  };
  std::map<Term, Namesakes> wanted;
  // Reading the program of a child adds to the list.
  for (std::size_t i = 0; i < in_order_.size(); ++i) {  // NOLINT(modernize-loop-convert)
    const std::shared_ptr<Program> parent = in_order_[i];
    const std::size_t parents = users_[parent.get()];
    for (Creation& creation : parent->creations) {
      const std::shared_ptr<const Program> program = program_of(creation, parent);
      creation.program = program.get();
      const std::string name(terms.characters(creation.name));
      const std::size_t taken = contains(setup_.members, name, &Member::name) ? 1 : 0;
      Namesakes& namesakes =
          wanted.emplace(creation.name, Namesakes{program, taken, creation.location}).first->second;
      namesakes.count += creation.file == no_term || namesakes.program != program ? 0 : parents;
      add_slot(name, program, creation.location);
    }
    add_needed_slots(parent);
  }
  for (const auto& [asked, each] : wanted) {
    for (std::size_t number = 1; number < each.count && setup_.members.size() < max_agents;
         ++number) {
      add_slot(fmt::format("{}_{}", terms.characters(asked), number), each.program, each.location);
    }
  }
  for (const std::shared_ptr<Program>& program : in_order_) {
    for (Creation& creation : program->creations) {
      for (const auto& [name, own] : unborn_) {
        if (own == creation.program && name.starts_with(terms.characters(creation.name))) {
          creation.children.push_back(terms.atom(name));
        }
      }
    }
  }
  // An .ail file can bring more programs, and Java code can meet any variable.
  const auto has_classes = [](const auto& entry) { return !class_names(entry.second).empty(); };
  const std::string extension = extension_of(request_.source.name());
  if (extension != ".ail" && extension != ".jpf" && std::ranges::none_of(classes_, has_classes)) {
    find_harmless_names(in_order_, terms);
  }
  std::map<std::string, AgentEntry> with_classes;
  for (const auto& [name, program] : unborn_) {
    if (!class_names(classes_[program]).empty()) {
      with_classes[name] = classes_[program];
    }
  }
  return with_classes;
}

}  // namespace doxa::bdi::agentspeak
