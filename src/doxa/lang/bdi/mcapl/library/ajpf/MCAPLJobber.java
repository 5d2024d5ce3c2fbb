package ajpf;

public interface MCAPLJobber extends Comparable<MCAPLJobber> {
  String getName();

  void do_job();
}
