package jason;

public class RevisionFailedException extends JasonException {
  public RevisionFailedException() {}

  public RevisionFailedException(String message) {
    super(message);
  }

  public RevisionFailedException(String message, Exception cause) {
    super(message, cause);
  }
}
