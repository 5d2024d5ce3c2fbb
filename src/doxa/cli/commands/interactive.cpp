#include "doxa/cli/commands/run_printer.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <charconv>

#include "doxa/base/vectors.hpp"

namespace doxa {
namespace {

constexpr std::size_t most_options = 50;
constexpr std::size_t longest_reply = 200;

/// Nothing at the end of the input, or if a limit or Ctrl-C comes first.
std::optional<std::string> read_reply(Budget& budget) {
  std::string line;
  while (budget.poll() == StopReason::None) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, 100) <= 0) {
      continue;
    }
    char character = 0;
    if (read(STDIN_FILENO, &character, 1) <= 0) {
      return line.empty() ? std::nullopt : std::optional(line);
    }
    if (character == '\n') {
      return line;
    }
    if (character != ' ' && character != '\r' && line.size() < longest_reply) {
      line += character;
    }
  }
  return std::nullopt;
}

}  // namespace

InteractiveScheduler::Pick InteractiveScheduler::ask(
    const std::vector<std::string>& options, bool has_more,
    const std::function<std::string()>& show_state) {
  Output& output = context().output;
  for (std::size_t i = 0; i < options.size(); ++i) {
    output.write(fmt::format("{:>9} {}\n", fmt::format("[{}]", i + 1), options[i]));
  }
  output.write(has_more ? "          ... and more, which a random choice can reach\n" : "");
  while (true) {
    output.write("Choose a number, Enter for a random one, s to see the state, or q to quit: ");
    output.flush();
    const std::optional<std::string> reply =
        output.is_closed() ? std::nullopt : read_reply(context().budget);
    if (!reply || isatty(STDIN_FILENO) == 0) {
      output.write(printable(reply.value_or("")) + '\n');
    }
    if (!reply || *reply == "q") {
      has_quit_ = true;
      return {Pick::Kind::Quit};
    }
    if (reply->empty()) {
      return {Pick::Kind::Random};
    }
    std::size_t number = 0;
    const char* end = reply->data() + reply->size();
    if (std::from_chars(reply->data(), end, number).ptr == end && number - 1 < options.size()) {
      return {Pick::Kind::Listed, number - 1};
    }
    output.write(*reply == "s" ? show_state()
                               : fmt::format("The numbers go from 1 to {}.\n", options.size()));
  }
}

std::optional<State> InteractiveScheduler::start(Stepper& stepper, Random& random) {
  const StateProbe menu = probe_successors(stepper, nullptr, most_options, context().budget);
  const bool has_more = menu.end >= StateProbe::End::TooLarge;
  if (menu.states.size() <= 1) {
    return stepper.sample_initial(random);
  }
  const std::vector<Fact> first = builder().narrator().describe(menu.states.front().data());
  const StoryStyle style{context().style};
  context().output.write(
      fmt::format("There are several initial states. The first is:\n{}", state_text(first, style)));
  std::vector<std::string> options{"the state above"};
  for (std::size_t i = 1; i < menu.states.size(); ++i) {
    TraceStep difference;
    difference.changes =
        changes_between(first, builder().narrator().describe(menu.states[i].data()));
    options.push_back("the same, but " + step_summary(difference));
  }
  const Pick pick = ask(options, has_more, [&] { return state_text(first, style); });
  return pick.kind == Pick::Kind::Random ? stepper.sample_initial(random) : menu.states[pick.index];
}

InteractiveScheduler::Move InteractiveScheduler::step(Stepper& stepper, const State& state,
                                                      Random& random, State& next,
                                                      std::vector<Hazard>& hazards) {
  if (has_quit_) {
    return Move::Quit;
  }
  const StateProbe menu = probe_successors(stepper, state.data(), most_options, context().budget);
  const bool has_more = menu.end >= StateProbe::End::TooLarge;
  hazards = menu.hazards;
  if (menu.states.empty() && !has_more) {
    return Move::None;
  }
  const std::vector<std::string> options = transformed(menu.states, [&](const State& successor) {
    return step_summary(builder().preview(successor));
  });
  const Pick pick = ask(options, has_more, [&] {
    return state_text(builder().narrator().describe(state.data()), {context().style});
  });
  if (pick.kind == Pick::Kind::Listed) {
    next = menu.states[pick.index];
    return Move::Taken;
  }
  return pick.kind == Pick::Kind::Quit ? Move::Quit
                                       : RunPrinter::step(stepper, state, random, next, hazards);
}

}  // namespace doxa
