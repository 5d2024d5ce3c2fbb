#include "doxa/lang/bdi/system/turns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "doxa/base/budget_scope.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/intention.hpp"
#include "doxa/lang/bdi/system/default_actions.hpp"
#include "doxa/lang/bdi/system/dispatched_turns.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi {
namespace {

/// Each is a level of recursion.
constexpr std::size_t max_actions_in_step = 250;

}  // namespace

void Turn::add_caveat(const Hazard& caveat) {
  if (!contains(caveats, caveat.message, &Hazard::message)) {
    caveats.push_back(caveat);
  }
  if (caveat.mishap != Mishap::None) {
    mishaps.push_back({caveat, transitions.size()});
  }
}

void Turn::add_caveats(const Move& move) {
  if (move.gap) {
    add_caveat(*move.gap);
  }
  for (const Hazard& warning : move.warnings) {
    add_caveat(warning);
  }
}

Term last_action_in(const Move& move, const Context& context) {
  Terms& terms = context.terms;
  if (move.action != no_term && !is_print_action(terms, move.action)) {
    return normalise(terms, terms.tuple({context.self, move.action}));
  }
  std::vector<Term> deeds = {context.self};
  for (const Letter& letter : move.letters) {
    if (!letter.is_notice(terms) && letter.sender == context.self) {
      deeds.push_back(terms.make(terms.atom("send"), {letter.content, letter.receiver}));
    }
  }
  if (deeds.size() == 1 && move.recorded != no_term) {
    deeds.push_back(move.recorded);
  }
  return deeds.size() == 1 ? no_term : normalise(terms, terms.tuple(deeds));
}

void extend_story(StepStory& story, const StepStory& more, const std::string& actor) {
  for (const Deed& deed : more.deeds) {
    story.deeds.emplace_back(deed).actor = actor.empty() ? deed.actor : actor;
  }
  append_all(story.messages, more.messages);
  append_all(story.output, more.output);
}

std::string sending_text(const MultiAgentSystem& mas, const Letter& letter) {
  return fmt::format("sends {} to {}", mas.text_of(letter), text_of(mas.terms(), letter.receiver));
}

std::string action_text(const Terms& terms, Term action, Term result) {
  return result == no_term ? fmt::format("tries {}, which fails", text_of(terms, action))
                           : fmt::format("does {}", text_of(terms, result));
}

TurnMaker::TurnMaker(const MultiAgentSystem& mas)
    : mas_(mas),
      terms_(mas.terms()),
      dispatched_(mas.dispatcher() != nullptr ? std::make_unique<DispatchedTurns>(mas) : nullptr) {}

TurnMaker::~TurnMaker() = default;

void TurnMaker::begin(Word process, Term world, bool narrate) {
  turn_ = {};
  process_ = process;
  world_ = world;
  narrate_ = narrate;
  turn_.uses_world = process == mas_.size();
}

template <typename Work>
void TurnMaker::guard(const Work& work) {
  try {
    work();
  } catch (const Fault& fault) {
    turn_.hazards.push_back(fault.hazard());
  }
}

template <typename Outcomes>
Turn TurnMaker::turn_from(const Branch& start, const Outcomes& find_outcomes) {
  guard([&] {
    const std::vector<Outcome> outcomes = find_outcomes();
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      guard([&] { finish(after(start, outcomes, i)); });
    }
  });
  return std::move(turn_);
}

Turn TurnMaker::agent_turn(Word config_id, Term world, bool narrate) {
  BudgetScope::check();
  if (dispatched_) {
    return dispatched_->agent_turn(config_id, world, narrate);
  }
  Branch start{.config = mas_.config(config_id), .world = world};
  begin(start.config.agent, world, narrate);
  WorldAccess access{mas_.environment(), world};
  guard([&] {
    const Agent& agent = mas_.agent(process_);
    Context context = mas_.context(process_, narrate);
    context.world = &access;
    start.yields = agent.traits().always_yields;
    Input input;
    unread_ = start.config;
    turn_.senses = agent.senses(start.config.local, context);
    if (start.config.has_input() && turn_.senses) {
      input.percepts = std::exchange(start.config.percepts, no_term);
      for (const Term letter : terms_.arguments(std::exchange(start.config.mailbox, empty_set))) {
        input.mail.push_back(Letter::unpack(terms_, letter));
      }
    }
    const std::vector<Move> moves = agent.step(start.config.local, input, context);
    turn_.ignores_later_mail = std::ranges::all_of(moves, &Move::ignores_later_mail);
    for (const Move& move : moves) {
      turn_.site = std::max<std::uint64_t>(turn_.site, move.location.offset);
    }
    turn_.uses_world = access.is_used;
    if (!moves.empty() || !access.is_used) {
      follow_moves(start, moves, 0);
    }
  });
  if (access.is_used) {
    turn_.uses_world = true;
    turn_.actions.push_back(known::none);
  }
  return std::move(turn_);
}

