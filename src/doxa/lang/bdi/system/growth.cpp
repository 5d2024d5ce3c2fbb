#include "doxa/lang/bdi/system/growth.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "doxa/base/hash.hpp"
#include "doxa/base/words.hpp"

namespace doxa::bdi {
namespace {

// A limit has already been reached, so these keep the answer within milliseconds.
constexpr std::size_t most_configs_counted = 100'000;
constexpr std::size_t most_states_opened = 2'000;
constexpr std::size_t most_symbols_opened = 1'000'000;
constexpr std::size_t most_states_described = 200;
constexpr std::size_t most_facts_described = 10'000;

/// So many states are to blame even beside others that have as many.
constexpr std::size_t many_states = 1000;
/// Fewer than this are never to blame, unless nothing else moves.
constexpr std::size_t few_states = 50;
constexpr std::size_t standing_out = 4;

/// At most `most` numbers below `count`, one from each of as many equal stretches. They are not
/// evenly spaced, since agents often take new ids in turn.
std::vector<Word> spread_below(std::size_t count, std::size_t most) {
  const std::size_t taken = std::min(count, most);
  std::vector<Word> numbers;
  for (std::size_t i = 0; i < taken; ++i) {
    const std::size_t start = i * count / taken;
    numbers.push_back(
        static_cast<Word>(start + hash_combine(count, i) % ((i + 1) * count / taken - start)));
  }
  return numbers;
}

std::uint64_t hash_of_items(const std::vector<std::uint64_t>& items) {
  return hash_bytes(items.data(), items.size() * sizeof(std::uint64_t));
}

/// The values that one holding takes in a sample.
struct Variety {
  std::string_view item;
  std::size_t longest = 0;
  std::unordered_set<std::uint64_t> sequences;
  std::unordered_set<std::uint64_t> contents;  ///< Whatever their order.

  void add(Holding holding) {
    item = holding.item;
    longest = std::max(longest, holding.items.size());
    sequences.insert(hash_of_items(holding.items));
    std::ranges::sort(holding.items);
    contents.insert(hash_of_items(holding.items));
  }
};

/// ", above all 'at'": the predicate whose facts of this group differ most between the states.
std::string most_varied(const std::vector<std::vector<Fact>>& states, std::string_view group) {
  std::map<std::string, std::unordered_set<std::string>> values;
  for (const std::vector<Fact>& facts : states) {
    std::map<std::string, std::string> by_predicate;
    for (const Fact& fact : facts) {
      if (fact.group == group) {
        by_predicate[fact.name.substr(0, fact.name.find_first_of("(["))] += fact.name + fact.value;
      }
    }
    for (auto& [predicate, value] : by_predicate) {
      values[predicate].insert(std::move(value));
    }
  }
  const auto most =
      std::ranges::max_element(values, {}, [](const auto& each) { return each.second.size(); });
  return most == values.end() || most->second.size() < 2
             ? ""
             : fmt::format(", above all '{}'", most->first);
}

class GrowthCensus {
 public:
  explicit GrowthCensus(const MultiAgentSystem& mas) : mas_(mas), configs_(mas.size()) {
    for (const Word id : spread_below(mas.config_count(), most_configs_counted)) {
      const Configuration config = mas.config(id);
      configs_[config.agent].push_back(config);
    }
  }

  std::string cause() const {
    if (std::string endless = suspicious_state(); !endless.empty()) {
      return endless;
    }
    std::vector<AgentId> moving = filtered(indices_below<AgentId>(mas_.size()),
                                           [&](AgentId id) { return configs_[id].size() > 1; });
    std::ranges::stable_sort(moving, std::greater(), [&](AgentId id) { return states_of(id); });
    const std::size_t most = moving.empty() ? 0 : states_of(moving[0]);
    const Interner* worlds = mas_.environment().worlds_met();
    std::vector<std::string> causes;
    // An agent that perceives a world takes several steps to do so, and has a state for each.
    if (worlds != nullptr && worlds->size() >= few_states && worlds->size() * few_states >= most) {
      causes.push_back(of_environment(*worlds));
    }
    const bool stands_out =
        most >= few_states &&
        (moving.size() == 1 || most >= standing_out * states_of(moving[(moving.size() + 1) / 2]));
    if (stands_out || most >= many_states) {
      causes.push_back(of_agent(moving[0]));
    } else if (causes.empty() && moving.size() > 1) {
      causes.push_back(
          fmt::format("the space grows by the interleaving of {} agents, of which {} has the most "
                      "local states, "
                      "only {}",
                      moving.size(), mas_.name_of(moving[0]), states_text(moving[0])));
    }
    return joined(causes, "; ");
  }

 private:
  bool is_sampled() const { return mas_.config_count() > most_configs_counted; }

