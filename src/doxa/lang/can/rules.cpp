// The rules of docs/can.md, read from the head of a term outwards. Only `‖` makes a term a tree;
// its branches are stepped first, from an explicit stack, and every list of steps is remembered,
// so a branch that stands still while its sibling moves is not stepped again.

#include "doxa/lang/can/rules.hpp"

namespace doxa::can {

std::span<const Step> Rules::steps(Word world, Word intention) {
  memo_.tidy();
  world_ = world;
  beliefs_ = terms_.worlds[world].data();
  const Node term = terms_.node(intention);
  if (terms_.is_bare(term, Node::Kind::Nil) || terms_.is_bare(term, Node::Kind::Fail)) {
    own_.assign(1, {world, none, Step::Rule::Drop, false, term.kind == Node::Kind::Nil ? 1U : 0U});
    return own_;
  }
  const std::span<const Step> listed = memo_[steps_inside(intention)];
  const bool may_resume = terms_.options.blocking_failure && !program_.updates.empty();
  const auto fails = [&](const Step& step) {
    return terms_.is_bare(terms_.node(step.term), Node::Kind::Fail);
  };
  if (may_resume && std::ranges::all_of(listed, fails)) {
    own_.assign(listed.begin(), listed.end());
    own_.push_back({world, intention, Step::Rule::Wait});
    return own_;
  }
  return listed;
}

bool Rules::holds(Word condition) {
  if (tested_ != nullptr) {
    tested_->push_back(condition);
  }
  return program_.holds(condition, beliefs_);
}

Word Rules::apply(const Outcome& outcome, Word world) {
  const std::span<const Word> before = terms_.worlds[world];
  scratch_.assign(before.begin(), before.end());
  program_.apply(outcome, scratch_);
  return std::ranges::equal(before, scratch_) ? world : terms_.worlds.intern(scratch_);
}

Rules::List Rules::steps_inside(Word term) {
  work_.assign(1, {term});
  done_.clear();
  while (!work_.empty()) {
    const Work work = work_.back();
    work_.pop_back();
    const std::size_t start = memo_.items().size();
    if (work.active != none) {
      step_parallel(terms_.node(work.active));
    } else if (const List* known = tested_ == nullptr ? memo_.find(world_, work.term) : nullptr) {
      done_.push_back(*known);
      continue;
    } else if (!end_goal(terms_.node(work.term))) {
      const Word active = open(work.term);
      const Node head = terms_.node(active);
      if (head.kind == Node::Kind::Parallel) {
        work_.insert(work_.end(), {{work.term, active}, {head.second}, {head.first}});
        continue;
      }
      step_head(head);
    }
    done_.push_back(memo_.keep(world_, work.term, start));
  }
  return done_.back();
}

/// `nil; Q` moves as Q does.
Word Rules::open(Word term) {
  const Node head = terms_.node(term);
  if (head.kind == Node::Kind::Nil) {
    if (const Node frame = terms_.node(head.frame); frame.kind == Node::Kind::Then) {
      return terms_.enter(frame.first, frame.frame);
    }
  }
  return term;
}

/// Ends the outermost goal around `term` that has met one of its conditions, if there is one.
bool Rules::end_goal(const Node& term) {
  Word ended = Terms::root;
  for (Word id = term.watch; id != Terms::root;) {
    const Node pursuit = terms_.node(id);
    const Code& goal = program_.codes[pursuit.first];
    if (holds(goal.second) || holds(goal.third)) {
      ended = id;
    }
    id = pursuit.watch;
  }
  if (ended == Terms::root) {
    return false;
  }
  step_call(terms_.node(ended));
  return true;
}

void Rules::step_head(const Node& term) {
  if (term.kind == Node::Kind::Pending) {
    add(Step::Rule::Adopt, term.first, terms_.make(Node::Kind::Call, term.frame, term.first));
  } else if (term.kind == Node::Kind::Call) {
    step_call(term);
  } else if (term.kind == Node::Kind::Doomed) {
    fail(term.frame, {world_, none, Step::Rule::AbandonGoal});
  } else if (term.kind != Node::Kind::Choose) {
    step_finished(term);
  } else if (!select(term.first, term.frame, {world_, none, Step::Rule::Select})) {
    fail(term.frame, {world_, none, Step::Rule::NoPlan, false, terms_.event_of(term.first)});
  }
}

void Rules::step_call(const Node& term) {
  const Code& code = program_.codes[term.first];
  if (code.kind == Code::Kind::Event) {
    add(Step::Rule::Post, code.first,
        terms_.make(Node::Kind::Choose, term.frame, terms_.plans_of(code.first)));
  } else if (code.kind == Code::Kind::Action) {
    const Action& action = program_.actions[code.first];
    if (!holds(action.precondition)) {
      fail(term.frame, {world_, none, Step::Rule::CannotAct, false, code.first});
      return;
    }
    const Word next = terms_.make(Node::Kind::Nil, term.frame);
    for (const Outcome& outcome : action.outcomes) {
      memo_.items().push_back({apply(outcome, world_), next, Step::Rule::Act,
                               &outcome != action.outcomes.data(), code.first, outcome.odds});
    }
  } else if (holds(code.second)) {
    add(Step::Rule::AchieveGoal, term.first, terms_.make(Node::Kind::Nil, term.frame));
  } else if (holds(code.third)) {
    add(Step::Rule::DoomGoal, term.first, terms_.make(Node::Kind::Doomed, term.frame));
  } else {
    const Word pursuit = terms_.make(Node::Kind::Pursuit, term.frame, term.first);
    add(Step::Rule::StartGoal, term.first, terms_.enter(program_.events[code.first].code, pursuit));
  }
}

/// The head is nil or fail. Directly inside a branch it has no step.
void Rules::step_finished(const Node& term) {
  const Node frame = terms_.node(term.frame);
  if (frame.kind == Node::Kind::Backup) {
    add(Step::Rule::FinishPlan, 0, terms_.make(Node::Kind::Nil, frame.frame));
  } else if (frame.kind == Node::Kind::Pursuit) {
    const Event& event = program_.events[program_.codes[frame.first].first];
    add(Step::Rule::RetryGoal, frame.first, terms_.enter(event.code, term.frame));
  }
}

void Rules::step_parallel(const Node& term) {
  const List sides[] = {done_[done_.size() - 2], done_.back()};
  done_.resize(done_.size() - 2);
  const auto fails = [&](const Step& step) {
    const Node after = terms_.node(step.term);
    return after.kind == Node::Kind::Fail && after.frame == Terms::root;
  };
  if (memo_[sides[0]].empty() && memo_[sides[1]].empty()) {
    add(Step::Rule::Join, 0, terms_.make(Node::Kind::Nil, term.frame));
    return;
  }
  const bool waits =
      terms_.options.blocking_parallel &&
      !(std::ranges::all_of(memo_[sides[0]], fails) && std::ranges::all_of(memo_[sides[1]], fails));
  for (const bool left : {true, false}) {
    const List side = sides[left ? 0 : 1];
    for (Word index = side.start; index < side.end; ++index) {
      Step step = memo_.items()[index];
      if (!fails(step)) {
        step.term = terms_.make(Node::Kind::Parallel, term.frame, left ? step.term : term.first,
                                left ? term.second : step.term);
        memo_.items().push_back(step);
      } else if (!waits) {
        fail(term.frame, step);
      }
    }
  }
}

void Rules::find_applicable(Word set) {
  applicable_.clear();
  const std::vector<Word>& plans = program_.events[terms_.event_of(set)].plans;
  const std::span<const Word> bounds = terms_.bounds(set);
  // Copies of a plan are one choice, and the set gives up its last. Preferences tell them apart.
  const bool merges_copies = terms_.options.plan_choice == Options::PlanChoice::Any;
  for (std::size_t i = 0; i < bounds.size(); i += 2) {
    for (Word position = bounds[i]; position < bounds[i + 1]; ++position) {
      const Plan& plan = program_.plans[plans[position]];
      if (holds(plan.context) && !(merges_copies && terms_.contains(set, plan.next_copy))) {
        applicable_.push_back(position);
      }
    }
  }
}

/// Adds a step like `step` for each plan of `set` that may be picked. False if there is none.
bool Rules::select(Word set, Word frame, Step step) {
  find_applicable(set);
  const std::vector<Word>& plans = program_.events[terms_.event_of(set)].plans;
  const auto plan_at = [&](Word position) -> const Plan& {
    return program_.plans[plans[position]];
  };
  const auto preference = [&](Word position) {
    return program_.odds[plan_at(position).odds].weight;
  };
  if (terms_.options.plan_choice == Options::PlanChoice::Best && !applicable_.empty()) {
    const std::uint64_t best = preference(std::ranges::max(applicable_, {}, preference));
    std::erase_if(applicable_, [&](Word position) { return preference(position) < best; });
  }
  const bool by_chance = terms_.options.plan_choice == Options::PlanChoice::Weighted;
  for (const Word position : applicable_) {
    const Word backup =
        terms_.make(Node::Kind::Backup, frame, terms_.without(set, position, scratch_));
    step.term = terms_.enter(plan_at(position).body, backup);
    step.plan = plans[position];
    step.odds = by_chance ? plan_at(position).odds : 0;
    step.continues = by_chance && position != applicable_.front();
    memo_.items().push_back(step);
  }
  return !applicable_.empty();
}

/// What stands inside `frame` fails: the failure travels outwards until something absorbs it.
void Rules::fail(Word frame, Step step) {
  for (Node around = terms_.node(frame);; around = terms_.node(frame)) {
    if (around.kind == Node::Kind::Root || around.kind == Node::Kind::Tag) {
      break;
    }
    if (around.kind == Node::Kind::Backup && select(around.first, around.frame, step)) {
      return;
    }
    if (around.kind == Node::Kind::Pursuit) {
      if (!terms_.options.blocking_failure) {
        break;
      }
      find_applicable(terms_.plans_of(program_.codes[around.first].first));
      if (!applicable_.empty()) {
        break;
      }
    }
    frame = around.frame;
  }
  step.term = terms_.make(Node::Kind::Fail, frame);
  memo_.items().push_back(step);
}

void Rules::add(Step::Rule rule, Word subject, Word term) {
  memo_.items().push_back({world_, term, rule, false, subject});
}

}  // namespace doxa::can