Turn TurnMaker::environment_turn(Term world, bool idle, bool narrate) {
  if (dispatched_) {
    return dispatched_->environment_turn(world, narrate);
  }
  begin(mas_.size(), world, narrate);
  return turn_from({.world = world, .yields = true}, [&] {
    return mas_.environment().turn(world, idle, mas_.context(process_, narrate));
  });
}

Turn TurnMaker::input_turn(AgentId agent, Term world, bool idle, bool narrate) {
  begin(mas_.size(), world, narrate);
  const bool stays = agent == mas_.size();
  Branch start{.world = world, .yields = true};
  if (narrate) {
    tell(start, stays ? "leaves the inputs as they are" : "changes the inputs", {});
  }
  if (stays) {
    finish(std::move(start));
    return std::move(turn_);
  }
  guard([&] {
    const std::vector<Outcome> outcomes =
        mas_.environment().redraw(world, idle, mas_.context(agent, narrate));
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      if (outcomes[i].world != world || !outcomes[i].letters.empty()) {
        guard([&] { finish(after(start, outcomes, i)); });
      }
    }
  });
  return std::move(turn_);
}

Turn TurnMaker::clock_turn(std::span<const Word> config_words, Term world, bool narrate) {
  Transition tick{.yields = true};
  const std::optional<double> own =
      mas_.environment_traits().keeps_time ? mas_.environment().alarm(world) : std::nullopt;
  double first = own.value_or(std::numeric_limits<double>::infinity());
  for (const Word word : config_words) {
    const Configuration config = mas_.config(layout::config_of(word));
    const Agent& agent = mas_.agent(config.agent);
    if (!agent.traits().keeps_time || config.stopped) {
      continue;
    }
    if (const std::optional<double> alarm = agent.alarm(config.local, mas_.context(config.agent))) {
      first = std::min(first, *alarm);
      tick.stimuli.push_back({config.agent, Stimulus::Kind::Time});
    }
  }
  Turn turn;
  if (own ? *own <= 0 : tick.stimuli.empty()) {
    return turn;
  }
  if (own) {
    tick.world = mas_.environment().after_time(world, first, mas_.context(mas_.size()));
  }
  const Term passed = terms_.number(first);
  for (Stimulus& stimulus : tick.stimuli) {
    stimulus.term = passed;
  }
  if (narrate) {
    tick.story = std::make_unique<StepStory>();
    tick.story->deeds.push_back({"time", fmt::format("passes: {} ms", text_of(terms_, passed))});
  }
  turn.transitions.push_back(std::move(tick));
  return turn;
}

Turn TurnMaker::start_turn(bool narrate) {
  if (dispatched_) {
    return dispatched_->environment_turn(no_term, narrate);
  }
  begin(mas_.size(), no_term, narrate);
  return turn_from({}, [&] { return mas_.environment().start(mas_.context(process_, narrate)); });
}

void TurnMaker::follow_moves(const Branch& before, const std::vector<Move>& moves,
                             std::size_t depth) {
  if (moves.empty()) {
    throw InternalError(fmt::format("a step of {} has no move", mas_.name_of(process_)));
  }
  for (std::size_t i = 0; i < moves.size(); ++i) {
    Branch branch = before;
    if (moves.size() > 1) {
      branch.draws.push_back({static_cast<Word>(i), 0, moves[i].likelihood, !moves[i].is_drawn});
    }
    guard([&] { follow_move(std::move(branch), moves[i], depth); });
  }
}

void TurnMaker::follow_move(Branch branch, const Move& move, std::size_t depth) {
  const Term self = mas_.context(process_).self;
  branch.config.local = move.local;
  branch.sleeps = move.sleeps;
  if (move.leaves_input) {
    branch.config.mailbox = unread_.mailbox;
    branch.config.percepts = unread_.percepts;
  }
  turn_.add_caveats(move);
  if (const Term done = last_action_in(move, mas_.context(process_)); done != no_term) {
    branch.last_action = done;
  }
  if (narrate_) {
    extend_story(branch.story, {.deeds = move.story, .output = move.output},
                 mas_.name_of(process_));
  }
  std::vector<Branch> branches;
  branches.push_back(move.outcome ? after(std::move(branch), {move.outcome.get(), 1}, 0)
                                  : std::move(branch));
  for (const Letter& letter : move.letters) {
    for (Branch& sending : branches) {
      sending.yields = true;
      if (narrate_ && !letter.is_notice(terms_) && letter.sender == self) {
        tell(sending, sending_text(mas_, letter), move.location);
      }
    }
    branches = send(std::move(branches), letter);
  }
  for (Branch& sent : branches) {
    if (move.action == no_term) {
      finish(std::move(sent));
    } else {
      follow_action(sent, move, depth);
    }
  }
}

