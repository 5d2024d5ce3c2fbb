package java.io;

import doxa.io.Disk;
import doxa.io.Text;

/** It can only be given to a reader. */
public class FileInputStream implements Closeable {
  final Text text;

  public FileInputStream(String path) throws FileNotFoundException {
    this(new File(path));
  }

  public FileInputStream(File file) throws FileNotFoundException {
    text = new Text(Disk.read(file.name$()));
  }

  public void close() throws IOException {
    text.close();
  }
}
