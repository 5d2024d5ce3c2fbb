package cartago;

public class WorkspaceNotFoundException extends CartagoException {
  public WorkspaceNotFoundException() {}

  public WorkspaceNotFoundException(String message) {
    super(message);
  }
}
