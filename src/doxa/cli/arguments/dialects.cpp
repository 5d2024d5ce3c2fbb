#include "doxa/cli/arguments/dialects.hpp"

#include <fmt/core.h>

#include "doxa/base/vectors.hpp"

namespace doxa {
namespace {

constexpr std::pair<std::string_view, std::string_view> respellings[] = {
    {"-Ms", "--max-states"},      {"-mp", "--min-plans"},       {"-Mp", "--max-plans"},
    {"-mc", "--min-name-length"}, {"-Mc", "--max-name-length"}, {"--rnd-seed", "--seed"},
};

/// Walks the words once. A flag's value is never mistaken for a flag.
class Translator {
 public:
  Translator(std::vector<std::string> words, const std::vector<std::string>& flags_with_values,
             std::vector<Diagnostic>& notes)
      : words_(std::move(words)), flags_with_values_(flags_with_values), notes_(notes) {
    while (next_ < words_.size() && words_[next_] != "--") {
      translate(words_[next_++]);
    }
    translated.insert(translated.end(), words_.begin() + static_cast<std::ptrdiff_t>(next_),
                      words_.end());
  }

  std::vector<std::string> translated;
  std::optional<Command> command;

 private:
  void translate(const std::string& word) {
    const std::size_t equals = word.starts_with("--") ? word.find('=') : std::string::npos;
    std::string name = word.substr(0, equals);
    attached_ = equals == std::string::npos ? std::nullopt : std::optional(word.substr(equals + 1));
    for (const auto& [theirs, ours] : respellings) {
      name = name == theirs ? ours : name;
    }
    if (takes_can_verify(name) || takes_sliver(name) || takes_mcmas(name)) {
      return;
    }
    if (contains(flags_with_values_, name)) {
      translated.insert(translated.end(), {name, value_of(word)});
    } else {
      translated.push_back(word);
    }
  }

  std::string value_of(const std::string& flag) {
    if (attached_) {
      return *attached_;
    }
    if (next_ == words_.size()) {
      throw usage_error(fmt::format("{} needs a value", flag));
    }
    return words_[next_++];
  }

  bool takes_can_verify(const std::string& name) {
    if (name == "-big") {
      translated.emplace_back("--big");
    }
    if (name == "-dynamic") {
      command = Command::Check;
    } else if (name == "-static" || name == "-big") {
      command = command.value_or(Command::Lint);
    }
    return name == "-dynamic" || name == "-static" || name == "-big";
  }

  bool takes_sliver(const std::string& name) {
    if (name == "--backend") {
      notes_.push_back(
          {Diag::Ignored, Severity::Note,
           fmt::format("--backend {} is not needed, and has no effect", value_of(name)),
           "doxa has engines of its own; --engine picks one"});
    } else if (name == "--simulate") {
      // SLiVER takes 0 to mean "verify".
      if (const std::string count = value_of(name); count != "0") {
        translated.insert(translated.end(), {name, count});
        command = Command::Run;
      }
    }
    return name == "--backend" || name == "--simulate";
  }

  bool takes_mcmas(const std::string& name) {
    if (skips_variable_order(name)) {
      return true;
    }
    const std::string mode = name == "-atlk" ? value_of(name) : "";
    if (name == "-uniform" || name == "-ufgroup" || name == "-uc" || mode == "2") {
      throw InputError(
          Diag::Unsupported, {},
          fmt::format("uniform strategies ({}) are not supported", mode.empty() ? name : "-atlk 2"),
          "doxa checks ATL with perfect information, as MCMAS does by default");
    }
    if (name == "-atlk") {
      throw InputError(Diag::Unsupported, {}, "-atlk is a flag of MCMAS that doxa does not take",
                       "ATL is checked under fairness exactly when there is a fairness condition");
    }
    return false;
  }

  /// MCMAS's -o picks one of four orders of the BDD variables, where doxa's names a file.
  bool skips_variable_order(const std::string& word) {
    const bool is_apart = word == "-o" && next_ < words_.size();
    const std::string spelt = is_apart ? word + words_[next_] : word;
    if (spelt.size() != 3 || !spelt.starts_with("-o") || spelt[2] < '1' || spelt[2] > '4') {
      return false;
    }
    next_ += is_apart ? 1 : 0;
    notes_.push_back({Diag::Ignored, Severity::Note,
                      fmt::format("MCMAS's -o {} is not needed, and has no effect", spelt[2]),
                      fmt::format("doxa picks its own order of variables; to write a file of that "
                                  "name, give --output {}",
                                  spelt[2])});
    return true;
  }

  std::vector<std::string> words_;
  const std::vector<std::string>& flags_with_values_;
  std::vector<Diagnostic>& notes_;
  std::size_t next_ = 0;
  std::optional<std::string> attached_;  ///< The value in "--flag=value".
};

}  // namespace

std::optional<Command> translate_dialects(std::vector<std::string>& words,
                                          const std::vector<std::string>& flags_with_values,
                                          std::vector<Diagnostic>& notes) {
  Translator translator(std::move(words), flags_with_values, notes);
  words = std::move(translator.translated);
  return translator.command;
}

}  // namespace doxa
