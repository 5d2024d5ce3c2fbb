// Breadth-first search with states shared out by hash (Stern and Dill, CAV 1997), in rounds. In a
// round each rank expands some states of the present level, the successors go to their owners in
// one parcel a pair of ranks, and all ranks then pool their tallies. No state is in transit between
// rounds, so the search has ended exactly when no rank has one waiting. Every decision is taken
// from the pooled tally, so all ranks take it alike.

#include "doxa/engine/distributed/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/distributed/query.hpp"
#include "doxa/engine/distributed/share.hpp"
#include "doxa/engine/explicit/labelling/truth_table.hpp"
#include "doxa/engine/explicit/search/summary.hpp"

namespace doxa::distributed_engine {
namespace {

constexpr std::size_t states_per_round = 8192;
/// A state that some rank has found, as that rank's number above the state's.
using Address = std::uint64_t;
constexpr Address nowhere = ~Address{0};

Address address_of(unsigned rank, StateId state) {
  return state == no_state ? nowhere : (Address{rank} << 32) | state;
}

/// The sums, over all ranks, that steer the search.
struct Tally {
  std::uint64_t states = 0;
  std::uint64_t transitions = 0;
  std::uint64_t stops = 0;
  std::uint64_t waiting = 0;
  std::uint64_t left_in_level = 0;
  std::uint64_t bytes_sent = 0;

  std::array<std::uint64_t*, 6> fields() {
    return {&states, &transitions, &stops, &waiting, &left_in_level, &bytes_sent};
  }
};

/// The first state seen of one kind: on this rank, and on any.
struct Target {
  StateId own = no_state;
  Address found = nowhere;
};

struct OpenQuery : Query {
  Target sought;
  Target undefined;
};

/// Ranks with different models would misread each other's states, and prove what is false.
void refuse_different_tasks(const Task& task, Transport& transport) {
  std::uint64_t hash = hash_combine(task.fingerprint, task.fairness.size());
  for (const Property& property : task.properties) {
    hash = hash_combine(hash, property.formula.hash());
  }
  std::vector<Word> own;
  put_number(own, hash);
  const Parcels pooled = gather(transport, own);
  for (std::size_t rank = 1; rank < pooled.size(); ++rank) {
    if (pooled[rank] != pooled[0]) {
      throw InputError(
          Diag::Usage, {},
          fmt::format("ranks 0 and {} were not given the same model and properties", rank),
          "every machine needs the same files, arguments and release of doxa");
    }
  }
}

class Search {
 public:
  Search(const Task& task, Transport& transport)
      : share_(task.model, transport.rank(), transport.ranks(), task.budget),
        task_(task),
        transport_(transport),
        outgoing_(transport.ranks()) {
    for (const Query& query : queries_of(task)) {
      queries_.push_back({query});
    }
  }

  void run() {
    try {
      refuse_different_tasks(task_, transport_);
      explore();
      conclude();
    } catch (const RankLeft&) {
      const Reason limit = Reason::limit(task_.budget.poll(), task_.budget);
      give_up(limit ? limit : Reason{Reason::Kind::RankLeft});
    }
  }

 private:
  void explore() {
    bool all_listed = false;
    play_round([&] { all_listed = share_.post_initial_states(); });
    has_one_initial_state_ = all_listed && stop_ == StopReason::None && tally_.states == 1;
    while (tally_.waiting > 0 && stop_ == StopReason::None && !all_found()) {
      if (tally_.left_in_level == 0) {
        level_end_ = share_.store().size();
      }
      play_round([&] {
        grow_in_step();
        expand_some();
      });
      task_.observer.progress(Progress::listing(tally_.states));
    }
  }

  bool all_found() const {
    const auto is_found = [](const OpenQuery& query) { return query.sought.found != nowhere; };
    return !task_.properties.empty() && std::ranges::all_of(queries_, is_found);
  }

  void expand_some() {
    const std::size_t end = std::min(level_end_, expanded_ + states_per_round);
    while (expanded_ < end) {
      task_.budget.check();
      const std::size_t stop = std::min(end, expanded_ + BulkStepper::most_states);
      share_.post_successors(expanded_, stop);
      expanded_ = stop;
    }
  }