std::vector<TurnMaker::Branch> TurnMaker::send(std::vector<Branch> branches, const Letter& letter) {
  if (!mas_.environment_traits().carries_letters || letter.is_notice(terms_) ||
      letter.sender != mas_.context(process_).self) {
    for (Branch& branch : branches) {
      post(branch, letter);
    }
    return branches;
  }
  turn_.uses_world = turn_.is_carried = true;
  std::vector<Branch> carried;
  for (const Branch& branch : branches) {
    // The environment does not see the thread, which stays with any copy that it lets through.
    std::vector<Outcome> outcomes = mas_.environment().carry(
        branch.world, {letter.sender, letter.receiver, letter.force, letter.content},
        mas_.context(process_, narrate_));
    for (Outcome& outcome : outcomes) {
      for (Letter& copy : outcome.letters) {
        if (copy.sender == letter.sender && copy.receiver == letter.receiver &&
            copy.force == letter.force) {
          copy.thread = letter.thread;
        }
      }
    }
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      carried.push_back(after(branch, outcomes, i));
    }
  }
  return carried;
}

void TurnMaker::follow_action(const Branch& branch, const Move& move, std::size_t depth) {
  const Agent& agent = mas_.agent(process_);
  const Context context = mas_.context(process_, narrate_);
  if (depth >= max_actions_in_step) {
    throw Fault::cutoff(fmt::format("{} performs more than {} actions in one step",
                                    mas_.name_of(process_), max_actions_in_step),
                        move.location);
  }
  turn_.uses_world = turn_.uses_world || mas_.setup().environment != nullptr;
  if (!contains(turn_.actions, move.action)) {
    turn_.actions.push_back(move.action);
  }
  try {
    const std::vector<Outcome> outcomes =
        mas_.environment().act(branch.world, move.action, context);
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      Branch acted = branch;
      Term result = outcomes[i].failed ? no_term : outcomes[i].result;
      if (!outcomes[i].failed && result == no_term) {
        result =
            perform_default_action(move.action, agent, move.local, context, acted.story.output);
      }
      if (narrate_) {
        tell(acted, action_text(terms_, move.action, result), move.location);
      }
      follow_moves(after(std::move(acted), outcomes, i), agent.resume(move.local, result, context),
                   depth + 1);
    }
  } catch (Fault& fault) {
    fault.blame(
        fmt::format("in the plan of {} on line {}", mas_.name_of(process_), move.location.line()),
        move.location);
    throw;
  }
}

TurnMaker::Branch TurnMaker::after(Branch branch, std::span<const Outcome> outcomes,
                                   std::size_t index) {
  const Outcome& outcome = outcomes[index];
  for (const Hazard& warning : outcome.warnings) {
    if (mas_.has_checks() || warning.mishap == Mishap::None ||
        warning.mishap == Mishap::Exception) {
      turn_.add_caveat(warning);
    }
  }
  if (outcome.hazard) {
    throw Fault(*outcome.hazard);
  }
  if (outcome.performed != no_term) {
    branch.last_action = normalise(terms_, outcome.performed);
  }
  branch.stirs = branch.stirs || outcome.stirs || outcome.world != branch.world;
  branch.world = outcome.world;
  branch.uses_world = true;
  append_all(branch.refreshed, outcome.refreshed);
  append_all(branch.draws, outcome.draws);
  if (outcomes.size() > 1 && outcome.draws.empty()) {
    branch.draws.push_back({static_cast<Word>(index), 0});
  }
  if (narrate_) {
    extend_story(branch.story, {.deeds = outcome.story, .output = outcome.output},
                 mas_.name_of(mas_.size()));
  }
  for (const Letter& letter : outcome.letters) {
    post(branch, letter);
  }
  return branch;
}

void TurnMaker::post(Branch& branch, const Letter& letter) const {
  for (const AgentId agent : mas_.addressees(letter.receiver)) {
    Letter copy = letter;
    copy.receiver = mas_.context(agent).self;
    if (copy.receiver == letter.sender && copy.receiver != letter.receiver) {
      continue;  // Who writes to its own group gets no copy.
    }
    if (!mas_.agent(agent).traits().takes_notices) {
      if (copy.is_notice(terms_) && copy.force != terms_.atom("$stop")) {
        continue;
      }
      copy.thread = known::none;
    }
    branch.letters.push_back({agent, Stimulus::Kind::Letter, copy.pack(terms_)});
    if (narrate_ && !copy.is_notice(terms_)) {
      branch.story.messages.push_back(
          {text_of(terms_, letter.sender), mas_.name_of(agent), mas_.text_of(letter)});
    }
  }
}

