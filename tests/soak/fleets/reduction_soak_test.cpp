// The explicit engine with its reductions against the same without, on random fleets of BDI agents.
// See docs/testing.md.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <limits>
#include <numeric>

#include "doxa/engine/explicit/engine.hpp"
#include "doxa/engine/explicit/reduce/audit.hpp"
#include "doxa/engine/explicit/reduce/observed.hpp"
#include "doxa/evidence/check/paths.hpp"
#include "doxa/model/narrator.hpp"
#include "soak/fleets/fleet_questions.hpp"
#include "soak/settings.hpp"
#include "soak/shrinker.hpp"
#include "support/random_scale.hpp"
#include "support/recording.hpp"

namespace doxa::soak {
namespace {

using explicit_engine::Plan;
using testing::Recording;
using Counts = std::map<std::string, std::size_t>;

constexpr std::size_t most_fleet_states = 20'000;
constexpr std::size_t audited_states = 300;
constexpr Plan plans[] = {Plan::Together, Plan::Together, Plan::Together, Plan::Alone,
                          Plan::InParts,  Plan::InParts,  Plan::ByStops,  Plan::ByWalks};
/// Both searches go on to the end, so that they can be compared on faults.
constexpr std::size_t to_the_end = std::numeric_limits<std::size_t>::max();

struct Difference {
  std::string kind;
  std::string detail = {};
};

/// How the reduced search is run.
struct Manner {
  unsigned threads = 1;
  bool looks_early = false;  ///< It labels partial graphs, and dives, from its first states on.
  /// In a race the quickest plan answers, so each is made to go first in turn.
  std::optional<Plan> first_plan = {};
};

Recording search(const Subject& subject, std::vector<Property> properties, bool reduce,
                 Manner manner = {}) {
  explicit_engine::Tuning tuning{
      .always_explored = to_the_end, .reduce_from = 1, .shorten_within = 1};
  tuning.explored_for_findings = to_the_end;
  tuning.first_plan = manner.first_plan;
  tuning.falls_back = false;
  if (manner.looks_early) {
    tuning.first_look = 2;
    tuning.growth = 2;
  }
  Recording said;
  Budget budget({.seconds = 60, .states = (reduce ? 20 : 1) * most_fleet_states});
  explicit_engine::check({*subject.model,
                          std::move(properties),
                          subject.fairness,
                          {.threads = manner.threads, .reduce = reduce},
                          budget,
                          said},
                         tuning);
  return said;
}

bool meets(const Recording& said, Hazard::Kind kind) {
  return std::ranges::count(said.remarks, kind, &Remark::kind) > 0;
}

std::string told(const Answer& answer) {
  return answer.vacuity ? fmt::format("vacuous ({})", static_cast<int>(answer.vacuity->kind))
                        : std::string(to_string(answer.verdict));
}

/// One load of a sample, and what the unreduced search says of it.
class Comparison {
 public:
  Comparison(const Sample& sample, Counts& counts) : file_(sample.load()), counts_(counts) {
    if (file_->ok()) {
      whole_ = search(subject(), subject().properties, false);
    }
  }

  bool has_loaded() const { return file_->ok(); }
  bool is_possible() const { return has_loaded() && !whole_.counted.reason.is_limit(); }
  const Recording& whole() const { return whole_; }

  /// What the model declares for the sake of these properties, against what its steps do.
  std::optional<std::string> audit(std::size_t index) const {
    return explicit_engine::audit(
        subject().model->space(),
        explicit_engine::observed_by({&subject().properties[index].formula, 1}, {}),
        audited_states);
  }

  /// Checks the properties with these positions together, in one reduced search.
  std::optional<Difference> difference_in(const std::vector<std::size_t>& asked, Manner manner) {
    try {
      return compare(asked, manner);
    } catch (const InternalError& error) {
      return Difference{"an internal error", error.what()};
    }
  }

 private:
  const Subject& subject() const { return file_->subjects().front(); }

  std::optional<Difference> compare(const std::vector<std::size_t>& asked, Manner manner) {
    std::vector<Property> properties;
    properties.reserve(asked.size());
    for (const std::size_t index : asked) {
      properties.push_back(subject().properties[index]);
    }
    const Recording reduced = search(subject(), properties, true, manner);
    for (std::size_t i = 0; i < asked.size(); ++i) {
      const Answer& expected = whole_.answers.at(asked[i]);
      const Answer& given = reduced.answers.at(i);
      if (expected.verdict != Verdict::Unknown && told(expected) != told(given)) {
        return Difference{fmt::format("{} in place of {}", told(given), told(expected))};
      }
      if (expected.verdict != given.verdict && setting("DOXA_SOAK_SHOW", 0) != 0) {
        fmt::print("{} only when reduced: {}\n", told(given), properties[i].text);
      }
      if (asked.size() == 1) {
        count(expected, given, reduced.counted);
      }
    }
    const bool has_fault = meets(whole_, Hazard::Kind::Fault);
    // A cutoff may lie before the fault, and the first state may settle all before any reduction.
    const bool is_excused =
        meets(reduced, Hazard::Kind::Cutoff) || reduced.counted.reason.is_limit();
    if (has_fault != meets(reduced, Hazard::Kind::Fault) && !(has_fault && is_excused)) {
      return Difference{has_fault ? "a fault is missed" : "a fault is made up"};
    }
    if (const std::optional<std::string> misfit = misfit_in(reduced, properties)) {
      return Difference{"evidence does not replay", *misfit};
    }
    return std::nullopt;
  }

