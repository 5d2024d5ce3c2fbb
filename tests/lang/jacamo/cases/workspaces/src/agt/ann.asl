!start.

+!start
  <- makeArtifact(first, "Sign"); makeArtifact(second, "Sign", []); !where;
     createWorkspace(north); createWorkspace("/main/south");
     joinWorkspace(north, North); createWorkspace("../north/attic"); !where;
     makeArtifact(post, "Sign", [], Post); !where;
     !!elsewhere; .wait(moved); !where;
     !!fresh; .wait(told);
     joinWorkspace(attic, _); lookupArtifact("../attic/console", Console); .print(Console);
     lookupArtifact("/main/north/post", Same); .print(Post, " ", Same);
     lookupArtifactByType("Sign", ByType)[wid(North)]; .print(ByType);
     getCurrentArtifacts(Names)[wsp("/main/north")]; .print(Names);
     lookupArtifact(workspace, Board)[wsp(north)]; focus(Board);
     .findall(artifact(A, B, C), artifact(A, B, C), Made); .print(Made);
     .findall(W, childWsp(W), Children); .print(Children);
     .wait(focusing(Board, _, _, _, _, _)); quitWorkspace(North);
     .findall(W, joinedWsp(_, _, W), Joined); .print(Joined);
     .findall(N, focusing(_, N, _, _, _, _), Focused); .print(Focused).

+!elsewhere <- joinWorkspace("/main/south"); makeArtifact(flag, "Sign"); !where; +moved.
+!fresh <- !where; +told.
+!where <- where(Place); .print(Place).
