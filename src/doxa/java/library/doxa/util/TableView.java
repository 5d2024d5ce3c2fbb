package doxa.util;

/** The keys, values or entries of a table. */
interface TableView extends AnyOrder {
  boolean isConcurrent();
}
