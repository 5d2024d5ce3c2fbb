!start.
+!start : not not true <- .myName(Me) .concat(Me, 1, Name) .create_agent(Name) !(reach(2)).
{ begin mg(reach(X), bc(reach(X), ebdg(reach(X)))) }
+!reach(N) <- .replace("ab", "(a)|[b-d]+", "$1", _); +reach(N).
{ end }
{ begin omc(calm(_), storm, will) } +!calm(1) <- .perceive. { end }
{ sga("+call(X)", "X > 0", answer(X)) }
