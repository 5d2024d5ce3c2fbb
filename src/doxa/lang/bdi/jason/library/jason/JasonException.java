package jason;

public class JasonException extends Exception {
  public JasonException() {}

  public JasonException(String message) {
    super(message);
  }
}
