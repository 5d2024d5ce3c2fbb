!start.

+!start
  <- joinWorkspace("/main/track", _); lookupArtifact(horn, Horn); focus(Horn);
     .send(coach, tell, listening).

+psst <- .print(psst).
+toot <- ?level(Level); .print(toot, Level); .send(coach, tell, heard(Level)).
