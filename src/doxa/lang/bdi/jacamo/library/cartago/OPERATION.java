package cartago;

public @interface OPERATION {}
