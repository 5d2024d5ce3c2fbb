package ail.util;

public class AILexception extends Exception {
  public AILexception() {}

  public AILexception(String message) {
    super(message);
  }

  public AILexception(String message, Exception cause) {
    super(message, cause);
  }
}
