!start.

+!start <- take(A); take(B); take(C); .print([A, B, C]); out(taken, 3).

{ include("$jacamo/templates/common-cartago.asl") }
