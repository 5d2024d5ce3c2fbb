// A sentence is an opening, which says over which runs or with what probability, and a claim about
// a run. The grammar is in docs/english.md. It is read left to right without guessing: a sentence
// that does not fit is refused, with the forms that share the most words with it.

#include "doxa/logic/english.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <limits>
#include <map>
#include <ranges>

#include "doxa/base/limits.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/logic/english/fretish.hpp"
#include "doxa/logic/parser.hpp"

namespace doxa {
namespace {

using english::Words;

constexpr std::string_view sentence_forms[] = {
    "always P",
    "never P",
    "eventually P",
    "whenever P, eventually Q",
    "P until Q",
    "P before Q",
    "P within N steps",
    "whenever P, Q within N steps",
    "after P, never Q",
    "infinitely often P",
    "agent A knows that P",
    "at any time, for every x, whenever P, eventually Q",
    "in all possible executions, eventually P holds",
    "in some executions, eventually P holds",
    "it is possible that eventually P",
    "what is the maximum probability that eventually P",
    "what is the minimum expected cost until P",
    "with probability at least 0.9, eventually P",
    "is there a way of choosing so that eventually P",
    "in M mode, upon P, the system shall within N ticks satisfy Q"};

/// How many of the form's words the sentence has, allowing for slips in long ones.
std::size_t shared_words(std::string_view form, const std::vector<std::string>& typed) {
  std::size_t shared = 0;
  while (!form.empty()) {
    const std::string_view word = form.substr(0, form.find_first_of(", "));
    form.remove_prefix(std::min(form.size(), word.size() + 1));
    const bool is_telling = word.size() > 3 && word != "that" && word != "holds" && word != "with";
    if (is_telling &&
        (contains(typed, word) || (word.size() > 4 && !did_you_mean(word, typed).empty()))) {
      ++shared;
    }
  }
  return shared;
}

/// Nothing if the text has no word of any form, and so was hardly meant as a sentence.
std::vector<std::string_view> nearest_forms(std::string_view text, bool with_quantifiers) {
  std::vector<std::string> typed(1);
  constexpr std::size_t longest_sentence = 2000;
  for (const unsigned char c : text.substr(0, longest_sentence)) {
    if (std::isalpha(c) != 0 || c == '_') {
      typed.back() += static_cast<char>(std::tolower(c));
    } else if (!typed.back().empty()) {
      typed.emplace_back();
    }
  }
  std::multimap<std::size_t, std::string_view, std::greater<>> scored;
  for (const std::string_view form : sentence_forms) {
    const bool is_offered = with_quantifiers || form.find("for every") == std::string_view::npos;
    if (const std::size_t shared = shared_words(form, typed); shared > 0 && is_offered) {
      scored.emplace(shared, form);
    }
  }
  std::vector<std::string_view> forms;
  std::ranges::copy(scored | std::views::values | std::views::take(3), std::back_inserter(forms));
  return forms;
}

/// Left in, a final dot might be read as part of an atom.
Location without_final_mark(Location text) {
  const std::size_t last = text.text().find_last_not_of(" \t\n");
  if (last != std::string_view::npos && (text.text()[last] == '.' || text.text()[last] == '?')) {
    text.length = static_cast<std::uint32_t>(last);
  }
  return text;
}

/// Its hint is the sentence as it may have been meant, so no other form needs to be shown.
struct UntimedClaim : InputError {
  using InputError::InputError;
};

class SentenceReader {
 public:
  SentenceReader(const Location& text, Vocabulary& vocabulary, Diagnostics& diagnostics)
      : words_(without_final_mark(text), vocabulary, diagnostics) {}

  Requirement read() {
    const bool is_question = words_.sees("what|is");
    Formula formula = sentence();
    if (is_timeless_) {
      formula = unary(Op::AG, formula);
    }
    if (!words_.at_end()) {
      words_.fail_expected("the end of the sentence");
    }
    if (formula.depth() > 2 * max_nesting) {
      throw InputError(Diag::Limit, words_.peek().location,
                       "this sentence makes too deep a formula");
    }
    const bool is_closed = !formula.contains(Op::ForEvery) && !formula.contains(Op::ForSome);
    return {formula, true, is_question, is_closed ? words_.triggers : std::vector<Formula>()};
  }

