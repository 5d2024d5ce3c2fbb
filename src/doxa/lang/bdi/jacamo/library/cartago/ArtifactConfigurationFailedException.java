package cartago;

public class ArtifactConfigurationFailedException extends CartagoException {
  public ArtifactConfigurationFailedException() {}

  public ArtifactConfigurationFailedException(String message) {
    super(message);
  }
}
