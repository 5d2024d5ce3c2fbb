import jacamo.infra.JaCaMoLauncher;
import jacamo.infra.JaCaMoRuntimeServices;
import jacamo.util.Config;
import jason.infra.local.RunLocalMAS;
import jason.runtime.RuntimeServicesFactory;
import java.io.File;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Runs a project with no window and no port, until its agents have been silent for a while. */
public final class JacamoRuns {
  private static final long SILENCE = 2500;
  private static volatile long lastHeard;

  private JacamoRuns() {}

  private static final class Application extends JaCaMoLauncher {
    void launch(String[] arguments, String jar) throws Exception {
      RuntimeServicesFactory.set(new JaCaMoRuntimeServices(this));
      Config.get().put(Config.JACAMO_JAR, jar);
      Config.get().put(Config.MOISE_JAR, jar);
      init(arguments);
      listen();
      create();
      start();
    }
  }

  private static final class Project extends RunLocalMAS {
    void launch(String[] arguments) throws Exception {
      init(arguments);
      listen();
      create();
      start();
    }
  }

  private static void listen() {
    Logger.getLogger("")
        .addHandler(
            new Handler() {
              @Override
              public void publish(LogRecord record) {
                lastHeard = System.currentTimeMillis();
                if (record.getSourceClassName().startsWith("jason.stdlib.print")) {
                  String agent = record.getLoggerName().replaceAll(".*\\.", "");
                  System.out.println("[" + agent + "] " + record.getMessage());
                }
              }

              @Override
              public void flush() {}

              @Override
              public void close() {}
            });
  }

  /** The arguments are the project, a jar of JaCaMo's templates, and a file of log settings. */
  public static void main(String[] given) throws Exception {
    String[] arguments = {new File(given[0]).getName(), "--no-net", "--log-conf", given[2]};
    if (given[0].endsWith(".jcm")) {
      new Application().launch(arguments, given[1]);
    } else {
      new Project().launch(arguments);
    }
    for (lastHeard = System.currentTimeMillis();
        System.currentTimeMillis() < lastHeard + SILENCE; ) {
      Thread.sleep(100);
    }
    Runtime.getRuntime().halt(0);
  }
}
