package cartago;

public class CartagoException extends Exception {
  public CartagoException() {}

  public CartagoException(String message) {
    super(message);
  }
}
