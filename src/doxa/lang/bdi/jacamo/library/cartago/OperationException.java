package cartago;

public class OperationException extends CartagoException {
  public OperationException() {}

  public OperationException(String message) {
    super(message);
  }
}
