waiting([]).

// Without "atomic", a second request could be handled before the first is noted.
@request[atomic]
+!request[source(Clerk)] : waiting(Queue)
  <- .concat(Queue, [Clerk], Longer);
     -+waiting(Longer);
     if (Queue == []) { .send(Clerk, achieve, print_job) }.

@release[atomic]
+!release : waiting([_|Rest])
  <- -+waiting(Rest);
     if (Rest = [Next|_]) { .send(Next, achieve, print_job) }.
