// Each effect maps a list of runs to a list of runs. A choice replaces a run by its continuations,
// in place, so the list stays in the depth-first order that Outcome::draws asks for.

#include "doxa/lang/bdi/environment/effect_interpreter.hpp"

#include <algorithm>
#include <unordered_set>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::env {
namespace {

constexpr std::size_t max_outcomes = std::size_t{1} << 16;

void check_outcomes(std::size_t count) {
  if (count > max_outcomes) {
    throw Fault::cutoff(fmt::format("one step has more than {} outcomes", max_outcomes));
  }
}

}  // namespace

Solver solver_for(const Script& script, Term world, const Context& context, Choices* order) {
  return {context.terms,
          {.facts = context.terms.arguments(world), .rules = &script.rules, .order = order},
          context.bounds.query_steps};
}

std::vector<Term> under_each_order(const Context& context,
                                   const std::function<Term(Choices*)>& find) {
  std::vector<Term> results;
  std::unordered_set<Term> seen;
  std::size_t runs = 0;
  for_each_sequence([&](Choices& choices) {
    check_outcomes(++runs);
    const Term result = find(context.tries_every_order ? &choices : nullptr);
    if (seen.insert(result).second) {
      results.push_back(result);
    }
  });
  return results;
}

Term require_ground(const Terms& terms, Term term, std::string_view role) {
  if (!terms.is_ground(term)) {
    throw Fault::error(
        fmt::format("the {} {} has an unbound variable", role, excerpt_of(terms, term)));
  }
  return term;
}

void EffectInterpreter::perform(const Clause& clause, Term values) {
  clause_ = &clause;
  for (Run& run : runs_) {
    run.values = values;
  }
  runs_ = perform_all(clause.effects, std::move(runs_));
}

void EffectInterpreter::draw_inputs(Term actor) {
  runs_ = draw_all(std::move(runs_), actor);
}

void EffectInterpreter::deliver(const Letter& letter) {
  for (Run& run : runs_) {
    run.outcome.letters.push_back(letter);
  }
}

void EffectInterpreter::tell_of_loss() {
  for (Run& run : runs_) {
    if (context_.narrate && run.outcome.letters.empty()) {
      run.outcome.story.push_back({{}, "does not deliver the message", clause_->location});
    }
  }
}

std::vector<Outcome> EffectInterpreter::outcomes(Term result) {
  std::vector<Outcome> all;
  all.reserve(runs_.size());
  for (Run& run : runs_) {
    run.outcome.result = result == no_term ? no_term : instance(result, run.values);
    all.push_back(std::move(run.outcome));
  }
  return all;
}

