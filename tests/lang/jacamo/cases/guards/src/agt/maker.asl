!start.

+!start
  <- put(a); put(b); put(3); in(taken, N); .print(N);
     report(1, Unlinked); .print(Unlinked);
     lookupArtifact(shelf, Shelf); lookupArtifact(ledger, Ledger);
     linkArtifacts(Shelf, books, Ledger);
     report(2, Two); .print(Two); report(-1, Refused); .print(Refused); report(4, Four); .print(Four);
     close.

@tick[atomic] +left(N) <- .print(left(N)).

{ include("$jacamo/templates/common-cartago.asl") }
