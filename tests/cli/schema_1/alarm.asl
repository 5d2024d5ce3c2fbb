!guard.
+!guard <- +armed; .asserta(quiet); +done.
