!start.

+!start
  <- ?settings(All); .print(All);
     .wait(ready[source(early)] & ready[source(late)]);
     .create_agent(guest, "guest.asl"); .wait(listening);
     whisper; blow; .wait(heard(Level)); .print(Level);
     cartago.term_to_tuple(pair(1, two), Tuple); describe(Tuple, Text); .print(Text);
     cartago.tuple_to_term(plain, Plain); .print(Plain);
     later; .wait(level(9)); .print(done).

+psst <- .print(psst).

{ include("$jacamo/templates/common-cartago.asl") }
