package ajpf.util;

public class AJPFException extends Exception {
  public AJPFException() {}

  public AJPFException(String message) {
    super(message);
  }
}
