package cartago;

public class ArtifactConfig {
  public static final ArtifactConfig DEFAULT_CONFIG = new ArtifactConfig();

  private final Object[] values;

  public ArtifactConfig(Object... values) {
    this.values = values;
  }

  public Object[] getValues() {
    return values;
  }
}
