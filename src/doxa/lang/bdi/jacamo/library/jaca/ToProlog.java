package jaca;

public interface ToProlog {
  String getAsPrologStr();
}
