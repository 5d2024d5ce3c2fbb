// There is one cake, for whoever orders first.
cake.

@serve[atomic]
+!order(Drink)[source(Guest)] : cake
  <- -cake;
     +first(Guest);
     .send(Guest, tell, served(Drink)).

+!refund(Guest) <- .print("sorry, ", Guest).
