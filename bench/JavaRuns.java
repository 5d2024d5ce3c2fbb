import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.Writer;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * JavaRuns FOLDER FILE... compiles and runs each file in this one JVM, leaves its output in
 * FOLDER/NAME.out, and prints its path. In a file that is itself in FOLDER, the lines that javac
 * refuses are blanked; if that does not mend it, the file is passed over.
 */
public class JavaRuns {
  static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  static final StandardJavaFileManager FILES =
      JAVAC.getStandardFileManager(null, null, StandardCharsets.UTF_8);

  static boolean compile(Path file, Path folder) throws Exception {
    // The JLS converts each operand of + as it comes; in javac 17 only "inline" does so.
    List<String> options = List.of("-nowarn", "-proc:none", "-Xmaxerrs", "10000",
        "-XDstringConcat=inline", "-XDshould-stop.ifError=FLOW", "-sourcepath",
        file.getParent().toString(), "-d", folder.resolve("classes").toString());
    for (int round = 0; round < 8; round++) {
      DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
      var units = FILES.getJavaFileObjects(file);
      if (JAVAC.getTask(Writer.nullWriter(), FILES, found, options, null, units).call()) {
        return true;
      }
      List<String> lines = Files.readAllLines(file);
      for (Diagnostic<?> each : found.getDiagnostics()) {
        int line = (int) each.getLineNumber() - 1;
        if (each.getKind() == Diagnostic.Kind.ERROR) {
          if (!file.startsWith(folder) || line < 0 || lines.get(line).endsWith("{")) {
            return false;
          }
          lines.set(line, "");
        }
      }
      Files.write(file, lines);
    }
    return false;
  }

  static byte[] run(String name, Path folder) throws Exception {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    System.setOut(new PrintStream(output, true, StandardCharsets.UTF_8));
    try (var loader = new URLClassLoader(new URL[] {folder.resolve("classes").toUri().toURL()})) {
      loader.loadClass(name).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
    } catch (InvocationTargetException e) {
      System.out.println("uncaught");
    }
    return output.toByteArray();
  }

  public static void main(String[] words) throws Exception {
    PrintStream console = System.out;
    Path folder = Path.of(words[0]);
    Files.createDirectories(folder.resolve("classes"));
    for (String word : List.of(words).subList(1, words.length)) {
      String name = Path.of(word).getFileName().toString().replace(".java", "");
      try {
        if (compile(Path.of(word), folder)) {
          Files.write(folder.resolve(name + ".out"), run(name, folder));
          console.println(word);
        }
      } catch (RuntimeException | LinkageError e) {
        System.err.println(word + ": javac has failed: " + e.getClass().getName());
      }
    }
  }
}
