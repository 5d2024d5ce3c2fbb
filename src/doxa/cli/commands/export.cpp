#include <fmt/core.h>

#include <algorithm>
#include <list>

#include "doxa/api/export.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/cli/commands/commands.hpp"
#include "doxa/report/graph/export.hpp"

namespace doxa {
namespace {

/// A path's folder and stem, and its extension.
std::pair<std::string, std::string> split_extension(const std::string& path) {
  const std::size_t name = path.rfind('/') + 1;
  const std::size_t dot = path.rfind('.');
  if (dot == std::string::npos || dot <= name) {
    return {path, ""};
  }
  return {path.substr(0, dot), path.substr(dot)};
}

std::string bigraph_text(const Model& model) {
  std::optional<std::string> text = model.translation("big");
  if (!text) {
    throw InputError(Diag::Unsupported, {}, "only a CAN program can be written as a bigraph");
  }
  return std::move(*text);
}

/// Writes one file, or three for PRISM, for each model. None appears until all are complete.
class Exporter {
 public:
  explicit Exporter(const Context& context)
      : context_(context),
        format_(context.invocation.format.empty() ? "dot" : context.invocation.format),
        path_(context.invocation.output_path == "-" ? "" : context.invocation.output_path),
        report_(context.file.begin_report("export")) {}

  Report run() {
    const std::vector<Subject>& subjects = context_.file.subjects();
    if (path_.empty() && format_ == "prism") {
      throw usage_error("--format prism writes three files, so it needs -o NAME",
                        "they are NAME.tra, NAME.sta and NAME.lab");
    }
    if (path_.empty() && subjects.size() > 1 && format_ != "dot") {
      throw usage_error(
          fmt::format("this file holds {} models, so it needs -o FILE", subjects.size()),
          "each goes to a file of its own, numbered from _1");
    }
    try {
      for (std::size_t i = 0; i < subjects.size(); ++i) {
        export_subject(subjects[i], subjects.size() > 1 ? fmt::format("_{}", i + 1) : "");
      }
    } catch (const ReaderGone&) {
      return report_;
    }
    commit_together(files_);
    if (files_.size() > 1) {
      report_.diagnostics.push_back(
          {Diag::Info, Severity::Note, fmt::format("wrote {}", listed(names_))});
    }
    return report_;
  }

 private:
  struct ReaderGone : std::exception {};

  TextSink open(const std::string& path) {
    for (const std::string& input : context_.file.sources().names()) {
      if (is_same_file(path, input)) {
        throw usage_error(fmt::format("the output would overwrite the input '{}'", path));
      }
    }
    Output& output = path_.empty() ? context_.output : files_.emplace_back(path);
    names_.push_back(path);
    return [this, &output](std::string_view text) {
      context_.budget.check();
      output.write(text);
      if (output.is_closed()) {
        throw ReaderGone();
      }
    };
  }

  void export_subject(const Subject& subject, const std::string& number) {
    const auto [stem, extension] = split_extension(path_);
    const std::string path = path_.empty() ? "" : stem + number + extension;
    if (format_ == "big") {
      open(path)(bigraph_text(*subject.model));
      return;
    }
    if (format_ == "dimacs") {
      open(path)(export_dimacs(subject, context_.options.engine_options, context_.budget));
      return;
    }
    const std::unique_ptr<StateGraph> whole =
        export_graph(subject, context_.options.engine_options.reduce, context_.budget);
    const StateGraph& graph = *whole;
    for (const Hazard& hazard : graph.hazards) {
      report_.diagnostics.push_back(hazard_remark(hazard, std::nullopt).diagnostic);
    }
    report_.runs.emplace_back().census =
        Census{.complete = std::ranges::none_of(graph.hazards, &Hazard::hides_steps)};
    if (format_ == "dot") {
      const std::string label = subject.model->label();
      write_dot(graph, report_.model + (label.empty() ? "" : ", " + label), open(path));
    } else if (format_ == "aut") {
      write_aut(graph, open(path));
    } else {
      const bool names_one_part = extension == ".tra" || extension == ".sta" || extension == ".lab";
      const std::string base = (names_one_part ? stem : path_) + number;
      write_prism_transitions(graph, open(base + ".tra"));
      write_prism_states(graph, open(base + ".sta"));
      const std::vector<Formula> formulas = transformed(subject.properties, &Property::formula);
      write_prism_labels(graph, Formula::make(Op::And, formulas), open(base + ".lab"));
      if (!graph.opening().empty()) {
        report_.diagnostics.push_back(
            {Diag::Info, Severity::Note,
             fmt::format("chance picks the first state, so PRISM starts one step earlier, in "
                         "state {}; put X before each path formula",
                         graph.size())});
      }
    }
  }

  const Context& context_;
  std::string format_;
  std::string path_;
  Report report_;
  std::list<Output> files_;
  std::vector<std::string> names_;
};

}  // namespace

void write_bigraphs(const Context& context) {
  std::list<Output> files;
  for (const Subject& subject : context.file.subjects()) {
    const std::string text = bigraph_text(*subject.model);
    const std::string path = fmt::format(
        "{}_{}.big", split_extension(context.invocation.model.path).first, subject.model->number());
    files.emplace_back(path).write(text);
  }
  commit_together(files);
}

Report export_command(const Context& context) {
  return Exporter(context).run();
}

}  // namespace doxa
