#pragma once

#include <string_view>

namespace doxa::bdi::agentspeak {

/// What the performatives mean. These come after the user's plans, which can thus override them.
/// Other plans can tell how many cycles these take, and their goals and output, so those are
/// Jason's.
inline constexpr std::string_view built_in_plans = R"(
@kqml_tell[atomic] +!kqml_received(From, tell, N::Fact, _)
  : .literal(Fact) & .ground(Fact) & not .list(Fact) & .add_nested_source(Fact, From, Told)
  <- ++N::Told.
@kqml_tell_list +!kqml_received(From, tell, Facts, _) : .list(Facts)
  <- !add_all_kqml_received(From, Facts).
@kqml_told +!add_all_kqml_received(_, []).
@kqml_tell_next +!add_all_kqml_received(From, [N::Fact|Facts]) : .literal(Fact) & .ground(Fact)
  <- .add_nested_source(Fact, From, Told); ++N::Told; !add_all_kqml_received(From, Facts).
@kqml_skip_next +!add_all_kqml_received(From, [_|Facts]) <- !add_all_kqml_received(From, Facts).
@kqml_untell[atomic] +!kqml_received(From, untell, N::Fact, _)
  : .add_nested_source(Fact, From, Told) <- --N::Told.

@kqml_achieve +!kqml_received(From, achieve, N::Goal, _)
  : not .list(Goal) & .add_nested_source(Goal, From, Asked) <- !!N::Asked.
@kqml_achieve_list +!kqml_received(From, achieve, Goals, _) : .list(Goals)
  <- !add_all_kqml_achieve(From, Goals).
@kqml_achieved +!add_all_kqml_achieve(_, []).
@kqml_achieve_next +!add_all_kqml_achieve(From, [N::Goal|Goals])
  <- .add_nested_source(Goal, From, Asked); !!N::Asked; !add_all_kqml_achieve(From, Goals).
@kqml_unachieve[atomic] +!kqml_received(_, unachieve, N::Goal, _) <- .drop_desire(N::Goal).

@kqml_recall +!kqml_received(From, askOne, N::Query, Id)
  : N::Query[|Notes] & .kqml_answer(Query, Notes, Answer) <- .send(From, tell, N::Answer, Id).
@kqml_find_out +!kqml_received(From, askOne, N::Query, Id)
  <- .add_nested_source(Query, From, Test); ?N::Test; .remove_source_annot(Test, Answer);
     .send(From, tell, N::Answer, Id).
@kqml_deny -!kqml_received(From, askOne, N::Query, Id)[error(test_goal_failed)]
  <- .send(From, untell, N::Query, Id).
@kqml_recall_all +!kqml_received(From, askAll, N::Query, Id)
  <- .findall(N::Answer, N::Query[|Notes] & .kqml_answer(Query, Notes, Answer), All);
     .send(From, tell, All, Id).

@kqml_learn +!kqml_received(From, tellHow, Given, _)
  <- .remove_source_annot(Given, Plans); .add_plan(Plans, From).
@kqml_unlearn +!kqml_received(From, untellHow, Labels, _) <- .remove_plan(Labels, From).
@kqml_teach +!kqml_received(From, askHow, Event, Id)
  <- .relevant_plans(Event, Found); .remove_source_annot(Found, Plans);
     .send(From, tellHow, Plans, Id).
@kqml_signal +!kqml_received(From, signal, N::News, _)
  : not .list(News) & .add_nested_source(News, From, Told) <- .signal({+N::Told}, type_signal).
@kqml_error -!kqml_received(_, _, _, _)[error(Error), error_msg(Message)]
  <- .print("Communication error -- ", Error, ": ", Message).
)";

}  // namespace doxa::bdi::agentspeak
