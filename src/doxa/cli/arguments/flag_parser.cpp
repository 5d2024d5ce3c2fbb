#include "doxa/cli/arguments/flag_parser.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <map>

namespace doxa {
namespace {

void parse_or_explain(CLI::App& app, std::vector<std::string> reversed_words) {
  const std::string last = reversed_words.empty() ? "" : reversed_words.front();
  try {
    app.parse(reversed_words);
  } catch (const CLI::ArgumentMismatch&) {
    // A flag takes whatever word follows it, so only the last can lack its value.
    throw usage_error(last + " needs a value");
  } catch (const CLI::ParseError& error) {
    throw usage_error(error.what());
  }
}

}  // namespace

ParsedWords parse_words(const std::vector<std::string>& words,
                        const std::vector<FlagShape>& shapes) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::map<const CLI::Option*, const FlagShape*> shape_of;
  for (const FlagShape& shape : shapes) {
    const std::string names = shape.alias.empty() ? shape.name : shape.alias + ',' + shape.name;
    CLI::Option* option = shape.takes_value ? app.add_option(names) : app.add_flag(names);
    shape_of[option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)] = &shape;
  }
  const auto end_of_flags = std::ranges::find(words, "--");
  parse_or_explain(app, {std::make_reverse_iterator(end_of_flags), words.rend()});

  ParsedWords parsed;
  std::map<const CLI::Option*, std::size_t> uses;
  for (const CLI::Option* option : app.parse_order()) {
    const FlagShape& shape = *shape_of.at(option);
    const std::string& value = option->results().at(uses[option]++);
    if (!shape.takes_value && value != "true") {
      throw usage_error(shape.name + " takes no value");
    }
    parsed.flags.push_back({shape.name, shape.takes_value ? value : ""});
  }
  for (const std::string& word : app.remaining()) {
    const bool is_flag = word.size() > 1 && word.front() == '-';
    (is_flag ? parsed.unknown_flags : parsed.operands).push_back(word);
  }
  if (end_of_flags != words.end()) {
    parsed.operands.insert(parsed.operands.end(), end_of_flags + 1, words.end());
  }
  return parsed;
}

}  // namespace doxa
