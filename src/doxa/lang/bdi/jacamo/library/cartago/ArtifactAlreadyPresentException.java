package cartago;

public class ArtifactAlreadyPresentException extends CartagoException {
  public ArtifactAlreadyPresentException() {}

  public ArtifactAlreadyPresentException(String message) {
    super(message);
  }
}
