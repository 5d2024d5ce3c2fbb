#include "doxa/cli/commands/run_printer.hpp"

#include <fmt/core.h>

namespace doxa {
namespace {

constexpr double seconds_between_flushes = 0.1;

std::string ending_sentence(const simulate::RunRecord& record) {
  switch (record.ending) {
    case simulate::Ending::StepLimit:
      return fmt::format("Stopped after {}; --steps sets how many.", counted(record.steps, "step"));
    case simulate::Ending::Fault:
      return "The run cannot go on: see the message about it.";
    case simulate::Ending::Quit:
      return fmt::format("Stopped after {}.", counted(record.steps, "step"));
    default:
      return {};
  }
}

}  // namespace

void RunPrinter::tell(std::string_view text) {
  if (context_.style.quiet) {
    return;
  }
  context_.output.write(text);
  if (const double now = context_.budget.elapsed_seconds();
      now - flushed_at_ >= seconds_between_flushes) {
    flushed_at_ = now;
    context_.output.flush();
  }
}

void RunPrinter::begin_run(const Subject& subject, Narrator& narrator, std::uint64_t number) {
  builder_.emplace(subject.model->space(), narrator, /*saves_states=*/false);
  number_ = number;
  heading_ = context_.file.subjects().size() > 1 ? printable(subject.model->label()) : "";
}

RunPrinter::Move RunPrinter::step(Stepper& stepper, const State& state, Random& random, State& next,
                                  std::vector<Hazard>& hazards) {
  return context_.output.is_closed() ? Move::Quit
                                     : Scheduler::step(stepper, state, random, next, hazards);
}

void RunPrinter::arrived(const State& state, std::uint64_t position) {
  if (context_.style.quiet) {
    return;
  }
  const TraceStep step = position == 0 ? builder_->start(state) : builder_->advance(state);
  if (position == 0) {
    style_ = {context_.style, context_.style.native_form && !step.native_lines.empty()};
    if (!heading_.empty()) {
      tell(paint(heading_, Ink::Strong, style_) + '\n');
    }
    if (style_.is_native || context_.invocation.traces > 1) {
      tell(fmt::format("====== Trace #{} ======\n", number_ + 1));
    }
  }
  tell(step_text(step, position, style_));
}

void RunPrinter::broke(const Property& property) {
  if (property.is_requirement) {
    tell(violation_text(property.name, style_));
  }
}

bool RunPrinter::end_run(const simulate::RunRecord& record) {
  if (record.ending == simulate::Ending::Stop) {
    // A quiet command has not followed the run.
    tell(context_.style.quiet ? "" : stop_text(false, builder_->explain_stop(), style_));
  } else if (const std::string sentence = ending_sentence(record); !sentence.empty()) {
    tell(aside(sentence, style_));
  }
  tell("\n");
  context_.output.flush();
  return record.ending != simulate::Ending::Quit;
}

}  // namespace doxa
