package cartago;

public class ArtifactNotAvailableException extends CartagoException {
  public ArtifactNotAvailableException() {}

  public ArtifactNotAvailableException(String message) {
    super(message);
  }
}
