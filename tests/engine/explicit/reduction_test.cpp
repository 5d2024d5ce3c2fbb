// Reduced searches against the naive checker, on seeded random systems of processes.

#include <gtest/gtest.h>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/engine.hpp"
#include "doxa/engine/explicit/race/search.hpp"
#include "doxa/engine/explicit/reduce/audit.hpp"
#include "support/random_formula.hpp"
#include "support/random_scale.hpp"
#include "support/random_system.hpp"
#include "support/soundness.hpp"

namespace doxa::testing {
namespace {

/// Three processes with a control point and a flag each, and one shared flag. Some run the same
/// program, and many steps touch only the process's own variables. Some steps need an input, meet
/// a hazard, or are taken together with a neighbour.
class Processes {
 public:
  explicit Processes(std::uint64_t seed) : random_(seed), x_(system_.expressions) {
    system_.traits = {.stops_repeat = random_.one_in(2), .warn_of_stops = true, .has_views = true};
    shared_ = system_.add_variable({.name = "shared", .range = {0, 1}});
    std::vector<Expr> initial;
    std::vector<Expr> flags;
    std::vector<VariableId> points;
    for (AgentId agent = 0; agent < 3; ++agent) {
      const VariableId point = system_.add_variable({"point", agent, {0, 3}});
      const VariableId flag = system_.add_variable({"flag", agent, {0, 1}});
      system_.agents.push_back({"a" + std::to_string(agent), {flag, shared_}});
      initial.push_back(is(point, 0));
      initial.push_back(is(flag, 0));
      flags.push_back(is(flag, 1));
      points.push_back(point);
      add_program(Random(seed, random_.one_in(5) ? 2 + agent : 1), point, flag);
    }
    if (random_.one_in(4)) {
      add_meeting(points[0], points[1]);
    }
    system_.initial = x_.all(initial);
    const Expr conditions[] = {is(shared_, 1), is(shared_, 0), x_.all(flags),
                               x_.any(flags),  flags[0],       is(1, 2)};
    system_.atoms = {{conditions[random_.below(3)]}, {conditions[random_.below(6)]}};
  }

  System take() { return std::move(system_); }

 private:
  Expr is(VariableId variable, Value value) {
    return x_.equal(system_.read(variable), x_.constant(value));
  }

  void add_meeting(VariableId left, VariableId right) {
    const auto any_point = [&] { return static_cast<Value>(random_.below(4)); };
    Transition meeting{.guard = x_.all({is(left, any_point()), is(right, any_point())})};
    for (const VariableId point : {left, right}) {
      meeting.blocks.push_back({{{.assignments = {{point, x_.constant(any_point())}}}}});
    }
    system_.transitions.push_back(meeting);
  }

  void add_program(Random program, VariableId point, VariableId flag) {
    const VariableId coin =
        system_.add_variable({"coin", system_.variables[point].owner, {0, 1}, {}, true});
    for (Value step = 0; step < 5; ++step) {
      const Value from = step < 4 ? step : static_cast<Value>(program.below(4));
      const auto to = static_cast<Value>(program.one_in(3) ? program.below(4) : (from + 1) % 4);
      const VariableId touched = program.one_in(2) ? flag : shared_;
      Transition transition{.guard = is(point, from)};
      Command command{.assignments = {{point, x_.constant(to)}}};
      if (program.one_in(4)) {
        Expr& guard = program.one_in(2) ? transition.guard : command.guard;
        guard = x_.all({guard, is(touched, static_cast<Value>(program.below(2)))});
      }
      if (!program.one_in(3)) {
        const Expr other = system_.read(program.one_in(4) ? shared_ : flag);
        const Expr value = program.one_in(4) ? x_.add(other, Expressions::yes) : x_.negate(other);
        command.assignments.push_back({touched, value});
      } else if (program.one_in(4)) {
        transition.inputs = {coin};
        command.assignments.push_back({touched, system_.read(coin)});
      }
      if (program.one_in(12)) {
        const Expr met =
            x_.all({program.one_in(3) ? is(flag, 1) : is(point, from), is(shared_, 1)});
        transition.hazards.push_back({met, {Hazard::Kind::Warning, std::to_string(step)}});
      }
      transition.blocks = {{{command}}};
      system_.transitions.push_back(transition);
    }
  }

