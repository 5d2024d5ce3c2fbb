!start.

+!start
  <- .wait(focusing(_, gate, _, _, _, _));
     !show(joinedWsp(_, _, _)); !show(focusing(_, _, _, _, _, _)); !show(count(_)); !show(label(_));
     ?far::count(Far)[|Notes]; .print(Far, Notes);
     ?joined(hall, Hall); ?focused(hall, tally, Tally); .print(Hall, " ", Tally);
     add(2)[artifact_id(Tally)]; !show(count(_));
     far::add(1); ?far::count(Now); .print(Now);
     add(0)[artifact_name(tally), wsp(hall)];
     +count(5); !show(count(_)); -count(5); !show(count(_));
     .abolish(count(_)); !show(count(_));
     far::mark(1); far::mark(2); far::mark(3); far::unmark(2);
     .findall(M, far::mark(M, _), Marks); .print(Marks);
     ring[wid(Hall)]; !show(rung(_, _));
     focus(Tally); !show(label(_));
     other::focus(Tally); add(7)[aid(Tally)];
     stopFocus(Tally)[wid(Hall)]; .wait(not focusing(Tally, _, _, _, _, _));
     add(1)[aid(Tally)]; !show(count(_)); !show(focusing(_, _, _, _, _, _));
     .findall(E, seen(E), Events); .reverse(Events, InOrder);
     for (.member(E, InOrder)) { .print(E) }.

+!show(Pattern) <- .findall(Pattern[|Notes], Pattern[|Notes], All); .print(All).

@a[atomic] +N::count(X)[|Notes] <- .count(seen(_), I); +seen(e(I, plus, N, X, Notes)).
@b[atomic] -N::count(X)[|Notes] <- .count(seen(_), I); +seen(e(I, minus, N, X, Notes)).
@c[atomic] +rung(Who, What)[|Notes] <- .count(seen(_), I); +seen(e(I, rung, Who, What, Notes)).

{ include("$jacamo/templates/common-cartago.asl") }
{ include("$jacamoJar/templates/common-moise.asl") }
