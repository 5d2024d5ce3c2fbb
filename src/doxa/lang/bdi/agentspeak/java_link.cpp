#include "doxa/lang/bdi/agentspeak/java_link.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"
#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::size_t max_requests_in_call = 100'000;

}  // namespace

const JavaRole& Options::role_of(Term agent) const {
  static const JavaRole none;
  if (!java_roles) {
    return none;
  }
  const auto found = java_roles->find(agent);
  return found == java_roles->end() ? none : found->second;
}

JavaLink::JavaLink(Reasoner& reasoner)
    : Forms(reasoner.terms),
      role(reasoner.program.options.role_of(reasoner.context.self)),
      reasoner_(reasoner) {}

SharedOutcomes JavaLink::ways_of(Term request) {
  WorldAccess* const access = reasoner_.context.world;
  if (access == nullptr) {
    throw Fault::error("doxa runs an agent's Java code only in that agent's own steps", {},
                       "a property, an initial belief and the condition of a .wait cannot call it");
  }
  access->is_used = true;
  if (!outcome_) {
    outcome_ = std::make_shared<Outcome>(Outcome{.world = access->world});
  }
  return access->environment.call(outcome_->world, request, reasoner_.context);
}

Term JavaLink::take_one(const std::vector<Outcome>& ways) {
  const Outcome& way = ways[reasoner_.choices.choose(ways.size())];
  if (way.hazard) {
    throw Fault(*way.hazard);
  }
  is_unsettled_ = is_unsettled_ || ways.size() > 1;
  outcome_->world = way.world;
  outcome_->performed = way.performed == no_term ? outcome_->performed : way.performed;
  append_all(outcome_->refreshed, way.refreshed);
  append_all(outcome_->letters, way.letters);
  append_all(outcome_->warnings, way.warnings);
  append_all(outcome_->story, way.story);
  append_all(outcome_->output, way.output);
  return way.result;
}

Term JavaLink::call(Term request, const Changes& changes) {
  Term result = exchange(request);
  for (std::size_t asked = 0; is(result, "$asks", 1); ++asked) {
    if (asked == max_requests_in_call) {
      throw Fault::cutoff(fmt::format("Java code turns to its agent more than {} times in one call",
                                      max_requests_in_call));
    }
    result = exchange(make("answer", {answer(part(result, 0), changes)}));
  }
  if (result == make("$blocked")) {
    throw Abandoned();
  }
  is_unsettled_ = is_unsettled_ || outcome_->world != reasoner_.context.world->world;
  return result;
}

Term JavaLink::call_if_brief(Term request) {
  const SharedOutcomes ways = ways_of(make("try", {request}));
  const auto is_brief = [&](const Outcome& way) {
    return way.hazard || (way.world == outcome_->world && way.result != make("$slow"));
  };
  return std::ranges::all_of(*ways, is_brief) ? take_one(*ways) : no_term;
}

Term JavaLink::answer(Term request, const Changes& changes) {
  if (const std::optional<Term> read = answer_reading(reasoner_, request)) {
    return *read;
  }
  if (!changes) {
    throw Fault::error("doxa cannot let Java code change its agent inside a condition", {},
                       "make the internal action a deed of its own");
  }
  return changes(request);
}

Term JavaLink::number_of_tool(Term java_class) const {
  const auto found = std::ranges::find(role.tools, java_class);
  if (found == role.tools.end()) {
    throw Fault::cutoff(fmt::format("doxa has no source of the class {}", name(java_class)), {},
                        "docs/jason.md tells where it looks");
  }
  return count(static_cast<std::size_t>(found - role.tools.begin()));
}

Term JavaLink::request_for(Term goal, bool is_deed) {
  const Term java_class = terms.name(goal);
  const Term variables = terms.list(transformed(indices_below<Word>(terms.variables(goal)),
                                                [&](Word i) { return terms.variable(i); }));
  const Term arguments = with_contents(*this, reasoner_.state, terms.list(terms.arguments(goal)));
  return make("internal", {number_of_tool(java_class), variables, terms.string(name(java_class)),
                           arguments, make(is_deed ? "true" : "false")});
}

Term JavaLink::solutions(Term goal) {
  const Term request = request_for(reasoner_.random.sampled(goal), false);
  const Term variables = part(request, 1);
  const Term result = call(request);
  if (!is(result, "$search", 1)) {
    return solution_of(result, variables);
  }
  search_worlds_.resize(natural(part(result, 0)));
  search_worlds_.push_back(no_term);
  return make(search_name, {part(result, 0), variables});
}

// A search that draws for ever comes back to the world that it has left. Whatever it gives from
// there, other choices have had it give at once.
Term JavaLink::further_solutions(Term goal) {
  const Term variables = part(goal, 1);
  if (std::exchange(search_worlds_.at(natural(part(goal, 0))), outcome_->world) ==
      outcome_->world) {
    if (reasoner_.hashes.demand == HashOrder::Demand::All) {
      throw Fault::cutoff("an internal action has endlessly many solutions, and all are needed");
    }
    throw Abandoned();
  }
  const Term solution = solution_of(call(make("more", {part(goal, 0), variables})), variables);
  return solution == known::fail ? solution : terms.make(known::disjunction, {solution, goal});
}

Term JavaLink::solution_of(Term answer, Term variables) {
  reasoner_.was_misused = is(answer, "$refused", 1) || answer == make("$threw");
  if (reasoner_.was_misused) {
    const Term noted = with_annotations(make("failure"), terms.elements(part(answer, 0)));
    const auto detail = [&](std::string_view which, std::string usual) {
      const Term found = annotation(noted, which);
      return found == no_term ? std::move(usual) : plain_text(part(found, 0));
    };
    reasoner_.misuse = {detail("error", Misuse().error), detail("error_msg", "")};
  }
  return is_list(answer) ? terms.make(known::unifies, {variables, answer}) : Term{known::fail};
}

Term JavaLink::function_value(Term operand) {
  const Term arguments = reasoner_.random.sampled(part(operand, 1));
  const Term value = call(make("function", {number_of_tool(part(operand, 0)), arguments}));
  return terms.is_number(value) ? value : no_term;
}

void JavaLink::tentatively(const std::function<void()>& work) {
  const std::shared_ptr<Outcome> before = outcome_ ? std::make_shared<Outcome>(*outcome_) : nullptr;
  const std::vector<Term> searches = search_worlds_;
  work();
  outcome_ = before;
  search_worlds_ = searches;
}

std::shared_ptr<const Outcome> JavaLink::finish(const Location& where) {
  if (!std::exchange(search_worlds_, {}).empty()) {
    call(make("forget"));
  }
  for (Hazard& warning : outcome_ ? std::span(outcome_->warnings) : std::span<Hazard>()) {
    warning.location = warning.location.source == nullptr ? where : warning.location;
  }
  return outcome_;
}

}  // namespace doxa::bdi::agentspeak
