#include "doxa/engine/bdd/diagram/manager.hpp"

#include <bdd.h>
#include <pthread.h>

#include <algorithm>
#include <bit>
#include <exception>
#include <limits>
#include <new>
#include <numeric>

#include "doxa/base/diagnostics.hpp"
#include "doxa/engine/bdd/diagram/kernel.hpp"
#include "doxa/engine/bdd/diagram/sifter.hpp"

namespace doxa::bdd_engine {
namespace {

using kernel::bddnodes;
using kernel::cache;
using kernel::Cache;

constexpr int first_nodes = 1 << 14;
constexpr int most_variables = (1 << 21) - 2;
constexpr std::size_t most_nodes = std::size_t{1} << kernel::Key::node_bits;
/// A collection forgets cached results, so a table below this size grows without one.
constexpr std::size_t collected_nodes = 500'000;
constexpr std::size_t roomy_nodes = 4'000'000;
constexpr std::uint64_t work_between_pauses = 1 << 12;
constexpr std::uint64_t no_deadline = std::numeric_limits<std::uint64_t>::max();

struct WorkLimitReached {};

struct Session {
  Budget* budget = nullptr;
  std::vector<int> blocks;
  std::uint64_t started_at = 0;
  std::uint64_t deadline = no_deadline;
  std::uint64_t cache_grown_at = 0;
  std::size_t collections = 0;
  std::size_t live = 0;

