package cartago;

public @interface LINK {}