  /// All ranks wait while one enlarges its table, so they all do it in the same round, a little
  /// before any has to.
  void grow_in_step() {
    const std::size_t even_share = tally_.states / transport_.ranks();
    share_.reserve(even_share + even_share / 64 + std::min(even_share, 16 * states_per_round));
  }

  /// A rank that meets a limit still takes part in the round, and tells the others in its tally.
  void play_round(const std::function<void()>& post) {
    StopReason stop = explicit_engine::until_stopped(post);
    share_.seal(outgoing_);
    for (unsigned rank = 0; rank < transport_.ranks(); ++rank) {
      bytes_sent_ += rank == transport_.rank() ? 0 : outgoing_[rank].size() * sizeof(Word);
    }
    exchange(transport_, outgoing_, incoming_);
    stop = std::max(stop, explicit_engine::until_stopped([&] {
                      share_.receive(incoming_);
                      test_new_states();
                    }));
    pool_tallies(stop);
  }

  /// `found` numbers the states from the first that had not been tested.
  void note_first(Target& target, const explicit_engine::StateSet& found) const {
    if (target.own == no_state && !found.none()) {
      target.own = tested_ + found.first();
    }
  }

  void test_new_states() {
    const explicit_engine::StateStore& store = share_.store();
    first_state_.own = store.size() > 0 ? 0 : no_state;
    first_stop_.own = share_.first_stop();
    for (OpenQuery& query : queries_) {
      if (!query.invariant) {
        query.sought.own = first_stop_.own;
        continue;
      }
      const auto value = explicit_engine::evaluate_range(*query.invariant, store, tested_,
                                                         store.size(), share_.stepper());
      note_first(query.sought, ~value.possible);
      note_first(query.undefined, value.possible & ~value.sure);
    }
    tested_ = store.size();
  }

  void pool_tallies(StopReason own_stop) {
    std::vector<Target*> targets = {&first_state_, &first_stop_};
    for (OpenQuery& query : queries_) {
      targets.push_back(&query.sought);
      targets.push_back(&query.undefined);
    }
    const std::size_t size = share_.store().size();
    Tally own{
        size,       share_.transitions(), share_.stops(), size - expanded_, level_end_ - expanded_,
        bytes_sent_};
    std::vector<Word> parcel = {static_cast<Word>(own_stop)};
    for (const std::uint64_t* field : own.fields()) {
      put_number(parcel, *field);
    }
    for (const Target* target : targets) {
      put_number(parcel, address_of(transport_.rank(), target->own));
    }

    tally_ = {};
    for (const std::vector<Word>& pooled : gather(transport_, parcel)) {
      ParcelReader reader(pooled);
      stop_ = std::max(stop_, static_cast<StopReason>(reader.word()));
      for (std::uint64_t* field : tally_.fields()) {
        *field += reader.number();
      }
      for (Target* target : targets) {
        const Address address = reader.number();
        target->found = target->found == nowhere ? address : target->found;
      }
    }
    const std::uint64_t limit = task_.budget.limits().states;
    if (limit != 0 && tally_.states > limit && stop_ == StopReason::None) {
      stop_ = StopReason::States;
    }
  }

  /// Follows parents from rank to rank, one round a step.
  std::optional<Path> path_to(Address address) {
    Path path;
    while (address != nowhere) {
      const auto holder = static_cast<unsigned>(address >> 32);
      std::vector<Word> parcel;
      if (holder == transport_.rank()) {
        const auto state = static_cast<StateId>(address);
        share_.put_state(parcel, share_.store()[state]);
        put_number(parcel, address_of(share_.parent_rank(state), share_.store().parent(state)));
      }
      const Parcels pooled = gather(transport_, parcel);
      ParcelReader reader(pooled[holder]);
      const Word* state = share_.take_state(reader);
      path.states.emplace_back(state, state + share_.store().width());
      address = reader.number();
    }
    std::ranges::reverse(path.states);
    return path.states.empty() ? std::nullopt : std::optional(std::move(path));
  }

