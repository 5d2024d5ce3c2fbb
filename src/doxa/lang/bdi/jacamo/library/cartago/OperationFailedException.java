package cartago;

public class OperationFailedException extends RuntimeException {}
