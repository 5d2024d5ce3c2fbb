package cartago;

public @interface GUARD {}
