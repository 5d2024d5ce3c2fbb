package ail.util;

import doxa.lang.Model;
import java.io.IOException;

public class AILSocketClient {
  public AILSocketClient() throws IOException {
    this(0);
  }

  public AILSocketClient(int port) throws IOException {
    throw Model.unsupported("a socket to another program");
  }
}
