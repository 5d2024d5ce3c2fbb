package cartago;

public interface IBlockingCmd {
  void exec();
}
