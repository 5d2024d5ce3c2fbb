import java.util.*;

public class library_scanner {
  public static void main(String[] args) {
    String text = " 12 -7\t+003 1.5 .5e1 2. x9 99999999999 2147483647 -\r\nrest of it\n\n last ";
    Scanner words = new Scanner(text);
    while (words.hasNext()) {
      System.out.println(words.hasNextInt() ? "int " + words.nextInt()
          : words.hasNextDouble() ? "real " + words.nextDouble() : "word " + words.next());
    }
    Scanner lines = new Scanner("1\r\n  a b\n\nc\n");
    System.out.println(lines.nextInt() + "[" + lines.nextLine() + "]");
    try {
      lines.nextInt();
    } catch (InputMismatchException e) {
      System.out.println("mismatch");
    }
    while (lines.hasNextLine()) {
      System.out.println("[" + lines.nextLine() + "]");
    }
    for (Runnable use : List.<Runnable>of(lines::nextLine, lines::next, lines::nextInt,
        () -> { lines.close(); lines.hasNext(); })) {
      try {
        use.run();
      } catch (RuntimeException e) {
        System.out.println(e);
      }
    }
  }
}
