#include "doxa/model/model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/logic/english.hpp"

namespace doxa {
namespace {

Location part_of(const Location& whole, std::size_t start, std::size_t end) {
  const std::string_view text = whole.text();
  start = std::min(text.find_first_not_of(" \t", start), end);
  while (end > start && (text[end - 1] == ' ' || text[end - 1] == '\t')) {
    --end;
  }
  return whole.source->at(whole.offset + start, end - start);
}

/// `#` and `//` open a comment anywhere outside quotes; `--` does after a space or at the start.
Location without_comment(const Location& line) {
  const std::string_view text = line.text();
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i);
    const bool spaced = i == 0 || text[i - 1] == ' ' || text[i - 1] == '\t';
    quoted = quoted != (text[i] == '"');
    if (!quoted &&
        (text[i] == '#' || rest.starts_with("//") || (spaced && rest.starts_with("--")))) {
      return part_of(line, 0, i);
    }
  }
  return part_of(line, 0, text.size());
}

/// The position of the colon that ends a leading `name:` or `"any words":`, or 0 if none does.
std::size_t name_colon(std::string_view text) {
  const bool quoted = text.starts_with('"');
  const std::size_t end = quoted ? text.find('"', 1) : text.find_first_of(" \t:()[]!&|");
  if (end == std::string_view::npos) {
    return 0;
  }
  const std::size_t colon = text.find_first_not_of(" \t", quoted ? end + 1 : end);
  return colon != std::string_view::npos && text[colon] == ':' ? colon : 0;
}

Property read_property(const Location& line, Vocabulary& vocabulary, Diagnostics& diagnostics) {
  line.require_utf8();
  const std::size_t colon = name_colon(line.text());
  const Location text = colon == 0 ? line : part_of(line, colon + 1, line.length);
  Property property = property_from(text, vocabulary, diagnostics);
  if (colon != 0) {
    const std::string_view name = part_of(line, 0, colon).text();
    property.name = name.starts_with('"') ? name.substr(1, name.size() - 2) : name;
  }
  return property;
}

/// On one line, with single spaces and without a final dot.
std::string tidied(std::string_view sentence) {
  std::string text;
  for (const char c : sentence) {
    if (c != ' ' && c != '\t' && c != '\n') {
      text += c;
    } else if (!text.empty() && text.back() != ' ') {
      text += ' ';
    }
  }
  return text.substr(0, text.find_last_not_of(". ") + 1);
}

}  // namespace

Hazard atom_fault_of(const Property& property) {
  return {.message = "evaluating '" + property.name + "' is itself a fault",
          .hint = "look for an index out of range or a zero divisor in it",
          .location = property.location};
}

Property property_from(const Location& text, Vocabulary& vocabulary, Diagnostics& diagnostics) {
  const Requirement read = parse_requirement(text, vocabulary, diagnostics);
  // A sentence has no text of its own, so that the formula that was understood is shown.
  return {.name = read.is_english ? tidied(text.text()) : std::string(text.text()),
          .formula = read.formula,
          .text = std::string(read.is_english ? "" : text.text()),
          .is_requirement = !read.is_question,
          .location = text,
          .triggers = read.triggers};
}

std::vector<Property> Model::read_properties(const Source& source, Diagnostics& diagnostics) {
  std::vector<Property> properties;
  std::map<std::string, std::uint32_t> line_of_name;
  bool blank = true;
  for (std::uint32_t number = 1; number <= source.line_count(); ++number) {
    const Location line = without_comment(source.line(number));
    if (line.length == 0) {
      continue;
    }
    blank = false;
    try {
      Property property = read_property(line, vocabulary(), diagnostics);
      const auto [earlier, is_new] = line_of_name.emplace(property.name, number);
      if (!is_new && property.location.offset != line.offset) {
        throw InputError(Diag::Duplicate, line,
                         fmt::format("line {} already has a property called '{}'", earlier->second,
                                     property.name));
      }
      properties.push_back(std::move(property));
    } catch (const InputError& error) {
      diagnostics.add(error.diagnostic());
    }
  }
  if (blank) {
    diagnostics.warning(Diag::Empty, source.at(0), "this file holds no property");
  }
  return properties;
}

}  // namespace doxa
