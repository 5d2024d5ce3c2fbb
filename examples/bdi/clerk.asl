!work.

+!work <- .send(spooler, achieve, request).

+!print_job
  <- +printing;
     .wait(100);
     -printing;
     +done;
     .send(spooler, achieve, release).
