#include "doxa/cli/arguments/flags.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/cli/arguments/values.hpp"

namespace doxa {
namespace {

constexpr std::uint64_t most_threads = 1024;

/// Declares flags for a set of commands.
class FlagTable {
 public:
  using Apply = decltype(FlagSpec::apply);

  void for_commands(std::vector<Command> commands) { commands_ = std::move(commands); }

  /// `names` is "--long" or "-s, --long".
  void add(std::string_view names, std::string_view value_name, std::string_view help,
           Apply apply) {
    const std::size_t comma = names.find(", ");
    const bool has_alias = comma != std::string_view::npos;
    specs_.push_back({has_alias ? names.substr(comma + 2) : names,
                      has_alias ? names.substr(0, comma) : "", value_name, commands_, help, apply});
  }

  std::vector<FlagSpec> take() { return std::move(specs_); }

 private:
  std::vector<Command> commands_;
  std::vector<FlagSpec> specs_;
};

void add_property_flags(FlagTable& table) {
  using enum Command;
  table.for_commands({Check, Explore, Run, Lint, Replay, Export});
  table.add("-p, --properties", "FILE", "also use the properties in this file",
            [](auto& flag, auto& to) { to.model.inputs.property_files.push_back(flag.value); });
  table.add("-f, --formula", "FORMULA", "also use this formula; may be repeated",
            [](auto& flag, auto& to) { to.model.inputs.formulas.push_back(flag.value); });
  table.for_commands({Check, Run, Lint, Replay, Export});
  table.add("--fairness", "FORMULA",
            "count only runs on which this is true again and again; may be repeated",
            [](auto& flag, auto& to) { to.model.inputs.fairness.push_back(flag.value); });
  table.for_commands({Check, Explore, Run, Lint, Export});
  table.add("--property", "NAME",
            "use only the property of this name, and each -f; may be repeated",
            [](auto& flag, auto& to) { to.model.only.push_back(flag.value); });
  table.add("--no-properties", "", "leave out the model's own properties",
            [](auto&, auto& to) { to.model.own_properties = false; });
  table.for_commands({Check, Run});
  table.add("--allow", "WHAT", "let vacuous, overflow or fault pass; may be repeated",
            [](auto& flag, auto& to) { add_allowances(flag, to.check.engine_options.allowed); });
}

void add_engine_flags(FlagTable& table) {
  using enum Command;
  table.for_commands({Check, Explore});
  table.add("--engine", "NAME", "the algorithm; the default, auto, races those that apply",
            [](auto& flag, auto& to) { to.check.engine = flag.value; });
  table.for_commands({Check});
  table.add("--cross-check", "", "have a second engine confirm each answer",
            [](auto&, auto& to) { to.check.cross_check = true; });
  table.add(
      "--precision", "E", "the widest interval for a numeric answer: 1e-6 by default",
      [](auto& flag, auto& to) { to.check.engine_options.precision = proper_fraction(flag); });
  table.add("--exact", "", "give numeric answers as fractions",
            [](auto&, auto& to) { to.check.engine_options.exact = true; });
  table.for_commands({Check, Explore, Export});
  table.add("--bound", "K", "the most steps that a bounded engine looks ahead",
            [](auto& flag, auto& to) { to.check.engine_options.bound = whole_number(flag, 0); });
}

void add_strategy_flags(FlagTable& table) {
  using enum Command;
  table.for_commands({Check});
  table.add("--strategy", "", "show how to choose to get each least or greatest value",
            [](auto&, auto& to) { to.check.engine_options.strategy = true; });
  table.add("--save-strategy", "FILE", "the same, and save it for --follow",
            [](auto& flag, auto& to) {
              to.check.engine_options.strategy = true;
              to.strategy_path = flag.value;
            });
  table.for_commands({Check, Explore, Run, Export});
  table.add("--follow", "FILE", "let a saved strategy make the model's choices",
            [](auto& flag, auto& to) { to.model.inputs.follow = flag.value; });
  table.add("--follow-for", "NAME", "of several saved strategies, that for this property",
            [](auto& flag, auto& to) { to.model.inputs.follow_for = flag.value; });
  table.for_commands({Check, Lint});
  table.add("--big", "", "also write MODEL_N.big for BigraphER, for each belief base N",
            [](auto&, auto& to) { to.writes_bigraphs = true; });
}

void add_run_flags(FlagTable& table) {
  table.for_commands({Command::Run});
  table.add("--seed", "S", "repeat the random choices of an earlier run",
            [](auto& flag, auto& to) { to.seed = whole_number(flag, 0); });
  table.add("--steps", "N", "the most steps in a run: 1000 by default, 0 for no limit",
            [](auto& flag, auto& to) { to.steps = whole_number(flag, 0); });
  table.add("--interactive", "", "choose each step yourself",
            [](auto&, auto& to) { to.interactive = true; });
  table.add("--simulate", "N", "show N runs",
            [](auto& flag, auto& to) { to.traces = whole_number(flag, 1); });
  table.add("--runs", "N", "estimate from N runs how often each property is met",
            [](auto& flag, auto& to) { to.runs = whole_number(flag, 1); });
  table.add("--confidence", "P", "of an estimate's interval: 0.95 by default",
            [](auto& flag, auto& to) { to.confidence = proper_fraction(flag); });
}

void add_shared_flags(FlagTable& table) {
  using enum Command;
  table.for_commands({Check, Explore, Run, Lint, Replay, Export});
  table.add("--lang", "NAME", "the model's language, if its extension does not tell",
            [](auto& flag, auto& to) { to.model.inputs.language = flag.value; });
  table.add("--format", "NAME", "the form of the output",
            [](auto& flag, auto& to) { to.format = flag.value; });
  table.add("--json", "", "the same as --format json", [](auto&, auto& to) { to.format = "json"; });
  table.add("-o, --output", "FILE", "write to this file in place of standard output",
            [](auto& flag, auto& to) { to.output_path = flag.value; });
  table.for_commands({Check, Explore, Run});
  table.add("--report", "FILE", "also write a web page that explains the results",
            [](auto& flag, auto& to) {
              if (flag.value.empty() || flag.value == "-") {
                throw usage_error("--report needs the name of a file", "such as report.html");
              }
              to.report_path = flag.value;
            });
  table.for_commands({Check, Explore, Run, Lint, Replay, Export});
  table.add("--threads", "N", "by default, one for each core", [](auto& flag, auto& to) {
    to.check.engine_options.threads = static_cast<unsigned>(whole_number(flag, 1, most_threads));
  });
  table.add("--timeout", "TIME", "stop after this many seconds, or 10m, or 1h",
            [](auto& flag, auto& to) {
              to.limits.seconds = duration_in_seconds(flag);
              to.has_timeout = true;
            });
  table.add("--max-states", "N", "stop after storing this many states",
            [](auto& flag, auto& to) { to.limits.states = whole_number(flag, 1); });
  table.add("--max-memory", "SIZE", "stop at 512M, 4G...; by default, 80% of what is available",
            [](auto& flag, auto& to) { to.limits.bytes = size_in_bytes(flag); });
  table.add("--no-reduce", "", "explore every state, with no reduction",
            [](auto&, auto& to) { to.check.engine_options.reduce = false; });
  table.add("-q, --quiet", "", "show only results and errors",
            [](auto&, auto& to) { to.style.quiet = true; });
  table.add("-v, --verbose", "", "tell every story, and leave nothing out",
            [](auto&, auto& to) { to.style.verbose = true; });
  table.for_commands({Examples});
  table.add("-o, --output", "FOLDER", "copy into this folder",
            [](auto& flag, auto& to) { to.output_path = flag.value; });
  table.for_commands({Check, Explore, Run, Lint, Replay, Export, Examples});
  table.add("-h, --help", "", "show this help", [](auto&, auto& to) { to.wants_help = true; });
  table.add("--version", "", "show the version", [](auto&, auto& to) { to.wants_version = true; });
}

}  // namespace

bool FlagSpec::applies_to(Command command) const {
  return contains(commands, command);
}

std::span<const FlagSpec> flag_specs() {
  static const std::vector<FlagSpec> specs = [] {
    FlagTable table;
    add_property_flags(table);
    add_engine_flags(table);
    add_strategy_flags(table);
    add_run_flags(table);
    add_shared_flags(table);
    return table.take();
  }();
  return specs;
}

std::span<const CommandSpec> command_specs() {
  static const std::vector<CommandSpec> specs = {
      {Command::Check,
       "check",
       "MODEL [NAME=VALUE...]",
       "verify the model's properties, then those of -p, then each -f",
       {"text", "json", "junit", "mcmas", "sliver"},
       {{"Check the model's own properties.", "uav.can"},
        {"Look for common mistakes in a Jason project, with no property.", "cafe.mas2j"},
        {"Add a requirement, and give up after a minute.",
         "tunnel.ispl -f 'AG EX true' --timeout 1m"},
        {"Make one table for two to five philosophers.", "philosophers.labs n=2..5 lefties=1"},
        {"Save the results, with their evidence.", "uav.can --json -o result.json"}}},
      {Command::Explore,
       "explore",
       "MODEL [NAME=VALUE...]",
       "count the reachable states, transitions and deadlocks",
       {"text", "json"},
       {{"Count the states.", "uav.can"},
        {"See how the count grows.", "philosophers.labs n=5,10,20 lefties=0 --engine bdd"}}},
      {Command::Run,
       "run",
       "MODEL [NAME=VALUE...]",
       "execute the model, or estimate from many random runs",
       {"text", "json", "sliver"},
       {{"Watch one random run.", "uav.can --seed 7"},
        {"Choose each step yourself.", "uav.can --interactive"},
        {"Estimate how often each property is met.",
         "flock.labs birds=10 size=10 sight=3 --runs 100 --steps 200"}}},
      {Command::Lint,
       "lint",
       "MODEL [NAME=VALUE...]",
       "run the static checks only",
       {"text", "json"},
       {{"Look for mistakes in a model and its requirements.", "patrol.can -p patrol.txt"}}},
      {Command::Replay,
       "replay",
       "MODEL RESULT.json",
       "re-execute the evidence that --json saved",
       {"text", "json"},
       {{"See whether a saved counterexample still fits.", "uav.can result.json"}}},
      {Command::Export,
       "export",
       "MODEL [NAME=VALUE...]",
       "write the state graph, or a SAT problem, for another tool",
       {"dot", "aut", "prism", "dimacs", "big"},
       {{"Write the state graph for Graphviz.", "uav.can --format dot -o uav.dot"},
        {"Write a decision process for PRISM.", "courier.can --format prism -o courier"},
        {"Write a bounded search as a SAT problem.",
         "tunnel.ispl --format dimacs --bound 5 -o tunnel.cnf"}}},
      {Command::Examples,
       "examples",
       "[NAME]",
       "list the models that come with doxa, or copy one out",
       {"text"},
       {{"List them.", ""},
        {"Copy one, with the files that it needs, into a new folder.", "auction.ail -o auction"}}},
  };
  return specs;
}

const FlagSpec* find_flag(std::string_view name, Command command) {
  const auto found = std::ranges::find_if(flag_specs(), [&](const FlagSpec& spec) {
    return spec.name == name && spec.applies_to(command);
  });
  return found == flag_specs().end() ? nullptr : &*found;
}

std::span<const std::pair<int, std::string_view>> exit_statuses() {
  static constexpr std::pair<int, std::string_view> statuses[] = {
      {0, "every requirement holds and no run meets a fault, or the command finished"},
      {1, "a requirement is violated, or saved evidence no longer fits"},
      {2, "bad input or usage, or output that cannot be written"},
      {3, "nothing is violated, but an answer is unknown or vacuous, or a run meets a fault"},
      {70, "an internal error"}};
  return statuses;
}

const CommandSpec& spec_of(Command command) {
  return *std::ranges::find(command_specs(), command, &CommandSpec::command);
}

}  // namespace doxa