void TurnMaker::tell(Branch& branch, std::string text, const Location& where) const {
  branch.story.deeds.push_back({mas_.name_of(process_), std::move(text), where});
}

void TurnMaker::finish(Branch branch) {
  Transition transition{.world = turn_.uses_world ? branch.world : no_term,
                        .last_action = branch.last_action,
                        .stirs = branch.stirs,
                        .uses_world = turn_.uses_world && branch.uses_world,
                        .stimuli = std::move(branch.letters),
                        .draws = std::move(branch.draws)};
  if (process_ < mas_.size()) {
    // Input that came in the middle of a cycle must not be slept through.
    const bool awake = !branch.sleeps || branch.config.has_input();
    transition.config_word = layout::config_word(mas_.intern(branch.config), awake);
  }
  if (branch.world != world_ || !branch.refreshed.empty()) {
    const std::span<const Term> now = percepts(branch.world);
    for (AgentId agent = 0; agent < mas_.size(); ++agent) {
      const Term before = world_ == no_term ? empty_set : percepts(world_)[agent];
      if (now[agent] != before || contains(branch.refreshed, mas_.context(agent).self)) {
        transition.stimuli.push_back({agent, Stimulus::Kind::Percepts, now[agent]});
      }
    }
  }
  transition.yields = branch.yields || branch.sleeps || branch.stirs || !transition.stimuli.empty();
  if (narrate_) {
    transition.story = std::make_unique<StepStory>(std::move(branch.story));
  }
  turn_.transitions.push_back(std::move(transition));
}

std::span<const Term> TurnMaker::percepts(Term world) {
  auto found = percepts_.find(world);
  if (found == percepts_.end()) {
    std::vector<Term> sets(mas_.size());
    for (AgentId agent = 0; agent < mas_.size(); ++agent) {
      sets[agent] = mas_.environment().percepts(world, mas_.context(agent));
    }
    found = percepts_.emplace(world, terms_.tuple(sets)).first;
  }
  return terms_.arguments(found->second);
}

Word TurnMaker::receive(Word config_id, const Stimulus& stimulus) const {
  Configuration config = mas_.config(config_id);
  const Agent& agent = mas_.agent(config.agent);
  const Context context = mas_.context(config.agent);
  const bool is_notice = stimulus.kind == Stimulus::Kind::Letter &&
                         Letter::unpack(terms_, stimulus.term).is_notice(terms_);
  if (config.stopped || (is_notice && !agent.traits().takes_notices)) {
    return layout::config_word(
        mas_.intern({.agent = config.agent, .local = config.local, .stopped = true}), false);
  }
  bool wakes = true;
  if (is_notice) {
    const Letter notice = Letter::unpack(terms_, stimulus.term);
    const Move heard = agent.hear(config.local, notice, context);
    config.local = heard.local;
    config.mailbox = notice.force == terms_.atom("$stop") ? empty_set : config.mailbox;
    wakes = !heard.sleeps || config.has_input();
  } else if (stimulus.kind == Stimulus::Kind::Time) {
    config.local = agent.after_time(config.local, terms_.value(stimulus.term), context);
    wakes = agent.alarm(config.local, context).value_or(1) <= 0;
  } else if (stimulus.kind == Stimulus::Kind::Percepts) {
    config.percepts = stimulus.term;
  } else if (agent.traits().queues_mail) {
    std::vector<Term> letters = terms_.copy_arguments(config.mailbox);
    letters.push_back(stimulus.term);
    config.mailbox = terms_.tuple(letters);
  } else {
    config.mailbox = set_with(terms_, config.mailbox, stimulus.term);
  }
  check_growth(terms_.arguments(config.mailbox).size(), "unread messages", context);
  return layout::config_word(mas_.intern(config), wakes);
}

bool TurnMaker::is_idle(Word config_id) const {
  const Configuration config = mas_.config(config_id);
  if (config.stopped) {
    return true;
  }
  try {
    const std::vector<Move> moves =
        mas_.agent(config.agent).step(config.local, {}, mas_.context(config.agent));
    return moves.size() == 1 && moves[0].local == config.local && moves[0].sleeps &&
           !moves[0].outcome && moves[0].letters.empty() && moves[0].action == no_term &&
           moves[0].recorded == no_term;
  } catch (const Fault&) {
    return false;  // It will meet the fault when it moves.
  }
}

}  // namespace doxa::bdi