 private:
  /// A path formula. If `steps` is set, it is one F, G or U that looks only so far ahead.
  struct Claim {
    Formula path;
    std::optional<std::uint64_t> steps;
    Location where;
    bool is_timeless = false;  ///< A bare condition, with no word for when it holds.
  };

  Formula sentence() {
    if (std::optional<Formula> general = words_.quantification([&] { return sentence(); })) {
      return *general;
    }
    if (words_.vocabulary().has_quantifiers() && words_.take("at any time ,?")) {
      const TokenCursor::Nested nested(words_);
      const Formula then = sentence();
      is_timeless_ = false;
      return unary(Op::AG, then);
    }
    if (words_.take("what is the")) {
      return query();
    }
    if (words_.take("with a? probability of?")) {
      Measure measure = bound();
      words_.take(",");
      return measured(std::move(measure), timed_claim());
    }
    if (words_.take("in some possible? executions|execution|runs|run ,?") ||
        words_.take("it is possible that") || words_.take("is it possible that")) {
      return quantified(Op::Exists, Op::Finally, Op::EF);
    }
    if (words_.take("is there a way of choosing so|such? that") ||
        words_.take("there is a way of choosing so|such? that")) {
      return forced(Token{TokenKind::Name, "agent", words_.previous().location});
    }
    if (english::is_word(words_.peek(1), "can") || words_.sees("the agent can")) {
      words_.take("the");
      const Token& group = words_.next();
      words_.require("can");
      if (!words_.take("ensure that")) {
        words_.require("make sure that");
      }
      return forced(group);
    }
    words_.take("in all|every possible? executions|execution|runs|run ,?");
    return quantified(Op::All, Op::Globally, Op::AG);
  }

  /// A run that stops counts as soon as it has settled the claim, as it does for the CTL form.
  Formula quantified(Op quantifier, Op simple, Op ctl) {
    const Claim read = words_.mentions("shall") ? Claim{english::read_fretish(words_)}
                       : quantifier == Op::All  ? claim()
                                                : timed_claim();
    is_timeless_ = read.is_timeless;
    const Formula path = unrolled(read);
    if (path.op() == simple && path.operand().is_state_formula()) {
      return unary(ctl, path.operand());
    }
    return path.is_state_formula() ? path : over_runs_that_may_stop(quantifier, path);
  }

  /// For the places where a bare condition may as well mean now as some day.
  Claim timed_claim() {
    const Location start = words_.peek().location;
    Claim read = claim();
    if (read.is_timeless && words_.at_end()) {
      const Location condition = start.through(words_.previous().location);
      throw UntimedClaim(
          Diag::Syntax, condition, "this does not say when",
          fmt::format("did you mean 'eventually {0}', or 'initially {0}'?", condition.text()));
    }
    return read;
  }

  Formula forced(const Token& group) {
    std::vector<AgentId> members = words_.vocabulary().group(group);
    const Location start = words_.peek().location;
    const Formula path = unrolled(claim());
    if (!is_simple_path(path)) {
      throw InputError(
          start.through(words_.previous().location),
          "a strategy can make sure of 'always', 'never', 'eventually', 'next' or 'until'");
    }
    return Formula::make(Op::CanForce, {path}, std::string(group.text), std::move(members));
  }

  Formula query() {
    Measure measure{.extremum = Measure::Extremum::Only};
    if (words_.take("minimum|minimal|least|lowest")) {
      measure.extremum = Measure::Extremum::Min;
    } else if (words_.take("maximum|maximal|greatest|highest")) {
      measure.extremum = Measure::Extremum::Max;
    }
    if (words_.take("expected cost")) {
      words_.require("until");
      measure.quantity = Measure::Quantity::Cost;
      return Formula::measure(measure, unary(Op::Finally, words_.condition()));
    }
    words_.require("probability that");
    return measured(measure, timed_claim());
  }

  Measure bound() {
    using enum Measure::Relation;
    constexpr std::pair<std::string_view, Measure::Relation> phrases[] = {
        {"at least", AtLeast},
        {"at most", AtMost},
        {"more|greater than", Greater},
        {"less than", Less}};
    for (const auto& [phrase, relation] : phrases) {
      if (words_.take(phrase)) {
        const bool is_lower = relation == AtLeast || relation == Greater;
        return {.extremum = is_lower ? Measure::Extremum::Min : Measure::Extremum::Max,
                .relation = relation,
                .threshold = probability()};
      }
    }
    words_.fail_expected("'at least', 'at most', 'more than' or 'less than'");
  }

