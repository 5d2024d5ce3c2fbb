#include "doxa/driver/defect_board.hpp"

#include <tuple>

#include "doxa/base/vectors.hpp"

namespace doxa {
namespace {

constexpr std::ptrdiff_t most_defects_told = 10;
constexpr std::ptrdiff_t most_remarks_of_a_kind = 5;

}  // namespace

DefectBoard::Desk::Desk(DefectBoard& board, const Subject& subject, std::string flag,
                        const TellingOptions& telling, Budget& budget)
    : board_(board), flag_(std::move(flag)), teller_(subject, telling, budget) {}

bool DefectBoard::Desk::seeks(Check check) const {
  return contains(board_.checks_, check);
}

bool DefectBoard::Desk::wants(const Defect& defect, std::size_t steps) const {
  const std::size_t place = board_.place_of_like(defect);
  if (place == board_.count()) {
    return seeks(defect.check);
  }
  const Entry& known = board_.entries_[place];
  const bool is_realistic = !flag_.empty();
  return known.is_realistic == is_realistic ? known.told && 3 * steps < 2 * known.steps
                                            : is_realistic;
}

void DefectBoard::Desk::add(const Sighting& sighting) {
  std::vector<Entry>& entries = board_.entries_;
  const Defect& defect = sighting.defect;
  const std::size_t steps = sighting.paths.back().states.size() - 1;
  if (!wants(defect, steps)) {
    return;
  }
  teller_.verify(sighting);
  const std::size_t place = board_.place_of_like(defect);
  const bool is_new = place == entries.size();
  const auto is_sibling = [&](const Entry& each) { return each.defect.check == defect.check; };
  Entry entry{defect, steps, !flag_.empty()};
  if (is_new ? std::ranges::count_if(entries, is_sibling) < most_defects_told
             : entries[place].told.has_value()) {
    entry.told = teller_.tell(sighting);
    for (Trace& trace : entry.told->traces) {
      trace.states.resize(flag_.empty() ? trace.states.size() : 0);  // They are another model's.
    }
  }
  if (!is_new) {
    append_all(entry.defect.subjects, entries[place].defect.subjects);
    sort_unique(entry.defect.subjects);
    if (!entry.told || !entry.told->traces.empty()) {
      entries[place] = std::move(entry);
    }
    return;
  }
  entries.push_back(std::move(entry));
  if (board_.listener_ && entries.back().told) {
    PropertyResult news = blank_result(defect.check, board_.model_);
    add_defect(board_.with_timing(entries.back(), false), news);
    board_.listener_(news);
  }
}

bool DefectBoard::Desk::wants(const Hazard& hazard) const {
  if (!flag_.empty() && hazard.kind == Hazard::Kind::Cutoff) {
    return false;  // It may come of the flag.
  }
  const auto is_known = [&](const RemarkResult& remark) {
    return remark.diagnostic.subject == hazard.message && (remark.trace || !flag_.empty());
  };
  const std::vector<RemarkResult>& remarks = board_.remarks_;
  return std::ranges::count(remarks, hazard.kind, &RemarkResult::kind) < most_remarks_of_a_kind &&
         std::ranges::none_of(remarks, is_known);
}

void DefectBoard::Desk::add(const Hazard& hazard, std::optional<Path> path) {
  std::erase_if(board_.remarks_, [&](const RemarkResult& remark) {
    return remark.diagnostic.subject == hazard.message;
  });
  // A saved remark is replayed without the flag.
  board_.remarks_.push_back(teller_.tell(hazard, flag_.empty() ? path : std::nullopt));
}

DefectBoard::DefectBoard(const Model& model, std::vector<Check> checks, std::string timing_flag,
                         DefectListener listener)
    : model_(model),
      checks_(std::move(checks)),
      timing_flag_(std::move(timing_flag)),
      listener_(std::move(listener)) {}

std::size_t DefectBoard::place_of_like(const Defect& defect) const {
  const auto is_like = [&](const Entry& entry) { return entry.defect.is_like(defect); };
  return std::ranges::find_if(entries_, is_like) - entries_.begin();
}

bool DefectBoard::has(Check check) const {
  return contains(entries_, check, [](const Entry& entry) { return entry.defect.check; });
}

bool DefectBoard::has_unusual() const {
  return contains(entries_, false, &Entry::is_realistic);
}

ToldDefect DefectBoard::with_timing(const Entry& entry, bool knows_timings) const {
  using enum DefectResult::Timing;
  ToldDefect told = *entry.told;
  if (!timing_flag_.empty() && (entry.is_realistic || !has_stalled_)) {
    told.defect.timing = entry.is_realistic ? Realistic : knows_timings ? Unusual : UnusualSoFar;
    told.defect.flag = timing_flag_;
  }
  return told;
}

std::vector<PropertyResult> DefectBoard::results(bool knows_timings) const {
  std::vector<const Entry*> told;
  for (const Entry& entry : entries_) {
    if (entry.told) {
      told.push_back(&entry);
    }
  }
  std::ranges::stable_sort(told, {}, [](const Entry* entry) {
    const Place& place = entry->told->defect.place;
    return std::tuple(!entry->is_realistic, place.file, place.line);
  });
  return transformed(checks_, [&](Check check) {
    PropertyResult result = blank_result(check, model_);
    for (const Entry* entry : told) {
      if (entry->defect.check == check) {
        add_defect(with_timing(*entry, knows_timings), result);
      }
    }
    result.verdict = has(check) ? Verdict::Violated : Verdict::Unknown;
    result.further_defects = std::ranges::count_if(
        entries_, [&](const Entry& entry) { return entry.defect.check == check && !entry.told; });
    return result;
  });
}

}  // namespace doxa