  /// Returns a hazard that hides states, if there is one.
  Reason report_hazards() {
    std::vector<Word> parcel;
    for (const auto& [hazard, state] : share_.occurrences()) {
      const Diagnostic placed = hazard_remark(hazard, {}).diagnostic;
      parcel.insert(parcel.end(),
                    {static_cast<Word>(hazard.kind), placed.line, placed.column, placed.width});
      for (const std::string& text :
           {placed.message, placed.hint, placed.file, placed.line_text, placed.subject}) {
        put_text(parcel, text);
      }
      put_number(parcel, address_of(transport_.rank(), state));
    }
    Reason gap;
    std::set<std::string> reported;
    for (const std::vector<Word>& pooled : gather(transport_, parcel)) {
      for (ParcelReader reader(pooled); !reader.at_end();) {
        const auto kind = static_cast<Hazard::Kind>(reader.word());
        Diagnostic placed = hazard_remark({kind}, {}).diagnostic;
        for (std::uint32_t* number : {&placed.line, &placed.column, &placed.width}) {
          *number = reader.word();
        }
        for (std::string* text :
             {&placed.message, &placed.hint, &placed.file, &placed.line_text, &placed.subject}) {
          *text = reader.text();
        }
        const Address address = reader.number();
        gap = !gap && Hazard{kind}.hides_steps() ? Reason::hazard({kind, placed.subject}) : gap;
        if (reported.insert(placed.message).second) {
          task_.observer.remark({placed, path_to(address), kind});
        }
      }
    }
    return gap;
  }

  void conclude() {
    const Reason gap = report_hazards();
    if (task_.model.space().traits().warn_of_stops && first_stop_.found != nowhere) {
      task_.observer.remark(deadlock_remark(path_to(first_stop_.found)));
    }
    Reason doubt = stop_ == StopReason::None ? gap : Reason::limit(stop_, task_.budget);
    if (!doubt && tally_.waiting > 0) {
      doubt = {Reason::Kind::Decided};
    }
    // Evidence takes rounds too, so nothing is answered until all of it is there.
    std::vector<Answer> answers =
        transformed(queries_, [&](const OpenQuery& query) { return answer_to(query, doubt); });
    const std::string traffic =
        fmt::format("{} ranks sent each other {} bytes", transport_.ranks(), tally_.bytes_sent);
    task_.observer.remark({{Diag::Info, Severity::Note, traffic}});
    task_.observer.census({!doubt, doubt, std::to_string(tally_.states),
                           std::to_string(tally_.transitions), std::to_string(tally_.stops)});
    for (std::size_t i = 0; i < queries_.size(); ++i) {
      task_.observer.answer(queries_[i].property, std::move(answers[i]));
    }
  }

  void give_up(const Reason& reason) {
    task_.observer.census({false, reason});
    for (const OpenQuery& query : queries_) {
      task_.observer.answer(query.property, {.reason = reason});
    }
  }

  Answer answer_to(const OpenQuery& query, const Reason& doubt) {
    if (query.sought.found != nowhere) {
      if (query.existential && !has_one_initial_state_) {
        return {.reason = {Reason::Kind::Unsupported,
                           "such a state is reachable from one initial state, but under mpirun "
                           "there is no telling whether it is from all"}};
      }
      return {.verdict = query.existential ? Verdict::Holds : Verdict::Violated,
              .evidence = {{{path_to(query.sought.found).value()}}}};
    }
    if (doubt || query.undefined.found != nowhere) {
      return {.reason =
                  doubt ? doubt
                        : Reason{Reason::Kind::AtomFault, task_.properties[query.property].name}};
    }
    if (tally_.states == 0) {
      return {.verdict = Verdict::Holds, .vacuity = Vacuity{Vacuity::Kind::NoInitialState}};
    }
    if (query.existential) {
      return {.verdict = Verdict::Violated, .evidence = {{{path_to(first_state_.found).value()}}}};
    }
    return {.verdict = Verdict::Holds};
  }

  Share share_;
  const Task& task_;
  Transport& transport_;
  std::vector<OpenQuery> queries_;
  Target first_state_;
  Target first_stop_;
  Parcels outgoing_;
  Parcels incoming_;
  std::size_t expanded_ = 0;
  std::size_t level_end_ = 0;
  std::size_t tested_ = 0;
  std::uint64_t bytes_sent_ = 0;
  bool has_one_initial_state_ = false;
  Tally tally_;
  StopReason stop_ = StopReason::None;
};

}  // namespace

void search(const Task& task, Transport& transport) {
  try {
    Search(task, transport).run();
  } catch (...) {
    // The others must not take the rounds of this rank's next search for those of this one.
    transport.leave();
    throw;
  }
}

}  // namespace doxa::distributed_engine
