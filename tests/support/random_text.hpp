#pragma once

#include <functional>
#include <string>
#include <vector>

#include "doxa/base/random.hpp"

namespace doxa {

/// What a symbol of a grammar may become.
struct Forms {
  std::vector<std::string> all;
  std::size_t simple = all.size();  ///< How many of the first lead to no recursion.
};

using Grammar = std::function<Forms(char symbol)>;

/// Replaces each "@X" in `pattern` by one of the forms of X, and so on in that. The deeper it is,
/// the likelier is a simple form.
inline std::string random_text(std::string_view pattern, const Grammar& grammar, Random& random,
                               int depth = 0) {
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '@') {
      text += pattern[i];
      continue;
    }
    const Forms forms = grammar(pattern[++i]);
    const bool is_deep = static_cast<int>(random.below(5)) < depth;
    const std::string& form = forms.all[random.below(is_deep ? forms.simple : forms.all.size())];
    text += random_text(form, grammar, random, depth + 1);
  }
  return text;
}

}  // namespace doxa
