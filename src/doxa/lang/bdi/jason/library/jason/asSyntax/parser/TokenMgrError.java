package jason.asSyntax.parser;

public class TokenMgrError extends Error {
  public TokenMgrError() {}

  public TokenMgrError(String message, int reason) {
    super(message);
  }
}
