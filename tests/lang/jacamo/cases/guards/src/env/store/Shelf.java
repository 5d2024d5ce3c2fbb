package store;

import cartago.ARTIFACT_INFO;
import cartago.Artifact;
import cartago.GUARD;
import cartago.INTERNAL_OPERATION;
import cartago.OPERATION;
import cartago.OUTPORT;
import cartago.OpFeedbackParam;
import cartago.OperationException;
import java.util.LinkedList;

@ARTIFACT_INFO(outports = {@OUTPORT(name = "books")})
public class Shelf extends Artifact {
  private final LinkedList<Object> items = new LinkedList<>();
  private int room;

  void init(int size) {
    room = size;
  }

  @OPERATION(guard = "hasRoom")
  void put(Object item) {
    items.add(item);
  }

  @GUARD
  boolean hasRoom(Object item) {
    return items.size() < room;
  }

  @OPERATION
  void take(OpFeedbackParam<Object> item) {
    await("holds", 1);
    item.set(items.removeFirst());
  }

  @GUARD
  boolean holds(int count) {
    return items.size() >= count;
  }

  @OPERATION
  void report(int amount, OpFeedbackParam<Object> total) {
    try {
      execLinkedOp("books", "enter", amount, total);
    } catch (OperationException refused) {
      total.set(refused.getMessage());
    }
  }

  @OPERATION
  void close() {
    execInternalOp("countDown", 2);
  }

  @INTERNAL_OPERATION
  void countDown(int from) {
    for (int left = from; left >= 0; left--) {
      await_time(20);
      signal("left", left);
    }
  }
}
