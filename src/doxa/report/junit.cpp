#include "doxa/report/junit.hpp"

#include <fmt/core.h>

#include "doxa/base/unicode.hpp"
#include "doxa/evidence/data/wording.hpp"
#include "doxa/report/text/defects.hpp"
#include "doxa/report/text/evidence.hpp"
#include "doxa/report/text/table.hpp"

namespace doxa {
namespace {

/// XML has no way to write most control characters, U+FFFE, U+FFFF or a byte that is not UTF-8.
std::string xml_escaped(std::string_view bytes) {
  static constexpr std::string_view marks = "&<>\"";
  static constexpr std::string_view entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
  std::string escaped;
  const std::string utf8 = to_utf8(bytes);
  for (std::string_view text = utf8; !text.empty();) {
    const std::string_view character = text.substr(0, character_length(text));
    text.remove_prefix(character.size());
    if (character == "\uFFFE" || character == "\uFFFF") {
      escaped += "\uFFFD";
    } else if (const std::size_t mark = marks.find(character); mark != std::string_view::npos) {
      escaped += entities[mark];
    } else {
      escaped += character == "\n" ? "\n" : printable(character);
    }
  }
  return escaped;
}

std::string xml_attribute(std::string_view name, std::string_view value) {
  return fmt::format(" {}=\"{}\"", name, xml_escaped(printable(value)));
}

struct JunitCounts {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;

  std::string attributes(double seconds) const {
    return fmt::format(R"( tests="{}" failures="{}" errors="{}" time="{:.3f}")", tests, failures,
                       errors, seconds);
  }
};

class JunitSuite {
 public:
  JunitSuite(std::string name, JunitCounts& totals) : name_(std::move(name)), totals_(totals) {}

  void add(const PropertyResult& result, const Allowances& allowed) {
    const std::string answer = verdict_cell(result).text;
    std::string details = result.formula + '\n';
    if (result.check) {
      details += defects_text(result, {});
    } else if (result.evidence && result.is_requirement) {
      details += explanation_text(*result.evidence, {});
    }
    if (result.vacuity) {
      details +=
          fmt::format("{}\n{}\n", explanation_of(*result.vacuity), advice_on(*result.vacuity));
    }
    const std::string message = answer + (result.reason ? ": " + summary_of(result.reason) : "");
    if (result.is_requirement && result.verdict == Verdict::Violated) {
      details +=
          result.evidence && !result.check ? closing_text(*result.evidence, result.name, {}) : "";
      count(&JunitCounts::failures);
      add_case(result.name, result.place, problem("failure", "violated", answer, details));
    } else if (result.verdict == Verdict::Unknown ||
               (result.verdict == Verdict::Vacuous && !allowed.vacuous)) {
      count(&JunitCounts::errors);
      add_case(result.name, result.place,
               problem("error", to_string(result.verdict), message, details));
    } else {
      add_case(result.name, result.place,
               fmt::format("<system-out>{}\n{}</system-out>", xml_escaped(message),
                           xml_escaped(details)));
    }
  }

  void add(const Obstacle& obstacle) {
    const RemarkResult* remark = obstacle.remark;
    const std::string run =
        remark != nullptr && remark->trace ? explanation_text({{*remark->trace}}, {}) : "";
    count(&JunitCounts::errors);
    add_case(obstacle.text,
             remark == nullptr ? Place() : Place{remark->diagnostic.file, remark->diagnostic.line},
             problem("error", obstacle.kind, obstacle.text, obstacle.hint + '\n' + run));
  }

  void add(const Diagnostic& error) {
    count(&JunitCounts::errors);
    add_case(error.message, {error.file, error.line},
             problem("error", "error", error.message, render(error)));
  }

  std::string xml(double seconds, const std::string& messages) const {
    const std::string log =
        messages.empty() ? ""
                         : fmt::format("    <system-err>{}</system-err>\n", xml_escaped(messages));
    return fmt::format("  <testsuite{}{}>\n{}{}  </testsuite>\n", xml_attribute("name", name_),
                       counts_.attributes(seconds), cases_, log);
  }

 private:
  static std::string problem(std::string_view element, std::string_view type,
                             std::string_view message, std::string_view details) {
    return fmt::format("<{0}{1}{2}>{3}</{0}>", element, xml_attribute("type", type),
                       xml_attribute("message", message), xml_escaped(details));
  }

  void count(std::size_t JunitCounts::* field) {
    ++(counts_.*field);
    ++(totals_.*field);
  }

  void add_case(const std::string& name, const Place& place, const std::string& content) {
    count(&JunitCounts::tests);
    std::string attributes = xml_attribute("classname", name_) + xml_attribute("name", name);
    if (!place.file.empty()) {
      attributes += xml_attribute("file", place.file) + fmt::format(" line=\"{}\"", place.line);
    }
    cases_ += fmt::format("    <testcase{}>\n      {}\n    </testcase>\n", attributes, content);
  }

  std::string name_;
  JunitCounts& totals_;
  JunitCounts counts_;
  std::string cases_;
};

}  // namespace

std::string junit_xml(const Report& report) {
  JunitCounts totals;
  std::string suites;
  for (const RunResult& run : report.runs) {
    JunitSuite suite(run.label.empty() ? report.model : report.model + ", " + run.label, totals);
    for (const PropertyResult& result : run.results) {
      suite.add(result, report.allowed);
    }
    for (const Obstacle& obstacle : obstacles_of(run, report.allowed)) {
      suite.add(obstacle);
    }
    suites += suite.xml(report.runs.size() == 1 ? report.seconds : run.seconds, "");
  }
  if (!report.diagnostics.empty()) {
    JunitSuite suite(report.model + ", messages", totals);
    std::string messages;
    for (const Diagnostic& diagnostic : report.diagnostics) {
      messages += render(diagnostic);
      if (diagnostic.severity == Severity::Error && report.is_abandoned) {
        suite.add(diagnostic);
      }
    }
    suites += suite.xml(0, messages);
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"doxa\"{}>\n{}</testsuites>\n",
      totals.attributes(report.seconds), suites);
}

}  // namespace doxa
