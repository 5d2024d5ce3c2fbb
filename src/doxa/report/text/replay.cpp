#include <fmt/core.h>

#include "doxa/report/text.hpp"
#include "doxa/report/text/defects.hpp"
#include "doxa/report/text/evidence.hpp"
#include "doxa/report/text/table.hpp"

namespace doxa {
namespace {

class ReplayPage {
 public:
  explicit ReplayPage(const TextStyle& style) : style_(style) {}

  void add(const std::string& title, const Explanation& told,
           const std::optional<std::string>& misfit, const std::string& reason) {
    rows_.push_back({misfit ? Cell{"no longer fits", Ink::Bad} : Cell{"replays", Ink::Good},
                     {title},
                     {misfit.value_or(reason)}});
    if (style_.quiet || told.traces.empty()) {
      return;
    }
    const std::string heading = printable(title) + (misfit ? ", as far as it fits:" : ":");
    stories_ += fmt::format("\n{}\n{}", paint(heading, Ink::Strong, style_),
                            explanation_text(told, style_));
    if (misfit) {
      stories_ += fmt::format("  {}\n", paint(printable("But " + *misfit + '.'), Ink::Bad, style_));
      stories_ += reason.empty() ? "" : fmt::format("  ({})\n", printable(reason));
    }
  }

  void add_defects(const PropertyResult& result, const std::string& label) {
    for (const DefectResult& defect : result.defects) {
      rows_.push_back(
          {defect.misfit ? Cell{"no longer fits", Ink::Bad} : Cell{"replays", Ink::Good},
           {result.name + label},
           {defect.text + in_brackets(defect.misfit.value_or(""))}});
      stories_ += style_.quiet || defect.misfit ? "" : '\n' + defect_text(result, defect, style_);
    }
  }

  std::string text() const {
    return rows_.empty() ? "  The saved results hold no run to replay.\n"
                         : table_text(rows_, style_) + stories_;
  }

 private:
  const TextStyle& style_;
  std::vector<Row> rows_;
  std::string stories_;
};

}  // namespace

std::string replay_text(const Report& report, const TextStyle& style) {
  ReplayPage page(style);
  for (const RunResult& run : report.runs) {
    const std::string label = report.runs.size() > 1 ? fmt::format(" ({})", run.label) : "";
    for (const PropertyResult& result : run.results) {
      if (result.check) {
        page.add_defects(result, label);
      } else {
        page.add(result.name + label, *result.evidence, result.misfit, summary_of(result.reason));
      }
    }
    for (const RemarkResult& remark : run.remarks) {
      const Explanation told = remark.trace ? Explanation{{*remark.trace}} : Explanation{};
      page.add(remark.diagnostic.message + label, told, remark.misfit, "");
    }
  }
  return fmt::format("{}\n{}", paint(printable(report.model), Ink::Strong, style), page.text());
}

}  // namespace doxa
