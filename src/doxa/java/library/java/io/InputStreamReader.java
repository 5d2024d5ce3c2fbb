package java.io;

public class InputStreamReader extends Reader {
  public InputStreamReader(FileInputStream stream) {
    super(stream.text);
  }
}
