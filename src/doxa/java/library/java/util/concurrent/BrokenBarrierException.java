package java.util.concurrent;

public class BrokenBarrierException extends Exception {
  public BrokenBarrierException() {}
}