  std::size_t states_of(AgentId id) const {
    return is_sampled() ? configs_[id].size() * mas_.config_count() / most_configs_counted
                        : configs_[id].size();
  }

  std::string states_text(AgentId id) const {
    std::string digits = std::to_string(states_of(id));
    for (std::size_t i = 2; is_sampled() && i < digits.size(); ++i) {
      digits[i] = '0';
    }
    return (is_sampled() ? "about " : "") + grouped(digits);
  }

  Word symbols_in(const Configuration& config) const {
    return mas_.terms().size(config.local) + mas_.terms().size(config.mailbox);
  }

  /// What the agent's language takes for a sign that there is no end.
  std::string suspicious_state() const {
    for (AgentId id = 0; id < mas_.size(); ++id) {
      if (configs_[id].empty()) {
        continue;
      }
      const Configuration largest = std::ranges::max(
          configs_[id], {}, [&](const auto& config) { return mas_.terms().size(config.local); });
      if (const std::string growth = mas_.agent(id).explain_growth(largest.local, mas_.context(id));
          !growth.empty()) {
        return fmt::format("{} {}", mas_.name_of(id), growth);
      }
    }
    return {};
  }

  /// With the largest of them, and with fewer if that is large.
  std::vector<Configuration> sample_of(AgentId id, std::size_t most) const {
    const std::vector<Configuration>& all = configs_[id];
    std::vector sample = {
        std::ranges::max(all, {}, [&](const auto& config) { return symbols_in(config); })};
    const std::size_t affordable = most_symbols_opened / symbols_in(sample[0]) + 2;
    for (const Word place : spread_below(all.size(), std::min(most, affordable))) {
      sample.push_back(all[place]);
    }
    return sample;
  }

  /// Letters that the agent has sensed but not read are as much its mail as those that wait
  /// outside.
  std::vector<Holding> holdings_in(const Configuration& config) const {
    std::vector<Holding> all =
        mas_.agent(config.agent).holdings(config.local, mas_.context(config.agent));
    if (!contains(all, "mailbox", &Holding::name)) {
      all.push_back({"mailbox", "message"});
    }
    append_all(std::ranges::find(all, "mailbox", &Holding::name)->items,
               mas_.terms().arguments(config.mailbox));
    return all;
  }

  std::string of_agent(AgentId id) const {
    std::map<std::string_view, Variety> varieties;
    for (const Configuration& config : sample_of(id, most_states_opened)) {
      for (const Holding& holding : holdings_in(config)) {
        varieties[holding.name].add(holding);
      }
    }
    const auto& [name, variety] = *std::ranges::max_element(
        varieties, {}, [](const auto& each) { return each.second.sequences.size(); });
    std::string text = fmt::format("{} has {}local states ({})", mas_.name_of(id),
                                   mas_.size() > 1 ? "the most " : "many ", states_text(id));
    if (variety.sequences.size() < standing_out) {
      return text;
    }
    const auto describe = [&](const Configuration& config) {
      return mas_.agent(id).describe(config.local, mas_.context(id));
    };
    return fmt::format(
        "{}, which differ most in its {} (up to {}{}{})", text, name,
        counted(variety.longest, variety.item),
        variety.sequences.size() >= 2 * variety.contents.size() ? ", in many orders" : "",
        most_varied(transformed(sample_of(id, most_states_described), describe), variety.item));
  }

  std::string of_environment(const Interner& worlds) const {
    const std::size_t latest = mas_.terms().size(worlds[worlds.size() - 1][0]);
    const auto describe = [&](Word id) {
      return mas_.environment().describe(worlds[id][0], mas_.context(mas_.size()));
    };
    // A world of Java objects is one symbol, however large it is.
    const std::size_t facts = 1 + describe(static_cast<Word>(worlds.size() - 1)).size();
    const std::vector<Word> sample = spread_below(
        worlds.size(), std::min({most_states_described, most_symbols_opened / latest + 2,
                                 most_facts_described / facts + 2}));
    const bool has_fields = mas_.environment_traits().has_fields;
    return fmt::format("the environment has {}, which differ in their {}{}",
                       counted(worlds.size(), "world"), has_fields ? "fields" : "facts",
                       most_varied(transformed(sample, describe), has_fields ? "" : "fact"));
  }

  const MultiAgentSystem& mas_;
  std::vector<std::vector<Configuration>> configs_;  ///< The sample, by agent.
};

}  // namespace

std::string cause_of_growth(const MultiAgentSystem& mas) {
  try {
    return GrowthCensus(mas).cause();
  } catch (const std::bad_alloc&) {
    return {};  // It may be memory that ran out.
  }
}

}  // namespace doxa::bdi
