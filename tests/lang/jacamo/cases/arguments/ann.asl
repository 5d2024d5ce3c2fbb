!start.

+!start
  <- makeArtifact(probe, "Probe", [], Id);
     for (.member(V, [1, -128, 128, 3000000000, 3000000001, 0.5, 0.1, a, "b", true, f(1, "x"), [1], Id])) {
       kind(V, K); .print(K)
     };
     !try(whole(7, _)); !try(whole(700, _)); !try(whole(0.5, _)); !try(whole(a, _)); !try(whole(1, 1));
     !try(real(7, _)); !try(real(0.5, _)); !try(real(0.1, _));
     !try(boxed(7, _)); !try(boxed(700, _));
     !try(truth(true, _)); !try(truth(1, _)); !try(words(["a"], _));
     !try(count(_)); !try(count(_, 1, 2, 3));
     for (.range(I, 0, 10)) { give(I, R); .print(R) };
     give(9, List); size(List, Size); .print(Size);
     two(A, B); .print(A, B); !twice;
     silent(S); if (.ground(S)) { .print(bound) } else { .print(free) }.

+!try(whole(X, _)) : X == 1 <- whole(1, 1).
+!try(whole(X, _)) <- whole(X, Y); .print(whole(X, Y)).
+!try(real(X, _)) <- real(X, Y); .print(real(X, Y)).
+!try(boxed(X, _)) <- boxed(X, Y); .print(boxed(X, Y)).
+!try(truth(X, _)) <- truth(X, Y); .print(truth(X, Y)).
+!try(words(X, _)) <- words(X, Y); .print(words(X, Y)).
+!try(count(_)) <- count(Y); .print(Y).
+!try(count(_, A, B, C)) <- count(Y, A, B, C); .print(Y).
-!try(_)[error(E), env_failure_reason(R)] <- .print(E, " ", R).

+!twice <- two(X, X); .print(X).
-!twice[error(E), bind_param_error(_, V)] <- .print(E, " cannot bind").
