// Random programs with threads, against a naive interpreter of them that switches at every access.

#include <array>
#include <deque>

#include "doxa/base/random.hpp"
#include "support/random_scale.hpp"
#include "threads.hpp"

namespace doxa::java::testing {
namespace {

constexpr int thread_count = 3;
constexpr int variable_count = 3;
constexpr int lock_count = 3;  ///< The last is a ReentrantLock.

/// Each thread has one local, `a`.
struct Command {
  enum Kind {
    Read,
    Write,
    Unless,
    Jump,
    Lock,
    Try,
    Unlock,
    Wait,
    Wake,
    Draw,
    Start,
    Join,
    Alive,
    End
  };
  Kind kind = End;
  int which = 0;   ///< A variable, a lock or a thread; for Unless, the value of `a`.
  int number = 0;  ///< To add, or a place to go to.
};

class RandomThreads {
 public:
  explicit RandomThreads(Random& random) : random_(random) {
    for (own_ = 0; own_ < thread_count; ++own_) {
      members += fmt::format("static Thread t{0}; static void body{0}() {{ int a = 0;", own_);
      for (int other = 1; other < thread_count; ++other) {
        if (own_ == (other == 2 && is_nested_ ? 1 : 0)) {
          block(below(3) / 2, 1);
          add(fmt::format("t{}.start();", other), {Command::Start, other});
        }
      }
      block(1 + below(3), 0);
      add(fmt::format("results[{}] = a + 1; }}", own_), {Command::End});
    }
  }

  std::array<std::vector<Command>, thread_count> code;
  std::string members = R"(
      static int x; int y; static final Main box = new Main();
      static final int[] z = {0}, results = {0, 0, 0};
      static final Object l0 = new Object(), l1 = Main.class;
      static final ReentrantLock l2 = new ReentrantLock();
      static final Random random = new Random();
      static String result() { return "" + x + box.y + z[0] + results[0] + results[1] + results[2]; })";
  static constexpr const char* main =
      "t1 = new Thread(Main::body1); t2 = new Thread(Main::body2); body0();";

 private:
  int below(int bound) { return static_cast<int>(random_.below(bound)); }
  int here() const { return static_cast<int>(code[own_].size()); }

  void add(const std::string& text, Command command) {
    members += text;
    code[own_].push_back(command);
  }

  void block(int statements, int depth) {
    for (; statements > 0; --statements) {
      statement(depth);
    }
  }

  /// Its first command goes to the end if its test fails.
  void guarded(const std::string& head, Command test, int depth,
               const std::function<void()>& last) {
    const int place = here();
    add(head, test);
    block(1 + below(2), depth + 1);
    last();
    members += "}";
    code[own_][place].number = here();
  }

  void statement(int depth) {
    const int variable = below(variable_count);
    const char* name = std::array{"x", "box.y", "z[0]"}[variable];
    const int lock = below(2);
    const int number = below(3);
    const int start = here();
    const int later = own_ + 1 + below(2);
    switch (below(depth < 2 ? 17 : 8)) {
      case 0:
      case 1:
        return add(fmt::format("a = {};", name), {Command::Read, variable});
      case 2:
      case 3:
        return add(fmt::format("{} = (a + {}) % 3;", name, number),
                   {Command::Write, variable, number});
      case 4:
      case 5:
        add(fmt::format("{0} = ((a = {0}) + 1) % 3;", name), {Command::Read, variable});
        return add("", {Command::Write, variable, 1});
      case 6:
        members += lock == 0 ? "Thread.sleep(1);" : "Thread.yield();";
        return;
      case 7:
        return add("a = random.nextInt(2);", {Command::Draw});
      case 8:
        return guarded(fmt::format("if (a == {}) {{", lock), {Command::Unless, lock}, depth, [] {});
      case 9:
        return guarded(lock == 0 ? "l2.lock(); {" : "if (l2.tryLock()) {",
                       {lock == 0 ? Command::Lock : Command::Try, 2}, depth,
                       [&] { add("l2.unlock();", {Command::Unlock, 2}); });
      case 10:
        add(fmt::format("synchronized (l{0}) {{ l{0}.{1}(); }}", lock,
                        number == 0 ? "wait" : "notifyAll"),
            {Command::Lock, lock});
        add("", {number == 0 ? Command::Wait : Command::Wake, lock});
        return add("", {Command::Unlock, lock});
      case 11:
        if (later < thread_count) {
          add(fmt::format(fmt::runtime(lock == 0 ? "t{}.join();" : "a = t{}.isAlive() ? 1 : 0;"),
                          later),
              {lock == 0 ? Command::Join : Command::Alive, later});
        }
        return;
      case 12:
        if (number == 0) {
          add(fmt::format("while ((a = {}) == 0) {{}}", name), {Command::Read, variable});
          add("", {Command::Unless, 0, start + 3});
          add("", {Command::Jump, 0, start});
        }
        return;
      default:
        return guarded(fmt::format("synchronized (l{}) {{", lock), {Command::Lock, lock}, depth,
                       [&] { add("", {Command::Unlock, lock}); });
    }
  }

