!visit.

+!visit
  <- .send(barista, achieve, order(tea));
     .wait(served(tea));
     .abolish(served(_));
     .print("thank you").