  Random random_;
  System system_;
  Expressions& x_;
  VariableId shared_ = 0;
};

/// Three agents that set their own variables in turn, 66 bits of them each.
System wide_agents() {
  System system;
  Expressions& x = system.expressions;
  std::vector<Expr> initial;
  for (AgentId agent = 0; agent < 3; ++agent) {
    system.agents.push_back({"a" + std::to_string(agent)});
    const VariableId point = system.add_variable({"point", agent, {0, 3}});
    initial.push_back(x.equal(system.read(point), Expressions::no));
    for (Value step = 0; step < 3; ++step) {
      constexpr Value high = (1 << 22) - 1;
      const VariableId cell = system.add_variable({"v" + std::to_string(step), agent, {0, high}});
      initial.push_back(x.equal(system.read(cell), Expressions::no));
      const Command command{
          .assignments = {{point, x.constant(step + 1)}, {cell, x.constant(high - step)}}};
      system.transitions.push_back(
          {.guard = x.equal(system.read(point), x.constant(step)), .blocks = {{{command}}}});
    }
  }
  system.initial = x.all(initial);
  return system;
}

void check_reduced(const Task& task) {
  const std::unique_ptr<Partitioned> partitioned = partitioned_view(task.model.space());
  explicit_engine::Search(task, partitioned.get(),
                          {.always_explored = 1 << 20, .falls_back = false})
      .finish();
}

TEST(Reduction, SystemsDeclareWhatTheirStepsDo) {
  std::size_t grouped = 0;
  for (std::uint64_t seed = 0; seed < 200 * random_scale(); ++seed) {
    Random random(seed);
    const SystemModel model(seed % 2 == 0
                                ? Processes(seed).take()
                                : random_system(random, {.faults = true, .warnings = true}));
    Observed observed{.atoms = {0, 1}};
    if (random.one_in(3)) {
      observed.knowers = {0};
    }
    ASSERT_EQ(explicit_engine::audit(model.space(), observed, 60), std::nullopt) << seed;
    grouped += partitioned_view(model.space())->group_count() > 1 ? 1 : 0;
  }
  EXPECT_GT(grouped, 50 * random_scale());
}

TEST(Reduction, AgentsOfAnyWidthAreInterchangeable) {
  const SystemModel model(wide_agents());
  const std::vector<std::vector<AgentId>> classes = {{0, 1, 2}};
  EXPECT_EQ(partitioned_view(model.space())->interchangeable({}), classes);
  EXPECT_EQ(explicit_engine::audit(model.space(), {}, 64), std::nullopt);
}

TEST(Reduction, IsNotTriedWhereEveryStepIsSeenOrShared) {
  System system = wide_agents();
  const Watch everything{std::nullopt, indices_below<SlotId>(system.variables.size())};
  const SystemModel apart(system);
  EXPECT_TRUE(partitioned_view(apart.space())->has_independence({}));
  EXPECT_FALSE(partitioned_view(apart.space())->has_independence({&everything, 1}));

  const VariableId shared = system.add_variable({.name = "shared", .range = {0, 1}});
  for (Transition& transition : system.transitions) {
    transition.blocks[0].commands[0].assignments.push_back({shared, Expressions::yes});
  }
  const SystemModel tied(system);
  EXPECT_FALSE(partitioned_view(tied.space())->has_independence({}));
}

TEST(Reduction, KeepsVerdictsAndDeadlocksAndGivesRealRuns) {
  std::map<std::string, std::size_t> applied;
  for (std::uint64_t seed = 0; seed < 150 * random_scale() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const SystemModel model(Processes(seed).take());
    Random random(seed, 9);
    RandomFormulas draw(random, {.atoms = 2, .agents = 1, .knowledge = true});
    Setting setting;
    if (random.one_in(4)) {
      setting.fairness = {draw.propositional(1)};
    }
    const std::vector formulas = {seed % 2 == 0 ? unary(Op::All, draw.ltl(2)) : draw.ctl(3)};
    const Recording reduced = record(check_reduced, model, formulas, setting);
    EXPECT_EQ(expect_sound(model, formulas, setting, reduced), 1U);

    const Recording whole =
        record([](const Task& task) { explicit_engine::check(task, {}); }, model, formulas);
    EXPECT_EQ(reduced.remarks.size(), whole.remarks.size());
    if (reduced.counted.states != whole.counted.states) {
      EXPECT_FALSE(reduced.counted.complete);
      for (const std::string& name : reduced.counted.reductions) {
        ++applied[name];
      }
    }
  }
  EXPECT_GT(applied["partial order"], 15 * random_scale());
  EXPECT_GT(applied["symmetry"], 15 * random_scale());
}

TEST(Reduction, EvidenceForSafetyStaysShortest) {
  for (std::uint64_t seed = 0; seed < 100 * random_scale(); ++seed) {
    const SystemModel model(Processes(seed).take());
    const std::vector formulas = {unary(Op::AG, negation(Formula::atom(1, "p1")))};
    const auto length_with = [&](const explicit_engine::Tuning& tuning) {
      const auto engine = [&](const Task& task) { explicit_engine::check(task, tuning); };
      const Answer answer = record(engine, model, formulas).answers.at(0);
      return answer.evidence ? answer.evidence->paths[0].states.size() : 0;
    };
    ASSERT_EQ(length_with({.reduce_from = 1}), length_with({})) << seed;
  }
}

}  // namespace
}  // namespace doxa::testing
