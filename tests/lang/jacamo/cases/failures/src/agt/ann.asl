!start.

+!start
  <- !try(makeArtifact(till, "Till", [0])); !try(makeArtifact(till, "Till", [1, 2]));
     makeArtifact(till, "Till", [10], Id); !try(makeArtifact(till, "Till", [10]));
     focus(Id);
     !try(refuse); !cash; !try(explain(5)); !try(crash); !cash; !try(rest); !cash;
     !try(swallow); !cash; !try(hope); !try(secret); !cash;
     !try(missing(1, a)); !try(rest(1)); !try(rest(1)[artifact_id(Id)]);
     !try(rest[colour(red)]); !try(rest[wsp(nowhere)]); !try(rest[artifact_name(none), wsp(main)]);
     !try(rest[artifact_name(none)]); !try(missing[wsp(main)]);
     !try(focusWhenAvailable(later)); !try(focusWhenAvailable(till));
     !try(joinWorkspace("/main/nowhere")); !try(inp(nothing));
     !look; disposeArtifact(Id); !cash; !try(rest); !try(rest[artifact_id(Id)]);
     !try(focus(Id)); !try(disposeArtifact(Id)).

+!cash <- .findall(X, cash(X) | debt(X), All); .print(All).

+!look <- lookupArtifact(none, _).
-!look[error_msg(M)] <- .print(M).

+!try(Action) <- Action; .print(Action, " succeeds").
-!try(Action)[error(E), error_msg(M)|Rest]
  <- .findall(R, .member(R, Rest) & R =.. [_, F, _, _] & not .substring("code", F) & F \== source, Reasons);
     .print(Action, ": ", E, ", ", M, ", ", Reasons).
