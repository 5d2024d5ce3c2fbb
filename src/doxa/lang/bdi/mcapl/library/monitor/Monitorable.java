package monitor;

public interface Monitorable {
  String getLogFilePath();

  String getProtocolName();

  String getTraceExpressionPath();

  void manageProtocolViolation();
}
