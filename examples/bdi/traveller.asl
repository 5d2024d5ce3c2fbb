!travel.

+!travel : free(N) & N > 0 <- book; +seated.
+!travel <- +walks.
-!travel <- +walks.

{ include("$jacamo/templates/common-cartago.asl") }