  std::optional<std::string> misfit_in(const Recording& said, const std::vector<Property>& asked) {
    const std::unique_ptr<Narrator> narrator = subject().model->space().narrator();
    const EvidenceCheck check(subject(), narrator->stepper());
    std::optional<std::string> misfit;
    for (const auto& [index, answer] : said.answers) {
      if (!misfit && answer.evidence) {
        misfit = check.misfit_of(*answer.evidence, asked[index].formula, answer.verdict);
      } else if (!misfit && answer.verdict == Verdict::Violated) {
        misfit = "a violation has none";
      }
    }
    for (const Remark& remark : said.remarks) {
      if (!misfit && remark.path) {
        misfit = check.misfit_of(*remark.path);
      }
    }
    return misfit;
  }

  void count(const Answer& expected, const Answer& given, const Census& census) {
    if (expected.verdict == Verdict::Unknown) {
      ++counts_[fmt::format("not compared: unknown, and {} when reduced", told(given))];
      return;
    }
    ++counts_["pairs"];
    ++counts_["pairs, " + (expected.vacuity ? "vacuous" : told(expected))];
    if (census.states != whole_.counted.states) {
      for (const std::string& name : census.reductions) {
        ++counts_["pairs reduced by " + name];
      }
    }
  }

  std::unique_ptr<LoadedFile> file_;
  Counts& counts_;
  Recording whole_;
};

std::optional<Difference> difference_in_all_of(const Sample& sample, Manner manner) {
  Counts ignored;
  Comparison comparison(sample, ignored);
  std::vector<std::size_t> all(sample.formulas.size());
  std::iota(all.begin(), all.end(), 0);
  return comparison.is_possible() && !all.empty() ? comparison.difference_in(all, manner)
                                                  : std::nullopt;
}

/// Only the formulas that were asked are kept, if the difference does not need the others' atoms.
std::string report_of(const Sample& sample, const std::vector<std::size_t>& asked, Manner manner,
                      const Difference& difference) {
  const auto fails = [&](const Sample& smaller) {
    const std::optional<Difference> found = difference_in_all_of(smaller, manner);
    return found && found->kind == difference.kind;
  };
  Sample shown = sample;
  shown.formulas.clear();
  for (const std::size_t index : asked) {
    shown.formulas.push_back(sample.formulas[index]);
  }
  const bool repeats = fails(shown);
  if (repeats && setting("DOXA_SOAK_SHRINK", 1) != 0) {
    shown = shrink(shown, fails);
  }
  return fmt::format("{}; {}\n{}on {} threads, plan {} first{}{}", difference.kind,
                     difference.detail, shown.text(), manner.threads,
                     static_cast<int>(*manner.first_plan),
                     manner.looks_early ? ", looking early" : "",
                     repeats ? "" : "; only after the seed's other formulas have been read");
}

/// Most fleets are small, since many pairs tell more than large ones.
Sample fleet_for(std::uint64_t seed, Random& random) {
  const std::size_t most = seed % 50 == 49 ? most_fleet_states : seed % 5 == 4 ? 3000 : 800;
  for (;;) {
    if (std::optional<Sample> sample = with_fleet_questions(draft_fleet(random), most, random)) {
      return *sample;
    }
  }
}

void soak_fleet(std::uint64_t seed, Counts& counts) {
  Random random(seed);
  const Sample sample = fleet_for(seed, random);
  if (setting("DOXA_SOAK_SHOW", 0) != 0) {
    fmt::print("seed {}\n{}", seed, sample.text());
  }
  Comparison comparison(sample, counts);
  ASSERT_TRUE(comparison.has_loaded()) << sample.text();
  if (!comparison.is_possible()) {
    return;
  }
  ++counts["models"];
  counts["models, fair"] += sample.flags.count("--fair");
  counts["models, with faults"] += meets(comparison.whole(), Hazard::Kind::Fault) ? 1 : 0;
  counts["models, with cutoffs"] += meets(comparison.whole(), Hazard::Kind::Cutoff) ? 1 : 0;
  counts["states"] += std::stoul(comparison.whole().counted.states);
  if (setting("DOXA_SOAK_AUDIT", 1) != 0) {
    const std::size_t index = seed % sample.formulas.size();
    const std::optional<std::string> misfit = comparison.audit(index);
    ASSERT_FALSE(misfit) << "seed " << seed << ", formula " << index + 1 << ": " << *misfit << "\n"
                         << sample.text();
  }
  for (std::size_t i = 0; i < sample.formulas.size(); ++i) {
    std::vector<std::vector<std::size_t>> groups = {{i}};
    if (i >= 2 && random.one_in(8)) {
      groups.push_back({i - 2, i - 1, i});
    }
    for (const std::vector<std::size_t>& asked : groups) {
      const Manner manner{random.one_in(12) ? 2U : 1U, random.one_in(6),
                          plans[random.below(std::size(plans))]};
      if (const std::optional<Difference> difference = comparison.difference_in(asked, manner)) {
        FAIL() << "seed " << seed << ": " << report_of(sample, asked, manner, *difference);
      }
    }
  }
}

TEST(FleetSoak, ReductionsChangeNoAnswer) {
  Counts counts{{"pairs reduced by partial order", 0}, {"pairs reduced by symmetry", 0}};
  const std::size_t wanted = setting("DOXA_SOAK_PAIRS", 2000 * random_scale());
  const bool goes_on = setting("DOXA_SOAK_GO_ON", 0) != 0;
  for (std::uint64_t seed = setting("DOXA_SOAK_SEED", 0);
       counts["pairs"] < wanted && (goes_on || !HasFailure()); ++seed) {
    name_on_crash(seed);
    soak_fleet(seed, counts);
  }
  for (const auto& [name, count] : counts) {
    fmt::print("{:>10}  {}\n", count, name);
  }
}

}  // namespace
}  // namespace doxa::soak
