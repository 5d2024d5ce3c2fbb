+!report : speed(S, How) & ~tired & team(T)[since(Y)]
  <- .my_name(Me); .print(Me, S, How, T, Y); .send(coach, tell, ready).

{ include("$jacamo/templates/common-cartago.asl") }
