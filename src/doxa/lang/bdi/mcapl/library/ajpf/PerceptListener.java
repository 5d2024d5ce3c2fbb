package ajpf;

public interface PerceptListener {
  String getListenerName();

  void perceptChanged();

  void perceptChanged(String agent);
}
