package java.io;

import java.util.stream.Stream;

public class BufferedReader extends Reader {
  public BufferedReader(Reader source) {
    super(source.text$());
  }

  public String readLine() throws IOException {
    return open().line();
  }

  public Stream<String> lines() {
    return text$().lines().stream();
  }
}