  Random& random_;
  bool is_nested_ = random_.one_in(3);  ///< The second thread starts the third.
  int own_ = 0;
};

struct NaiveState {
  struct Thread {
    int pc = -1;  ///< -1 before its start, and -2 after its end.
    int a = 0;
    int waits_on = -1;
    int lent = 0;  ///< Entries that it has given up to wait.
    auto operator<=>(const Thread&) const = default;
  };
  std::array<Thread, thread_count> threads;
  std::array<int, variable_count + thread_count> values{};
  std::array<int, lock_count> owners{};
  std::array<int, lock_count> entries{};
  auto operator<=>(const NaiveState&) const = default;
};

std::vector<NaiveState> successors(NaiveState state, int id, const Command& command) {
  NaiveState::Thread& thread = state.threads[id];
  const int which = command.which;
  const auto take = [&](int count) {
    if (state.entries[which] > 0 && state.owners[which] != id) {
      return false;
    }
    state.owners[which] = id;
    state.entries[which] += count;
    return true;
  };
  bool can_run = true;
  ++thread.pc;
  switch (command.kind) {
    case Command::Read:
      thread.a = state.values[which];
      break;
    case Command::Write:
      state.values[which] = (thread.a + command.number) % 3;
      break;
    case Command::Unless:
    case Command::Jump:
      thread.pc = command.kind == Command::Unless && thread.a == which ? thread.pc : command.number;
      break;
    case Command::Lock:
      can_run = take(1);
      break;
    case Command::Try:
      thread.pc = take(1) ? thread.pc : command.number;
      break;
    case Command::Unlock:
      state.owners[which] = --state.entries[which] == 0 ? 0 : id;
      break;
    case Command::Wait:
      if (thread.lent == 0) {
        thread = {thread.pc - 1, thread.a, which, std::exchange(state.entries[which], 0)};
      } else {
        can_run = thread.waits_on < 0 && take(std::exchange(thread.lent, 0));
      }
      break;
    case Command::Wake:
      for (NaiveState::Thread& other : state.threads) {
        other.waits_on = other.waits_on == which ? -1 : other.waits_on;
      }
      break;
    case Command::Draw: {
      thread.a = 0;
      NaiveState other = state;
      other.threads[id].a = 1;
      return {state, other};
    }
    case Command::Start:
      state.threads[which].pc = 0;
      break;
    case Command::Join:
      can_run = state.threads[which].pc < 0;
      break;
    case Command::Alive:
      thread.a = state.threads[which].pc >= 0 ? 1 : 0;
      break;
    case Command::End:
      if (std::exchange(state.values[variable_count + id], thread.a + 1) == 0) {
        --thread.pc;
      } else {
        thread.pc = -2;
      }
  }
  return can_run ? std::vector{state} : std::vector<NaiveState>();
}

struct NaiveRuns {
  explicit NaiveRuns(const RandomThreads& program) {
    std::deque<NaiveState> open(1);
    open[0].threads[0].pc = 0;
    for (; !open.empty(); open.pop_front()) {
      const NaiveState& state = open.front();
      const std::string view = fmt::format("{}", fmt::join(state.values, ""));
      views.insert(view);
      bool is_final = true;
      for (int id = 0; id < thread_count; ++id) {
        if (const int pc = state.threads[id].pc; pc >= 0) {
          for (const NaiveState& next : successors(state, id, program.code[id][pc])) {
            is_final = false;
            if (states.insert(next).second) {
              open.push_back(next);
            }
          }
        }
      }
      if (is_final) {
        ends.insert((state.threads[0].pc >= 0 ? "stuck " : "") + view);
      }
    }
  }

  std::set<NaiveState> states;
  std::set<std::string> ends;
  std::set<std::string> views;
};

TEST(JavaThreads, EndAsIfTheySwitchedAtEveryAccess) {
  std::size_t reduced = 0;
  std::size_t full = 0;
  for (std::uint64_t seed = 0; seed < static_cast<std::uint64_t>(40 * random_scale()); ++seed) {
    Random random(seed);
    const RandomThreads program(random);
    SCOPED_TRACE(fmt::format("seed {}: {}", seed, program.members));
    const NaiveRuns naive(program);
    const Interleavings runs(program.main, program.members, {.is_watched = seed % 4 == 0});
    ASSERT_EQ(runs.ends, naive.ends);
    if (seed % 4 == 0) {
      ASSERT_EQ(runs.views, naive.views);
    } else if (seed % 4 == 1) {
      // A story is told by running a step again, so recording must not move a switch.
      ASSERT_EQ(Interleavings(program.main, program.members, {.is_recorded = true}).states.size(),
                runs.states.size());
    }
    reduced += runs.states.size();
    full += naive.states.size();
  }
  EXPECT_LT(reduced, full / 2);
}

}  // namespace
}  // namespace doxa::java::testing
