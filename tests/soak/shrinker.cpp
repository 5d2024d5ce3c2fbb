// Greedy delta debugging (Zeller and Hildebrandt, 2002): formulas lose subtrees, and texts lose
// runs of lines and then of tokens, for as long as the failure stays.

#include "soak/shrinker.hpp"

#include <algorithm>
#include <cctype>

namespace doxa::soak {
namespace {

/// State formulas that are one step simpler.
std::vector<Formula> simpler_than(const Formula& formula, bool may_be_path = false) {
  std::vector<Formula> found;
  for (const Formula& operand : formula.operands()) {
    if (may_be_path || operand.is_state_formula()) {
      found.push_back(operand);
    }
  }
  // The operand of a strategy or a measure has to keep its operator.
  const bool is_rigid = formula.op() == Op::CanForce || formula.op() == Op::Measure;
  const Formula& parent = is_rigid ? formula.operand() : formula;
  for (std::size_t i = 0; i < parent.operands().size(); ++i) {
    for (const Formula& part :
         simpler_than(parent.operand(i), !parent.operand(i).is_state_formula())) {
      std::vector<Formula> operands = parent.operands();
      operands[i] = part;
      const Formula changed = parent.with_operands(operands);
      found.push_back(is_rigid ? formula.with_operands({changed}) : changed);
    }
  }
  return found;
}

/// Pieces that make up the text. Each keeps the white space that follows it.
std::vector<std::string> pieces_of(const std::string& text, bool are_lines) {
  const auto is_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  std::vector<std::string> pieces;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool starts_token = i > 0 && std::isspace(static_cast<unsigned char>(text[i])) == 0 &&
                              !(is_word(text[i]) && is_word(text[i - 1]));
    if (i == 0 || (are_lines ? text[i - 1] == '\n' : starts_token)) {
      pieces.emplace_back();
    }
    pieces.back() += text[i];
  }
  return pieces;
}

class Shrinker {
 public:
  Shrinker(Sample sample, const std::function<bool(const Sample&)>& fails)
      : best_(std::move(sample)), fails_(fails) {}

  Sample run() {
    for (std::size_t before = 0; before != best_.text().size();) {
      before = best_.text().size();
      attempt([](Sample& sample) { sample.own_properties = false; });
      shrink_formulas(&Sample::formulas);
      shrink_formulas(&Sample::fairness);
      for (const auto& flag : std::map(best_.flags)) {
        attempt([&](Sample& sample) { sample.flags.erase(flag.first); });
      }
      for (const bool are_lines : {true, false}) {
        for (std::size_t file = 0; file < best_.files.size(); ++file) {
          shrink_text(file, are_lines);
        }
      }
    }
    return best_;
  }

 private:
  bool attempt(const std::function<void(Sample&)>& change) {
    if (tries_left_ == 0) {
      return false;
    }
    --tries_left_;
    Sample candidate = best_;
    change(candidate);
    const bool is_kept = fails_(candidate);
    if (is_kept) {
      best_ = std::move(candidate);
    }
    return is_kept;
  }

  void shrink_formulas(std::vector<Formula> Sample::* list) {
    for (std::size_t i = (best_.*list).size(); i-- > 0;) {
      attempt([&](Sample& sample) { (sample.*list).erase((sample.*list).begin() + i); });
    }
    for (std::size_t i = 0; i < (best_.*list).size();) {
      const bool has_shrunk =
          std::ranges::any_of(simpler_than((best_.*list)[i]), [&](const Formula& simpler) {
            return attempt([&](Sample& sample) { (sample.*list)[i] = simpler; });
          });
      i += has_shrunk ? 0 : 1;
    }
  }

  void shrink_text(std::size_t file, bool are_lines) {
    std::vector<std::string> pieces = pieces_of(best_.files[file].text, are_lines);
    for (std::size_t length = 8; length > 0; --length) {
      for (std::size_t start = 0; start + length <= pieces.size();) {
        std::string rest;
        for (std::size_t i = 0; i < pieces.size(); ++i) {
          rest += i < start || i >= start + length ? pieces[i] : "";
        }
        if (attempt([&](Sample& sample) { sample.files[file].text = rest; })) {
          pieces.erase(pieces.begin() + start, pieces.begin() + start + length);
        } else {
          ++start;
        }
      }
    }
  }

  Sample best_;
  const std::function<bool(const Sample&)>& fails_;
  std::size_t tries_left_ = 10'000;
};

}  // namespace

Sample shrink(Sample sample, const std::function<bool(const Sample&)>& fails) {
  return Shrinker(std::move(sample), fails).run();
}

}  // namespace doxa::soak
