#include "doxa/engine/bdd/diagram/manager.hpp"

#include <bdd.h>
#include <pthread.h>

#include <bit>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <limits>
#include <new>
#include <numeric>

#include "doxa/base/diagnostics.hpp"
#include "doxa/engine/bdd/diagram/kernel.hpp"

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

struct Overdue {};

struct Loan {
  Budget* budget = nullptr;
  std::vector<int> blocks;
  std::uint64_t started_at = 0;
  std::uint64_t deadline = no_deadline;
  std::uint64_t cache_grown_at = 0;
  std::size_t collections = 0;
  std::size_t live = 0;

  bool sifted = false;
  std::uint64_t sifted_at = 0;
  std::size_t live_after_sifting = 0;
  /// How many times its own cost must be spent on operations before sifting is tried.
  double patience = 1;
};

Loan loan;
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
         (loan.budget->has_room_for(bytes) && (bytes < trifle || bytes < available_bytes()));
}

void resize_cache(std::size_t entries) {
  const std::vector<Cache::Entry> old =
      std::exchange(cache.entries, std::vector<Cache::Entry>(entries));
  cache.shift = 64 - std::countr_zero(entries);
  for (const Cache::Entry& entry : old) {
    cache.slot(entry.key) = entry;
  }
  loan.cache_grown_at = kernel::work;
}

void grow_cache_if_busy() {
  const std::size_t entries = cache.entries.size();
  const bool small = entries * 2 < table_size();
  const bool thrashed = kernel::work - loan.cache_grown_at > 4 * entries &&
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
  ++loan.collections;
  loan.live = static_cast<std::size_t>(bdd_getnodenum());
}

/// Sifting carries each block past every node, after a set-up that is cubic in the variables. It
/// is tried only when operations have already cost as much, so at worst it doubles a run.
bool sifting_may_pay() {
  if (std::getenv("NOSIFT")) {
    return false;
  }
  const auto variables = static_cast<double>(bdd_varnum());
  const auto blocks = static_cast<double>(loan.blocks.size());
  const double cost =
      (static_cast<double>(loan.live) * blocks) + (variables * variables * variables / 32);
  return blocks > 2 && loan.live > std::max<std::size_t>(20'000, 2 * loan.live_after_sifting) &&
         static_cast<double>(kernel::work - loan.sifted_at) > loan.patience * cost;
}

void start_buddy() {
  if (bdd_init(first_nodes, 16) != 0) {
    throw std::bad_alloc();
  }
  bdd_error_hook(on_buddy_error);
  bdd_gbc_hook(nullptr);
  bdd_reorder_hook(nullptr);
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

void declare_blocks() {
  int end = 2 * std::reduce(loan.blocks.begin(), loan.blocks.end());
  for (auto block = loan.blocks.rbegin(); block != loan.blocks.rend(); ++block) {
    bdd_intaddvarblock(end - (2 * *block), end - 1, BDD_REORDER_FIXED);
    end -= 2 * *block;
  }
}

void forget_order() {
  std::ranges::fill(cache.entries, Cache::Entry{});
  ++kernel::order_version;
}

void restore_first_order() {
  std::vector<int> order(bdd_varnum());
  std::iota(order.begin(), order.end(), 0);
  bdd_clrvarblocks();
  bdd_gbc();
  bdd_setvarorder(order.data());
  forget_order();
}

}  // namespace

void kernel::pause() {
  if (work >= loan.deadline) {
    throw Overdue{};
  }
  next_pause = std::min(work + work_between_pauses, loan.deadline);
  loan.budget->check();
  grow_cache_if_busy();
}

void kernel::make_room(Ref low, Ref high) {
  if (table_size() < collected_nodes && grow_table()) {
    return;
  }
  WantsSifting request{{Bdd(low), Bdd(high)}};
  for (const Held* held = Held::top; held != nullptr; held = held->below) {
    request.partial_results.emplace_back(held->node);
  }
  collect();
  if (sifting_may_pay()) {
    throw std::move(request);
  }
  const bool crowded = loan.live * 5 > table_size() * 2;
  const bool churning = table_size() < roomy_nodes && loan.collections % 4 == 0;
  if ((crowded || churning) && !grow_table() && loan.live * 10 > table_size() * 9) {
    throw Stopped(StopReason::Memory);
  }
}

void kernel::reorder() {
  if (!std::exchange(loan.sifted, true)) {
    declare_blocks();
  }
  const std::size_t before = loan.live;
  const double t0 = loan.budget->elapsed_seconds();
  bdd_reorder(BDD_REORDER_SIFT);
  forget_order();
  loan.live = loan.live_after_sifting = static_cast<std::size_t>(bdd_getnodenum());
  if (std::getenv("TRACE")) {
    std::fprintf(stderr, "sift %zu -> %zu at %.2f took %.2f work %zu\n", before, loan.live, t0,
                 loan.budget->elapsed_seconds() - t0, work);
  }
  loan.sifted_at = work;
  loan.patience = loan.live * 2 < before ? loan.patience / 2 : loan.patience * 4;
}

Manager::Manager(std::vector<int> blocks, Budget& budget) {
  if (loan.budget != nullptr) {
    throw InternalError("two checks at once in one process cannot both use BDDs");
  }
  const std::int64_t pairs = std::reduce(blocks.begin(), blocks.end(), std::int64_t{0});
  if (table_is_broken || 2 * pairs > most_variables) {
    throw std::bad_alloc();
  }
  if (bdd_isrunning() == 0) {
    start_buddy();
  }
  if (loan.sifted) {
    restore_first_order();
  }
  loan = {.budget = &budget,
          .blocks = std::move(blocks),
          .started_at = kernel::work,
          .cache_grown_at = kernel::work,
          .sifted_at = kernel::work};
  kernel::next_pause = kernel::work;
  try {
    declare_variables(static_cast<int>(2 * pairs));
  } catch (...) {
    loan.budget = nullptr;
    throw;
  }
}

Manager::~Manager() {
  loan.budget = nullptr;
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
  return kernel::work - loan.started_at;
}

bool finishes_within(std::uint64_t work, const std::function<void()>& job) {
  struct Restorer {
    std::uint64_t outer = loan.deadline;
    ~Restorer() { loan.deadline = outer; }
  } const restorer;
  loan.deadline = std::min(restorer.outer, kernel::work + work);
  kernel::next_pause = std::min(kernel::next_pause, loan.deadline);
  try {
    job();
    return true;
  } catch (const Overdue&) {
    if (kernel::work >= restorer.outer) {
      throw;
    }
    return false;
  }
}

std::size_t live_nodes() {
  return loan.live;
}

void sift() {
  collect();
  kernel::reorder();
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
