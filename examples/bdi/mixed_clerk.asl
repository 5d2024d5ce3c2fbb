// Charges for an order and passes it on, without asking whether it can be met.
+!order(Item) <- charge(Item); .send(packer, achieve, packed(Item)).
