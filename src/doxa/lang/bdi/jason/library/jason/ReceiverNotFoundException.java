package jason;

public class ReceiverNotFoundException extends Exception {
  private final String receiver;

  public ReceiverNotFoundException(String message, String receiver) {
    super(message);
    this.receiver = receiver;
  }

  public String getReceiver() {
    return receiver;
  }
}
