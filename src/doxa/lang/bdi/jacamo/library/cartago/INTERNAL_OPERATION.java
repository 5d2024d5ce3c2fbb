package cartago;

public @interface INTERNAL_OPERATION {}
