#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <map>
#include <set>

#include "doxa/base/words.hpp"
#include "doxa/report/graph/export.hpp"

namespace doxa {
namespace {

/// Turns the user's names into identifiers that all differ.
class Identifiers {
 public:
  std::string fresh(std::string_view name) {
    std::string stem;
    for (const char character : name) {
      if (std::isalnum(static_cast<unsigned char>(character)) != 0) {
        stem += character;
      } else if (!stem.empty() && stem.back() != '_') {
        stem += '_';
      }
    }
    stem.erase(stem.find_last_not_of('_') + 1);
    if (stem.empty() || std::isdigit(static_cast<unsigned char>(stem.front())) != 0) {
      stem.insert(0, "x_");
    }
    std::string identifier = stem;
    for (int suffix = 2; !used_.insert(identifier).second; ++suffix) {
      identifier = fmt::format("{}_{}", stem, suffix);
    }
    return identifier;
  }

 private:
  std::set<std::string> used_;
};

/// The values that one fact takes over all states. A number stays as it is. In a column that has
/// one, all else gets numbers below the least; in any other, words count from 1 and absence is 0.
class FactColumn {
 public:
  void see(const std::string& value) {
    all_truths_ = all_truths_ && (value.empty() || value == "true" || value == "false");
    int number = 0;
    const auto [rest, error] = std::from_chars(value.data(), value.data() + value.size(), number);
    if (error == std::errc() && rest == value.data() + value.size()) {
      least_ = std::min<std::int64_t>(least_.value_or(0), number);
    } else {
      words_.emplace(value, std::ssize(words_) + 1);
    }
  }

  std::string absent() const {
    return all_truths_ ? "false" : std::to_string(least_ ? *least_ - std::ssize(words_) - 1 : 0);
  }

  std::string present(const std::string& value) const {
    if (all_truths_) {
      return value.empty() ? "true" : value;
    }
    const auto word = words_.find(value);
    if (word == words_.end()) {
      return value;
    }
    return std::to_string(least_ ? *least_ - word->second : word->second);
  }

 private:
  std::map<std::string, std::int64_t> words_;
  std::optional<std::int64_t> least_;  ///< At most 0, so that no stand-in looks like a count.
  bool all_truths_ = true;
};

/// A fact without its value, and which of several such it is within one state.
using ColumnKey = std::pair<Fact, std::size_t>;

std::vector<std::pair<ColumnKey, std::string>> keyed_facts(const StateGraph& graph, Word id) {
  std::vector<std::pair<ColumnKey, std::string>> keyed;
  std::map<Fact, std::size_t> repeats;
  for (const Fact& fact : graph.facts(id)) {
    const Fact bare{fact.owner, fact.group, fact.name};
    keyed.emplace_back(ColumnKey{bare, repeats[bare]++}, fact.value);
  }
  return keyed;
}

bool has_opening(const StateGraph& graph) {
  return !graph.opening().empty();
}

}  // namespace

void write_prism_transitions(const StateGraph& graph, const TextSink& write) {
  std::size_t stops = 0;
  for (Word id = 0; id < graph.size(); ++id) {
    stops += graph.choices(id).empty() ? 1 : 0;
  }
  const Word states = graph.size() + (has_opening(graph) ? 1 : 0);
  write(fmt::format("{} {} {}\n", states, graph.choice_count() + stops,
                    graph.outcome_count() + stops));
  for (Word id = 0; id < states; ++id) {
    const auto choices = id < graph.size() ? graph.choices(id) : graph.opening();
    if (choices.empty()) {
      write(fmt::format("{0} 0 {0} 1\n", id));
    }
    for (std::size_t i = 0; i < choices.size(); ++i) {
      for (const auto& [target, probability] : graph.outcomes(choices[i])) {
        write(fmt::format("{} {} {} {}\n", id, i, target, probability));
      }
    }
  }
}

void write_prism_states(const StateGraph& graph, const TextSink& write) {
  std::map<ColumnKey, std::size_t> column_by_key;
  std::vector<FactColumn> columns;
  // Facts may leave out a part of the state, so its number comes first and tells all states apart.
  Identifiers identifiers;
  std::vector<std::string> names{identifiers.fresh("state")};
  for (Word id = 0; id < graph.size(); ++id) {
    for (const auto& [key, value] : keyed_facts(graph, id)) {
      const auto [entry, is_new] = column_by_key.emplace(key, columns.size());
      if (is_new) {
        const Fact& fact = key.first;
        names.push_back(identifiers.fresh(joined({fact.owner, fact.group, fact.name}, " ")));
        columns.emplace_back();
      }
      columns[entry->second].see(value);
    }
    write("");  // Lets the sink stop a long pass.
  }
  write(fmt::format("({})\n", joined(names, ",")));
  const auto write_state = [&](Word id, Word facts_from) {
    std::vector<std::string> values{std::to_string(id)};
    for (const FactColumn& column : columns) {
      values.push_back(column.absent());
    }
    for (const auto& [key, value] : keyed_facts(graph, facts_from)) {
      const std::size_t column = column_by_key.at(key);
      values[column + 1] = columns[column].present(value);
    }
    write(fmt::format("{}:({})\n", id, joined(values, ",")));
  };
  for (Word id = 0; id < graph.size(); ++id) {
    write_state(id, id);
  }
  if (has_opening(graph)) {
    write_state(graph.size(), 0);
  }
}

void write_prism_labels(const StateGraph& graph, const Formula& labelled, const TextSink& write) {
  const std::vector<Formula> atoms = subformulas_of(labelled, Op::Atom);
  Identifiers identifiers;
  write(fmt::format(R"(0="{}" 1="{}")", identifiers.fresh("init"), identifiers.fresh("deadlock")));
  for (std::size_t i = 0; i < atoms.size(); ++i) {
    write(fmt::format(" {}=\"{}\"", i + 2, identifiers.fresh(atoms[i].label())));
  }
  write("\n");
  const auto atoms_true_in_all = [&](Word first, Word end) {
    std::string labels;
    for (std::size_t i = 0; i < atoms.size(); ++i) {
      Word id = first;
      while (id < end && graph.holds(id, atoms[i].atom_id())) {
        ++id;
      }
      labels += id == end ? fmt::format(" {}", i + 2) : "";
    }
    return labels;
  };
  for (Word id = 0; id < graph.size(); ++id) {
    std::string labels = id < graph.initial_count() && !has_opening(graph) ? " 0" : "";
    labels += graph.choices(id).empty() ? " 1" : "";
    labels += atoms_true_in_all(id, id + 1);
    write(labels.empty() ? "" : fmt::format("{}:{}\n", id, labels));
  }
  if (has_opening(graph)) {
    write(fmt::format("{}: 0{}\n", graph.size(), atoms_true_in_all(0, graph.initial_count())));
  }
}

}  // namespace doxa
