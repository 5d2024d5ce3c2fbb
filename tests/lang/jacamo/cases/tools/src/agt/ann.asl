!start.

+!start
  <- own; makeArtifact("My-kit", "Kit", [5, 0.5], _)[wsp(main)];
     makeArtifact(kit, "Kit", [5, 0.5], Kit); focus(Kit); .count(twin(_), Two); .print(Two);
     read(Text); .print(Text); ?kit(A, B, C, D); .count(twin(_), One); .print([A, B, C, D, One]);
     spawn(Shape); .print(Shape);
     observeProperty(kit, Copy)[aid(Kit)]; open(Copy, First, All); .print(First);
     cartago.array_to_list(All, Atoms); .length(Atoms, Length); .print(Length);
     !convert;
     makeArtifact(latch, "cartago.tools.Latch"); !!opener; waitForSet; .print(open);
     makeArtifact(gate, "cartago.tools.Barrier", [2]); !!hitter; waitForAll; .print(all);
     out(pair, 1, a); out(pair, 2, b); rd(pair, 2, Second); inp(pair, Oldest, _); rdp(pair, Left, _);
     .print([Second, Oldest, Left]);
     makeArtifact(clock, "cartago.tools.Clock", [], Clock); focus(Clock); setFrequency(50);
     ?nticks(Ticks); .print(Ticks); stop.

+!convert <- cartago.tuple_to_term(plain, _).
-!convert <- .print(refused).
+!opener <- set.
+!hitter <- hit; hit.

{ include("$jacamo/templates/common-cartago.asl") }
