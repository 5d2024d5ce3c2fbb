// Keeps an eye on the heater, and hears from the gardener.

-heater(on) <- +alarm; .print("The heater is off!").
+watered <- .print("Good night.").
