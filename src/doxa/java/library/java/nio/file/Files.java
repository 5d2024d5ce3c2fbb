package java.nio.file;

import doxa.io.Disk;
import doxa.io.Text;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

public final class Files {
  private Files() {}

  public static boolean exists(Path path) {
    return path.toFile().exists();
  }

  public static String readString(Path path) throws IOException {
    String text = Disk.find(path.toFile().name$());
    if (text == null) {
      throw new NoSuchFileException(path.toFile().name$().path());
    }
    return text;
  }

  public static List<String> readAllLines(Path path) throws IOException {
    return new Text(readString(path)).lines();
  }

  public static Stream<String> lines(Path path) throws IOException {
    return readAllLines(path).stream();
  }
}
