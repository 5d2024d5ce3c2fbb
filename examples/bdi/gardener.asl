// Waters the plants until the soil is wet.

!tend.

+!tend : soil(dry) <- water; !tend.
+!tend : soil(wet) <- .send(guard, tell, watered).
