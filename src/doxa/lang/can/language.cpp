#include "doxa/lang/can/language.hpp"

#include <fmt/core.h>

#include "doxa/base/vectors.hpp"
#include "doxa/base/whole_number.hpp"
#include "doxa/lang/can/compiler.hpp"
#include "doxa/lang/can/model.hpp"
#include "doxa/lang/can/syntax/checks.hpp"
#include "doxa/lang/can/syntax/parser.hpp"

namespace doxa::can {
namespace {

std::optional<Word> number_flag(const LoadRequest& request, const std::string& name, Word least) {
  const auto given = request.flags.find(name);
  if (given == request.flags.end()) {
    return std::nullopt;
  }
  return static_cast<Word>(whole_number(name, given->second, least, 1'000'000'000));
}

StyleLimits style_limits(const LoadRequest& request) {
  StyleLimits limits;
  for (const auto& [name, limit] :
       {std::pair("--min-plans", &limits.min_plans), std::pair("--max-plans", &limits.max_plans),
        std::pair("--min-name-length", &limits.min_name_length),
        std::pair("--max-name-length", &limits.max_name_length)}) {
    *limit = number_flag(request, name, 0).value_or(*limit);
  }
  return limits;
}

Options::PlanChoice plan_choice(const LoadRequest& request, const Program& program) {
  using enum Options::PlanChoice;
  const auto given = request.flags.find("--plan-choice");
  if (given == request.flags.end()) {
    return program.has_preferences ? Weighted : Any;
  }
  for (const auto& [name, choice] :
       {std::pair("any", Any), std::pair("best", Best), std::pair("weighted", Weighted)}) {
    if (given->second == name) {
      return choice;
    }
  }
  throw InputError(
      Diag::Usage, {},
      fmt::format("--plan-choice needs any, best or weighted, not '{}'", given->second));
}

/// Leads can drift for ever only where something repeats. There they get room for many revisions.
std::int64_t default_max_lead(const Program& program) {
  const bool repeats = !program.updates.empty() ||
                       std::ranges::any_of(program.events, &Event::is_recursive) ||
                       contains(program.codes, Code::Kind::Goal, &Code::kind);
  std::int64_t initial = 0;
  std::int64_t amount = 0;
  for (const Base& base : program.bases) {
    for (const auto& [belief, lead] : base.leads) {
      initial = std::max(initial, std::abs(lead));
    }
  }
  for (const Outcome* outcome : program.outcomes()) {
    amount = std::max(amount, std::abs(outcome->amount));
  }
  constexpr std::int64_t safe = greatest_lead / 2;
  return amount == 0 ? 0 : std::min(safe, repeats ? initial + 100 * amount : safe);
}

Options options_for(const LoadRequest& request, const Program& program) {
  Options options;
  options.fair = request.flags.contains("--fair");
  options.blocking_parallel = request.flags.contains("--blocking-parallel");
  options.blocking_failure = request.flags.contains("--blocking-failure");
  options.synthesise = request.flags.contains("--synthesise");
  options.plan_choice = plan_choice(request, program);
  options.max_depth = number_flag(request, "--max-depth", 1);
  options.max_lead = number_flag(request, "--max-lead", 1).value_or(default_max_lead(program));
  options.tagged = options.fair || !program.updates.empty();
  constexpr std::size_t most = Control::nobody - Control::chance;
  if (options.tagged && std::max(program.origins.size(), program.updates.size()) > most) {
    throw InputError(Diag::Limit, request.source.at(0),
                     fmt::format("with fairness or an environment, a program may have at most {} "
                                 "external events, and as many updates",
                                 most));
  }
  return options;
}

std::vector<std::unique_ptr<Model>> load(const LoadRequest& request) {
  for (const auto& [name, value] : request.parameters) {
    request.diagnostics.error(Diag::UnknownName, {},
                              fmt::format("a CAN program has no parameter '{}'", name));
  }
  const syntax::File file = parse(request.source, request.diagnostics);
  const auto beliefs = check(file, request.source, style_limits(request), request.diagnostics);
  if (request.diagnostics.has_errors()) {
    return {};
  }
  Program program = compile(file, beliefs);
  check_start(program, request.diagnostics);
  const Options options = options_for(request, program);
  const auto shared = std::make_shared<SharedProgram>(std::move(program), options);
  std::vector<std::unique_ptr<Model>> models;
  models.reserve(shared->program.bases.size());
  for (std::size_t base = 0; base < shared->program.bases.size(); ++base) {
    models.push_back(std::make_unique<AgentModel>(shared, base));
  }
  return models;
}

}  // namespace

std::vector<Language> languages() {
  return {{"can",
           {".can"},
           {{"--min-plans", true, "Warn of fewer plans than this (2)"},
            {"--max-plans", true, "Warn of more plans than this (100)"},
            {"--min-name-length", true, "Warn of shorter names than this (2)"},
            {"--max-name-length", true, "Warn of longer names than this (20)"},
            {"--max-depth", true, "Cut recursion off inside this many plans"},
            {"--max-lead", true, "Cut the search off where a belief's weights differ by more"},
            {"--fair", false, "No intention or external event waits for ever"},
            {"--blocking-parallel", false, "A branch of || that cannot move waits for the other"},
            {"--blocking-failure", false, "A goal without an applicable plan is blocked"},
            {"--synthesise", false, "Ask also for a way of choosing that always succeeds"},
            {"--plan-choice", true, "Which applicable plan is taken: any, best or weighted"}},
           load}};
}

}  // namespace doxa::can
