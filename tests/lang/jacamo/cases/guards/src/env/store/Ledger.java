package store;

public class Ledger extends Book {
  @Override
  int fee() {
    return 1;
  }
}