  /// "0.95" or "1/3". A language's scanner may have cut it into several tokens.
  std::string probability() {
    const Location first = words_.expect(TokenKind::Number, "a probability").location;
    if ((words_.at(".") || words_.at("/")) && words_.peek(1).kind == TokenKind::Number) {
      words_.rewind(words_.position() + 2);
    }
    const Location where = first.through(words_.previous().location);
    const std::string text(where.text());
    const std::optional<double> value = threshold_value(text);
    if (!value || *value > 1) {
      throw InputError(where, "a probability is a number from 0 to 1, such as 0.95 or 1/3");
    }
    return text;
  }

  static Formula measured(Measure measure, const Claim& claim) {
    measure.steps = claim.steps;
    return Formula::measure(std::move(measure), claim.path);
  }

  static Formula unrolled(const Claim& claim) {
    if (!claim.steps) {
      return claim.path;
    }
    if (*claim.steps > english::most_counted_steps) {
      throw InputError(Diag::Limit, claim.where,
                       fmt::format("outside a probability, a sentence can count at most {} steps",
                                   english::most_counted_steps));
    }
    const Formula& goal = claim.path.operands().back();
    Formula rest = goal;
    for (std::uint64_t step = 0; step < *claim.steps; ++step) {
      Formula later = unary(Op::Next, rest);
      if (claim.path.op() == Op::Until) {
        later = binary(Op::And, claim.path.operand(0), later);
      }
      rest = binary(claim.path.op() == Op::Globally ? Op::And : Op::Or, goal, later);
    }
    return rest;
  }

  /// Reads the number of steps that follows "within" or "for".
  Claim bounded(Formula path) {
    const Location where = words_.peek().location;
    const std::uint64_t steps = words_.count(std::numeric_limits<std::uint64_t>::max());
    words_.require("steps|step|ticks|tick");
    return {std::move(path), steps, where};
  }

  Claim perhaps_bounded(Formula path) {
    const bool is_bounded = words_.take(path.op() == Op::Globally ? "for|within" : "within");
    return is_bounded ? bounded(std::move(path)) : Claim{std::move(path)};
  }

  Formula consequence() {
    words_.take(",? then?");
    return unrolled(claim());
  }

  Claim claim() {
    const TokenCursor::Nested nested(words_);
    if (words_.take("whenever")) {
      const Formula trigger = words_.condition();
      return {unary(Op::Globally, binary(Op::Implies, trigger, consequence()))};
    }
    if (words_.take("after")) {
      const Formula trigger = words_.condition();
      if (trigger.is_first_order()) {
        words_.triggers.push_back(trigger);
      }
      return {weak_until(negation(trigger), binary(Op::And, trigger, consequence()))};
    }
    if (words_.take("infinitely often") || words_.take("always eventually")) {
      return {unary(Op::Globally, unary(Op::Finally, words_.condition()))};
    }
    if (words_.take("eventually always")) {
      return {unary(Op::Finally, unary(Op::Globally, words_.condition()))};
    }
    if (words_.take("within")) {
      Claim soon = bounded({});
      words_.take(",");
      soon.path = unary(Op::Finally, words_.condition());
      return soon;
    }
    if (words_.take("next") || words_.take("in the next step ,?")) {
      return {unary(Op::Next, words_.condition())};
    }
    if (words_.take("it is always|never the case that") ||
        words_.take("always|never|eventually ,?")) {
      const Token& adverb = last_adverb();
      return with_adverb(adverb, words_.condition());
    }
    const bool is_about_start = words_.take("initially ,?");
    Claim read = after_condition(words_.condition());
    read.is_timeless = !is_about_start && read.path.is_state_formula();
    return read;
  }

  const Token& last_adverb() {
    const std::size_t end = words_.position();
    do {
      words_.rewind(words_.position() - 1);
    } while (!words_.sees("always|never|eventually"));
    const Token& adverb = words_.peek();
    words_.rewind(end);
    return adverb;
  }

