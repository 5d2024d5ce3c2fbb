!play.
+!play <- .random([1, 2], X); +rolled(X); !bet(X).
+!bet(_) <- +called(1).
+!bet(_) <- +called(2).
won :- rolled(X) & called(X).