void EffectInterpreter::keep(Runs& out, Runs more) {
  check_outcomes(out.size() + more.size());
  out.insert(out.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

Term EffectInterpreter::instance(Term term, Term values) const {
  return terms_.is_ground(term)
             ? term
             : specialise(terms_, term, clause_->variables, values).value_or(term);
}

std::vector<Term> EffectInterpreter::solutions(const Run& run, Term query, bool all,
                                               Choices* order) const {
  Solver solver = solver_for(script_, run.outcome.world, context_, order);
  Bindings& bindings = solver.bindings();
  const Ref variables = bindings.fresh(clause_->variables);
  bindings.unify_with_fresh(variables, bindings.fresh(run.values));
  std::vector<Term> found;
  for (bool solved = solver.solve_first({query, variables.base}); solved;
       solved = all && solver.next()) {
    found.push_back(bindings.resolve(variables));
  }
  return found;
}

EffectInterpreter::Runs EffectInterpreter::perform_all(const Effects& effects, Runs runs) {
  for (const Effect& effect : effects) {
    blaming(effect.location, [&] {
      for (Run& run : std::exchange(runs, {})) {
        if (run.outcome.failed) {
          runs.push_back(std::move(run));
        } else {
          perform_one(effect, std::move(run), runs);
        }
      }
    });
  }
  return runs;
}

void EffectInterpreter::perform_one(const Effect& effect, Run run, Runs& out) {
  switch (effect.kind) {
    case Effect::Kind::Choose:
      choose(effect, run, out);
      break;
    case Effect::Kind::Pick:
      pick(effect, std::move(run), out);
      break;
    case Effect::Kind::ForAll:
      for_all(effect, std::move(run), out);
      break;
    case Effect::Kind::If:
      branch(effect, run, out);
      break;
    case Effect::Kind::Redraw:
      keep(out, draw_all({std::move(run)}, no_term));
      break;
    default:
      change(effect, run);
      out.push_back(std::move(run));
  }
}

void EffectInterpreter::change(const Effect& effect, Run& run) {
  Outcome& outcome = run.outcome;
  const Term term = effect.term == no_term ? no_term : instance(effect.term, run.values);
  switch (effect.kind) {
    case Effect::Kind::Add:
      outcome.world = set_with(terms_, outcome.world, require_ground(terms_, term, "fact"));
      outcome.stirs = true;
      break;
    case Effect::Kind::Remove:
      remove_facts(run, term);
      break;
    case Effect::Kind::Deliver:
      outcome.letters.push_back(Letter::unpack(terms_, instance(clause_->head, run.values)));
      break;
    case Effect::Kind::Send:
      send(run, term, effect.location);
      break;
    case Effect::Kind::Print:
      outcome.output.emplace_back();
      for (const Term part : terms_.arguments(term)) {
        outcome.output.back() += unquoted(terms_, part);
      }
      break;
    case Effect::Kind::Refresh: {
      Solver solver = solver_for(script_, outcome.world, context_);
      for (const Term agent : context_.agents) {
        if (term == no_term ||
            solver.holds(terms_.make(terms_.atom(membership_name), {term, agent}))) {
          outcome.refreshed.push_back(agent);
        }
      }
      outcome.stirs = true;
      break;
    }
    default:
      outcome.failed = true;
  }
}

void EffectInterpreter::remove_facts(Run& run, Term pattern) {
  run.outcome.world = set_without_if(terms_, run.outcome.world, [&](Term fact) {
    const bool may_match = terms_.is_variable(pattern) || terms_.name(fact) == terms_.name(pattern);
    return may_match && unifiable(terms_, pattern, fact);
  });
  run.outcome.stirs = true;
}

void EffectInterpreter::send(Run& run, Term packed, const Location& where) {
  Letter letter = Letter::unpack(terms_, packed);
  for (Term* name : {&letter.sender, &letter.receiver, &letter.force}) {
    require_ground(terms_, *name, "sender, receiver or kind");
    *name = terms_.atom(unquoted(terms_, *name));
  }
  run.outcome.letters.push_back(letter);
  if (context_.narrate) {
    run.outcome.story.push_back(
        {{},
         fmt::format("sends {} {} to {}, as {}", text_of(terms_, letter.force),
                     text_of(terms_, letter.content), text_of(terms_, letter.receiver),
                     text_of(terms_, letter.sender)),
         where});
  }
}

void EffectInterpreter::choose(const Effect& effect, const Run& run, Runs& out) {
  for (std::size_t i = 0; i < effect.branches.size(); ++i) {
    Run branch = run;
    branch.outcome.draws.push_back(
        {static_cast<Word>(i), effect.weights.empty() ? 0 : effect.weights[i]});
    if (context_.narrate) {
      branch.outcome.story.push_back(
          {{},
           fmt::format("takes option {} of the choice on line {}", i + 1, effect.location.line()),
           effect.location,
           true});
    }
    keep(out, perform_all(effect.branches[i], {std::move(branch)}));
  }
}

void EffectInterpreter::branch(const Effect& effect, const Run& run, Runs& out) {
  const std::vector<Term> firsts = under_each_order(context_, [&](Choices* order) {
    const std::vector<Term> found = solutions(run, effect.query, false, order);
    return found.empty() ? no_term : found[0];
  });
  for (std::size_t i = 0; i < firsts.size(); ++i) {
    Run taken{run.outcome, firsts[i] == no_term ? run.values : firsts[i]};
    if (firsts.size() > 1) {
      taken.outcome.draws.push_back({static_cast<Word>(i), 0});
    }
    keep(out, perform_all(effect.branches[firsts[i] == no_term ? 1 : 0], {std::move(taken)}));
  }
}

void EffectInterpreter::pick(const Effect& effect, Run run, Runs& out) {
  std::unordered_set<Term> picked;
  Runs options;
  for (const Term values : solutions(run, effect.query, true)) {
    if (picked.insert(instance(effect.term, values)).second) {
      check_outcomes(picked.size());
      options.push_back({run.outcome, values});
      options.back().outcome.draws.push_back({static_cast<Word>(picked.size()), 0});
    }
  }
  if (options.empty()) {
    run.outcome.failed = true;
    options.push_back(std::move(run));
  }
  keep(out, std::move(options));
}

void EffectInterpreter::for_all(const Effect& effect, Run run, Runs& out) {
  const Term outer = run.values;
  const std::vector<Term> found = solutions(run, effect.query, true);
  const auto only_does = [&](Effect::Kind kind) {
    return std::ranges::count(effect.branches[0], kind, &Effect::kind) ==
           std::ssize(effect.branches[0]);
  };
  if (found.size() > 1 && !only_does(Effect::Kind::Add) && !only_does(Effect::Kind::Remove)) {
    terms_.watch().note_spelling(run.outcome.world);
    terms_.watch().note_spelling(terms_.tuple(found));
  }
  Runs runs = {std::move(run)};
  const auto set_values = [&](Term values) {
    for (Run& each : runs) {
      each.values = values;
    }
  };
  for (const Term values : found) {
    set_values(values);
    runs = perform_all(effect.branches[0], std::move(runs));
  }
  set_values(outer);
  keep(out, std::move(runs));
}

EffectInterpreter::Runs EffectInterpreter::draw_all(Runs runs, Term actor) {
  for (const InputClause& input : script_.inputs) {
    if (actor != no_term && !input.recipients.empty() && !contains(input.recipients, actor)) {
      continue;
    }
    blaming(input.location, [&] {
      for (Run& run : std::exchange(runs, {})) {
        draw(input, std::move(run), runs);
      }
    });
  }
  return runs;
}

void EffectInterpreter::draw(const InputClause& input, Run run, Runs& out) {
  // The condition may ask about the old inputs, so it is solved before they go.
  Solver solver = solver_for(script_, run.outcome.world, context_);
  std::vector<Term> instances;
  for (const Term item : input.items) {
    for (const Term found : solver.all(item, input.guard)) {
      instances.push_back(require_ground(terms_, found, "input"));
    }
    if (!input.are_letters) {
      remove_facts(run, item);
    }
  }
  const std::span<const Term> items = terms_.arguments(make_set(terms_, instances));
  if (items.empty()) {
    out.push_back(std::move(run));
    return;
  }
  const std::size_t options =
      input.exactly_one ? items.size() : std::size_t{1} << std::min<std::size_t>(items.size(), 32);
  check_outcomes(out.size() + options);
  for (std::size_t option = 0; option < options; ++option) {
    Run& drawn = out.emplace_back(run);
    drawn.outcome.draws.push_back({static_cast<Word>(option), 0});
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (input.exactly_one ? i == option : ((option >> i) & 1) != 0) {
        offer(input, items[i], drawn);
      }
    }
  }
}

void EffectInterpreter::offer(const InputClause& input, Term item, Run& run) {
  if (input.are_letters) {
    send(run, item, input.location);
  } else {
    run.outcome.world = set_with(terms_, run.outcome.world, item);
  }
}

}  // namespace doxa::bdi::env
