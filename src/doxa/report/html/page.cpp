// The page is a fixed text with the results as JSON inside. Its scripts build every element from
// that, so no text of the user's is ever read as markup.

#include "doxa/report/html/page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/report/html/data.hpp"
#include "doxa/report/html/graphviz.hpp"
#include "doxa/report/html/web_files.hpp"
#include "doxa/report/json.hpp"

namespace doxa {
namespace html {
namespace {

std::string_view web_file(std::string_view name) {
  return std::ranges::find(web_files(), name, &WebFile::name)->text;
}

/// Inside a script element, only "<" can end the text or open a comment. JSON has it only in
/// strings.
std::string safe_in_script(std::string_view json) {
  std::string safe;
  safe.reserve(json.size());
  for (std::size_t at = json.find('<'); at != std::string_view::npos; at = json.find('<')) {
    safe.append(json.substr(0, at)).append("\\u003c");
    json.remove_prefix(at + 1);
  }
  return safe.append(json);
}

std::string script_text(const Json& data) {
  return safe_in_script(data.dump(-1, ' ', false, Json::error_handler_t::replace));
}

/// The modules stay modules: each name that they import stands for its text, as a data URL.
Json import_map() {
  Json imports = Json::object();
  for (const auto& [name, text] : web_files()) {
    if (!name.ends_with(".js")) {
      continue;
    }
    std::string url = "data:text/javascript;charset=utf-8,";
    for (const char character : text) {
      const bool is_special = character == '%' || character == '#' || character == '\n';
      url += is_special ? fmt::format("%{:02X}", static_cast<int>(character))
                        : std::string(1, character);
    }
    imports[fmt::format("doxa/{}", name)] = std::move(url);
  }
  return {{"imports", std::move(imports)}};
}

/// A quick command gets all its graphs. A slower one gets those that Graphviz can lay out in a
/// twentieth of its time, going by a cost that grows with the square of the arrows. The others'
/// layouts are empty.
Layouts affordable_layouts(const std::vector<std::string>& outlines, double seconds) {
  constexpr double seconds_per_squared_arrow = 3e-6;
  double allowance = seconds / 20;
  std::vector<std::size_t> positions;
  std::vector<std::string> chosen;
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    const auto arrows = static_cast<double>(std::ranges::count(outlines[i], '>'));
    const double cost = seconds_per_squared_arrow * arrows * arrows;
    if (seconds < 1 || cost <= allowance) {
      allowance -= cost;
      positions.push_back(i);
      chosen.push_back(outlines[i]);
    }
  }
  Layouts laid_out = lay_out(chosen);
  Layouts all{std::vector<std::string>(outlines.size()), std::move(laid_out.problem)};
  for (std::size_t i = 0; i < laid_out.plain.size(); ++i) {
    all.plain[positions[i]] = std::move(laid_out.plain[i]);
  }
  return all;
}

/// The page has the evidence in a form of its own, which is far smaller.
void drop_evidence(Report& report) {
  for (RunResult& run : report.runs) {
    run.traces.clear();
    for (PropertyResult& result : run.results) {
      result.evidence.reset();
    }
    for (RemarkResult& remark : run.remarks) {
      remark.trace.reset();
    }
  }
}

/// Replaces each "/*@name*/" of the frame. What is put in is not searched again.
std::string filled(std::string_view frame, const std::map<std::string_view, std::string>& parts) {
  std::string page;
  for (std::size_t at = frame.find("/*@"); at != std::string_view::npos; at = frame.find("/*@")) {
    const std::size_t end = frame.find("*/", at);
    page.append(frame.substr(0, at)).append(parts.at(frame.substr(at + 3, end - at - 3)));
    frame.remove_prefix(end + 2);
  }
  return page.append(frame);
}

}  // namespace
}  // namespace html

struct HtmlPage::Content {
  html::Shared shared;
  Json runs = Json::array();
};

HtmlPage::HtmlPage() : content_(std::make_unique<Content>()) {}

HtmlPage::~HtmlPage() = default;

void HtmlPage::add_run(const RunResult& run, const RunDetails& details, const Sources& sources) {
  content_->runs.push_back(html::run_data(run, details, sources, content_->shared));
}

std::string HtmlPage::finish(Report report) {
  if (report.runs.size() < content_->runs.size()) {
    throw InternalError("the page was shown a run that the report lacks");
  }
  html::Layouts layouts =
      html::affordable_layouts(content_->shared.outlines, without_waiting(report.seconds));
  Json details = Json::object();
  details["layouts"] = std::move(layouts.plain);
  details["layoutProblem"] = std::move(layouts.problem);
  details["sources"] = content_->shared.excerpts.take();
  details["strings"] = content_->shared.strings.take();
  details["runs"] = std::move(content_->runs);
  html::drop_evidence(report);

  std::map<std::string_view, std::string> parts;
  parts["style"] = html::web_file("style.css");
  parts["imports"] = html::script_text(html::import_map());
  parts["report"] = html::safe_in_script(to_json(report));
  parts["details"] = html::script_text(details);
  return html::filled(html::web_file("page.html"), parts);
}

}  // namespace doxa
