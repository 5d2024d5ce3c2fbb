package cartago;

public @interface OUTPORT {}
