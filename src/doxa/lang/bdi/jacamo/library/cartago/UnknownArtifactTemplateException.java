package cartago;

public class UnknownArtifactTemplateException extends CartagoException {
  public UnknownArtifactTemplateException() {}

  public UnknownArtifactTemplateException(String message) {
    super(message);
  }
}
