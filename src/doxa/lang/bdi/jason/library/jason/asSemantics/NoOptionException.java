package jason.asSemantics;

import jason.JasonException;

public class NoOptionException extends JasonException {
  public NoOptionException(String message) {
    super(message);
  }
}