  std::uint64_t next_sifting = 0;
  std::vector<Bdd> sifting_roots;
  Bdd focus;
};

Session session;
/// BuDDy does not survive a failed allocation.
bool table_is_broken = false;

std::size_t table_size() {
  return static_cast<std::size_t>(bdd_getallocnum());
}

void on_buddy_error(int code) {
  if (code == BDD_MEMORY || code == BDD_NODENUM) {
    table_is_broken = true;
    throw std::bad_alloc();
  }
  throw InternalError(std::string("BuDDy: ") + bdd_errstring(code));
}

bool can_take(std::size_t bytes) {
  constexpr std::size_t trifle = std::size_t{64} << 20;
  constexpr std::size_t crumb = std::size_t{1} << 20;
  return bytes < crumb ||
         (session.budget->has_room_for(bytes) && (bytes < trifle || bytes < available_bytes()));
}

void resize_cache(std::size_t entries) {
  const std::vector<Cache::Entry> old =
      std::exchange(cache.entries, std::vector<Cache::Entry>(entries));
  cache.shift = 64 - std::countr_zero(entries);
  for (const Cache::Entry& entry : old) {
    cache.slot(entry.key) = entry;
  }
  session.cache_grown_at = kernel::work;
}

void grow_cache_if_busy() {
  const std::size_t entries = cache.entries.size();
  const bool small = entries * 2 < table_size();
  const bool thrashed = kernel::work - session.cache_grown_at > 4 * entries &&
                        entries < std::max(table_size(), roomy_nodes / 4);
  if (small || thrashed) {
    if (can_take(2 * entries * sizeof(Cache::Entry))) {
      resize_cache(2 * entries);
    }
  }
}

/// Doubles the table, or adds what the memory limit allows.
bool grow_table() {
  for (std::size_t more = table_size(); more * 8 >= table_size(); more /= 2) {
    if (table_size() + more < most_nodes && can_take(more * sizeof(kernel::Node))) {
      bdd_setmaxincrease(static_cast<int>(more));
      kernel::bdd_noderesize(1);
      return true;
    }
  }
  return false;
}

bool is_freed(std::uint32_t word) {
  return bddnodes[word & kernel::Key::node_mask].low == -1;
}

void collect() {
  bdd_gbc();
  for (Cache::Entry& entry : cache.entries) {
    const kernel::Key& key = entry.key;
    if (is_freed(entry.result) || is_freed(key.first) || is_freed(key.second) ||
        (key.code() < kernel::Code::StepAll && is_freed(key.third))) {
      entry = {};
    }
  }
  std::ranges::replace_if(kernel::recent, is_freed, kernel::zero);
  ++session.collections;
  session.live = static_cast<std::size_t>(bdd_getnodenum());
}

/// The diagrams kept in mind and the focus. Unless that is large by itself, also those of the
/// latest and the unfinished results that fit. Empty if they are more than `room` nodes, or if all
/// are small, so that their size is not where the time goes.
std::vector<kernel::Ref> sample_for_sifting(std::size_t room) {
  constexpr std::size_t small = 10'000;
  std::vector<kernel::Ref> sample{session.focus.node()};
  for (const Bdd& diagram : session.sifting_roots) {
    sample.push_back(diagram.node());
  }
  const auto fits = [&](std::size_t most) {
    return kernel::nodes_under(sample, most).size() <= most;
  };
  if (!fits(room)) {
    return {};
  }
  if (session.focus.size() > small) {
    return sample;
  }

  std::vector<kernel::Ref> candidates;
  for (std::size_t age = 1; age <= kernel::recent.size(); ++age) {
    candidates.push_back(kernel::recent[(kernel::results_given - age) % kernel::recent.size()]);
  }
  for (const kernel::Held* held = kernel::Held::top; held != nullptr; held = held->below) {
    candidates.push_back(held->node);
  }
  int refused = 0;
  for (std::size_t i = 0; i < candidates.size() && i < 2 * kernel::recent.size() && refused < 8;
       ++i) {
    sample.push_back(candidates[i]);
    if (!fits(room / 4)) {
      sample.pop_back();
      ++refused;
    }
  }
  return refused == 0 && fits(small) ? std::vector<kernel::Ref>() : sample;
}

/// A pass of sifting visits each node about once for each variable. It gets a fixed share of the
/// work so far, and after a failure it waits longer.
void try_sifting() {
  constexpr std::uint64_t visits_for_a_step = 2;
  constexpr std::size_t bytes_for_a_node = 96;
  const std::uint64_t effort = visits_for_a_step * work_done();
  session.next_sifting = kernel::work + work_done();
  const std::size_t pairs =
      std::reduce(session.blocks.begin(), session.blocks.end(), std::size_t{1});
  const std::vector<kernel::Ref> sample = sample_for_sifting(2 * effort / pairs);
  if (sample.empty() || !can_take(bytes_for_a_node * kernel::nodes_under(sample).size())) {
    return;
  }
  if (auto order = better_order(sample, session.blocks, effort, *session.budget)) {
    throw BetterOrder{std::move(*order)};
  }
  session.next_sifting = kernel::work + (4 * work_done());
}

void start_buddy() {
  if (bdd_init(first_nodes, 16) != 0) {
    throw std::bad_alloc();
  }
  bdd_error_hook(on_buddy_error);
  bdd_gbc_hook(nullptr);
  bdd_setvarnum(2);
  const int probe = kernel::bdd_makenode(1, kernel::one, kernel::zero);
  const kernel::Node& node = bddnodes[probe];
  if (bdd_versionnum() != 24 || node.level != 1 || node.low != 1 || node.high != 0) {
    throw InternalError("this build of BuDDy does not lay out its nodes as version 2.4 does");
  }
  resize_cache(first_nodes / 2);
}

void declare_variables(int count) {
  if (count <= bdd_varnum()) {
    return;
  }
  // A collection inside bdd_setvarnum would read an unwritten slot of BuDDy's own stack.
  while (bdd_getallocnum() - bdd_getnodenum() <= 2 * count) {
    if (!grow_table()) {
      throw Stopped(StopReason::Memory);
    }
  }
  bdd_setvarnum(count);
}

}  // namespace

void kernel::pause() {
  if (work >= session.deadline) {
    throw WorkLimitReached{};
  }
  next_pause = std::min(work + work_between_pauses, session.deadline);
  session.budget->check();
  grow_cache_if_busy();
  if (work >= session.next_sifting) {
    try_sifting();
  }
}

void kernel::make_room(Ref low, Ref high) {
  if (table_size() < collected_nodes && grow_table()) {
    return;
  }
  std::vector<Bdd> unfinished{Bdd(low), Bdd(high)};
  for (const Held* held = Held::top; held != nullptr; held = held->below) {
    unfinished.emplace_back(held->node);
  }
  collect();
  const bool crowded = session.live * 5 > table_size() * 2;
  const bool churning = table_size() < roomy_nodes && session.collections % 4 == 0;
  if ((crowded || churning) && !grow_table() && session.live * 10 > table_size() * 9) {
    throw Stopped(StopReason::Memory);
  }
}

Manager::Manager(std::vector<int> blocks, std::uint64_t work_before_sifting, Budget& budget) {
  if (session.budget != nullptr) {
    throw InternalError("two checks at once in one process cannot both use BDDs");
  }
  const std::int64_t pairs = std::reduce(blocks.begin(), blocks.end(), std::int64_t{0});
  if (table_is_broken || 2 * pairs > most_variables) {
    throw std::bad_alloc();
  }
  if (bdd_isrunning() == 0) {
    start_buddy();
  }
  session = {.budget = &budget,
             .blocks = std::move(blocks),
             .started_at = kernel::work,
             .cache_grown_at = kernel::work,
             .next_sifting = kernel::work + work_before_sifting};
  kernel::recent = {};
  kernel::next_pause = kernel::work;
  try {
    declare_variables(static_cast<int>(2 * pairs));
  } catch (...) {
    session.budget = nullptr;
    throw;
  }
}

Manager::~Manager() {
  session.sifting_roots.clear();
  session.focus = {};
  session.budget = nullptr;
}

Bdd::Bdd(int node) : node_(node) {
  if (node_ > kernel::one) {
    bdd_addref(node_);
  }
}

Bdd::~Bdd() {
  if (node_ > kernel::one && !table_is_broken) {
    bdd_delref(node_);
  }
}

std::uint64_t work_done() {
  return kernel::work - session.started_at;
}

bool finishes_within(std::uint64_t work, const std::function<void()>& job) {
  struct Restorer {
    std::uint64_t outer = session.deadline;
    ~Restorer() { session.deadline = outer; }
  } const restorer;
  session.deadline = std::min(restorer.outer, kernel::work + work);
  kernel::next_pause = std::min(kernel::next_pause, session.deadline);
  try {
    job();
    return true;
  } catch (const WorkLimitReached&) {
    if (kernel::work >= restorer.outer) {
      throw;
    }
    return false;
  }
}

std::size_t live_nodes() {
  return session.live;
}

void add_sifting_root(const Bdd& diagram) {
  session.sifting_roots.push_back(diagram);
}

void focus_on(const Bdd& states) {
  session.focus = states;
}

void run_with_stack_for(std::size_t pairs, const std::function<void()>& job) {
  constexpr std::size_t bytes_for_a_pair = 4096;
  constexpr std::size_t spare_bytes = std::size_t{4} << 20;
  if (pairs * bytes_for_a_pair < spare_bytes) {
    job();
    return;
  }
  struct Call {
    const std::function<void()>& job;
    std::exception_ptr failure;
  } call{job, nullptr};
  const auto start = [](void* argument) -> void* {
    auto* running = static_cast<Call*>(argument);
    try {
      running->job();
    } catch (...) {
      running->failure = std::current_exception();
    }
    return nullptr;
  };

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, (2 * spare_bytes) + (pairs * bytes_for_a_pair));
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, start, &call);
  pthread_attr_destroy(&attributes);
  if (error != 0) {
    throw std::bad_alloc();
  }
  pthread_join(thread, nullptr);
  if (call.failure) {
    std::rethrow_exception(call.failure);
  }
}

}  // namespace doxa::bdd_engine
