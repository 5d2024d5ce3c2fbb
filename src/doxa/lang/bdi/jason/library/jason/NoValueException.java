package jason;

public class NoValueException extends JasonException {
  public NoValueException() {}

  public NoValueException(String message) {
    super(message);
  }

  public NoValueException(String message, Exception cause) {
    super(message, cause);
  }
}
