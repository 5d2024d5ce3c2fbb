// Creates and clones agents. Each that can exist is there from the start, unborn; see trial.hpp.

#include <algorithm>
#include <cctype>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/platform.hpp"
#include "doxa/lang/bdi/trial.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// Jason ignores all other items in the list of .create_agent/3.
constexpr std::string_view class_options[] = {"agentClass", "agentArchClass", "beliefBaseClass"};

std::vector<std::pair<std::string, std::string>> classes_in(const Forms& forms, Term options) {
  std::vector<std::pair<std::string, std::string>> classes;
  for (const Term option : forms.terms.elements(options)) {
    if (forms.terms.is_compound(option) && contains(class_options, forms.name(option))) {
      classes.emplace_back(forms.name(option), forms.plain_text(forms.part(option, 0)));
    }
  }
  return classes;
}

}  // namespace

/// For a free variable, that is its own name with a small first letter.
Term Cycle::name_to_create(Term call) {
  const Term given = part(call, 0);
  if (!terms.is_variable(given)) {
    if (shows_variable(given)) {
      throw Fault::cutoff("doxa cannot create an agent whose name has a variable in it");
    }
    terms.watch().note_spelling(given);
    return make(plain_text(given));
  }
  const Term written = part(operand(next_deed(current())), 0);
  std::string spelt(name(name_in(plan(current().plan), written)));
  if (!terms.is_variable(written) || spelt.empty() || spelt.starts_with('_')) {
    throw Fault::cutoff("doxa cannot name an agent after a variable whose name it does not keep");
  }
  spelt.front() = static_cast<char>(std::tolower(static_cast<unsigned char>(spelt.front())));
  return make(spelt);
}

void Cycle::check_creation(Term call) const {
  const std::size_t arity = terms.arguments(call).size();
  check(arity < 2 || is_string(part(call, 1)), call, "second argument must be a string");
  check(arity < 3 || is_list(part(call, 2)), call, "third argument must be a list");
}

bool Cycle::create_agent(Term call) {
  const bool clones = name(call) == ".clone";
  check_creation(call);
  // It may have begun before .stopMAS did.
  if (clones ? !is_string(part(call, 0))
             : contains(state_.platform, make("stopping")) && choices_.choose_order(2) == 0) {
    throw JavaException();
  }
  const Term asked = name_to_create(call);
  if (asked == make("self") || asked == make("percept")) {
    throw Refusal{error_details("internal_action",
                                fmt::format("an agent cannot be named '{}'!", name(asked)))};
  }
  Term child = asked;
  for (int number = 1; !clones && (is_there(reasoner_, child) || is_pretended(child)); ++number) {
    child = make(fmt::format("{}_{}", name(asked), number));
  }
  const Term file = clones ? no_term : part(call, 1);
  const auto classes = classes_in(*this, part(call, 2));
  const auto is_like = [&](const Creation& creation) {
    return creation.name == asked && creation.file == file && creation.classes == classes;
  };
  const auto has_room = [&](const Creation& creation) {
    return is_like(creation) && contains(creation.children, child);
  };
  if (const auto like = std::ranges::find_if(program_.creations, is_like);
      like != program_.creations.end() && like->program == nullptr) {
    throw Fault::cutoff(fmt::format("doxa has not read the file '{}'", plain_text(file)));
  }
  if (std::ranges::any_of(program_.creations, has_room) && !state_.is_present(*this, child)) {
    notify_all("$remove", make("absent", {child}));
    notify(child, "$start", clones ? state_.pack(*this) : Term{known::none});
  } else if (program_.trial->is_running()) {
    program_.trial->note(
        {clones ? Need::Kind::Clone : Need::Kind::Agent, program_.file, std::string(name(asked)),
         std::string(name(child)),
         clones || file == known::none ? std::nullopt : std::optional(plain_text(file)), classes,
         move_.location});
    if (program_.trial->is_full()) {
      throw Fault::cutoff("the trial has met all the agents that it may");
    }
    notify_all("$add", make("pretended", {child}));
  } else {
    const bool is_taken = contains(context_.agents, child);
    throw Fault::cutoff(fmt::format("doxa cannot create the agent {}", name(child)), {},
                        is_taken ? "another agent has, or can have, that name"
                                 : "it has room only for the agents that a few random runs create");
  }
  if (terms.is_variable(part(call, 0))) {
    current().unifier.bind(terms, part(call, 0), terms.string(name(child)));
  }
  return true;
}

/// In a trial, an agent for which there is no room yet takes messages and does nothing.
bool Cycle::is_pretended(Term agent) const {
  return program_.trial->is_running() && contains(state_.platform, make("pretended", {agent}));
}

}  // namespace doxa::bdi::agentspeak
