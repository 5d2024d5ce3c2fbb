!sail.
+!sail <- hoist; .broadcast(tell, under_way); !steer.
+!steer <- +port; -port; !steer.