  Claim with_adverb(const Token& adverb, const Formula& condition) {
    if (english::is_word(adverb, "eventually")) {
      return perhaps_bounded(unary(Op::Finally, condition));
    }
    return perhaps_bounded(
        unary(Op::Globally, english::is_word(adverb, "never") ? negation(condition) : condition));
  }

  Claim after_condition(const Formula& first) {
    if (words_.take("always|never|eventually holds|hold")) {
      return with_adverb(last_adverb(), first);
    }
    if (words_.take("until")) {
      return perhaps_bounded(binary(Op::Until, first, words_.condition()));
    }
    if (words_.take("unless")) {
      return {weak_until(first, words_.condition())};
    }
    if (words_.take("before")) {
      return {binary(Op::Release, first, negation(words_.condition()))};
    }
    if (words_.take("within")) {
      return bounded(unary(Op::Finally, first));
    }
    return words_.take("for") ? bounded(unary(Op::Globally, first)) : Claim{first};
  }

  Words words_;
  bool is_timeless_ = false;  ///< So it is meant always, and of all who ever come.
};

/// Such as "not crashed", which is a formula too. With words for its connectives it is a sentence.
bool is_worded_condition(const Formula& formula, const Location& text, Vocabulary& vocabulary,
                         Diagnostics& diagnostics) {
  const AgentRanges* ranges = AgentRanges::of(vocabulary);
  const bool is_count =
      ranges != nullptr && formula.op() == Op::Atom && ranges->count_of(formula.atom_id());
  if (!formula.is_propositional() || (formula.operands().empty() && !is_count)) {
    return false;
  }
  Words words(text, vocabulary, diagnostics);
  return words.mentions("not") || words.mentions("and") || words.mentions("or");
}

/// Runs `read`, and keeps its warnings only if it succeeds.
template <typename Read>
Requirement attempt(Diagnostics& diagnostics, Read read) {
  Diagnostics own;
  Requirement requirement = read(own);
  for (const Diagnostic& diagnostic : own.all()) {
    diagnostics.add(diagnostic);
  }
  return requirement;
}

InputError with_forms(const InputError& error, const std::vector<std::string_view>& forms) {
  Diagnostic diagnostic = error.diagnostic();
  diagnostic.hint += diagnostic.hint.empty() ? "the nearest forms are" : "; the nearest forms are";
  for (const std::string_view& form : forms) {
    diagnostic.hint += fmt::format("{} '{}'", &form == forms.data() ? "" : ",", form);
  }
  return InputError(std::move(diagnostic));
}

}  // namespace

Requirement parse_requirement(const Location& text, Vocabulary& vocabulary,
                              Diagnostics& diagnostics) {
  try {
    return attempt(diagnostics, [&](Diagnostics& own) {
      const Formula formula = as_state_formula(parse_formula(text, vocabulary, own));
      if (is_worded_condition(formula, text, vocabulary, own)) {
        return Requirement{unary(Op::AG, formula), true};
      }
      const bool is_query =
          formula.op() == Op::Measure && formula.measure().relation == Measure::Relation::Query;
      return Requirement{formula, false, is_query};
    });
  } catch (const InputError& as_formula) {
    try {
      return attempt(diagnostics, [&](Diagnostics& own) {
        return SentenceReader(text, vocabulary, own).read();
      });
    } catch (const InputError& as_sentence) {
      // The reading that got further is the one that was meant; on a tie, the words decide.
      const auto place = [](const InputError& error) {
        return std::pair(error.diagnostic().line, error.diagnostic().column);
      };
      std::vector<std::string_view> forms =
          nearest_forms(text.text(), vocabulary.has_quantifiers());
      const bool looks_formal = text.text().find_first_of("&|!<>=[@") != std::string_view::npos;
      if (place(as_formula) > place(as_sentence) ||
          (place(as_formula) == place(as_sentence) && (forms.empty() || looks_formal))) {
        throw InputError(as_formula.diagnostic());
      }
      const Diagnostic& found = as_sentence.diagnostic();
      const bool is_misspelt = found.kind == Diag::UnknownName && !found.hint.empty();
      if (is_misspelt || dynamic_cast<const UntimedClaim*>(&as_sentence) != nullptr) {
        throw;  // The hint already says what was meant.
      }
      if (forms.empty()) {
        forms.assign(sentence_forms, sentence_forms + 3);
      }
      throw with_forms(as_sentence, forms);
    }
  }
}

}  // namespace doxa
