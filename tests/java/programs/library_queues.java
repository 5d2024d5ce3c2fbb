import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import library.Trace;

/** Random operations on queues and deques. */
public class library_queues {
  static final Random random = new Random(2);

  static List<Integer> items() {
    List<Integer> items = new ArrayList<>();
    for (int i = random.nextInt(7); i > 0; i--) {
      items.add(random.nextInt(30));
    }
    return items;
  }

  static Object operate(Queue<Integer> queue, int operation) {
    Integer item = random.nextInt(30) == 0 ? null : random.nextInt(30);
    switch (operation) {
      case 0:
        return queue.add(item);
      case 1:
        return queue.offer(item);
      case 2:
        return queue.addAll(items());
      case 3:
        return queue.poll();
      case 4:
        return queue.remove();
      case 5:
        return queue.peek() + " " + queue.element();
      case 6:
        return queue.remove(item);
      case 7:
        return queue.contains(item) + " " + queue.size() + queue.isEmpty();
      case 8:
        return queue.removeIf(x -> x == null || x % 9 == 0);
      case 9:
        return queue.removeAll(items());
      case 10:
        if (random.nextInt(8) == 0) {
          queue.clear();
        }
        return random.nextInt(8) == 0 && queue.retainAll(items());
      case 11:
        queue.forEach(Trace::note);
        return Arrays.toString(queue.toArray()) + Arrays.toString(queue.toArray(new Integer[2]));
      case 12:
        return thin(queue.iterator());
      default:
        return operateOnEnds((Deque<Integer>) queue, operation, item);
    }
  }

  static Object thin(Iterator<Integer> items) {
    while (items.hasNext()) {
      Trace.note(items.next());
      if (random.nextInt(5) == 0) {
        items.remove();
      }
    }
    Trace.run("twice", items::remove);
    return items.next();
  }

  static Object operateOnEnds(Deque<Integer> deque, int operation, Integer item) {
    switch (operation) {
      case 13:
        deque.addFirst(item);
        return deque.offerLast(item);
      case 14:
        deque.addLast(item);
        return deque.offerFirst(random.nextInt(30));
      case 15:
        deque.push(item);
        return null;
      case 16:
        return deque.pop() + " " + deque.removeLast();
      case 17:
        return deque.pollFirst() + " " + deque.pollLast() + deque.removeFirst();
      case 18:
        return deque.peekFirst() + " " + deque.peekLast() + deque.getFirst() + deque.getLast();
      case 19:
        return deque.removeFirstOccurrence(item) + " "
            + deque.removeLastOccurrence(random.nextInt(30));
      default:
        return thin(deque.descendingIterator());
    }
  }

  static void exercise(String name, Supplier<Queue<Integer>> maker) {
    for (int round = 0; round < 8 * Trace.SCALE; round++) {
      Queue<Integer> queue = maker.get();
      int operations = queue instanceof Deque ? 21 : 13;
      for (int i = 0; i < 50; i++) {
        int operation = random.nextInt(operations);
        Trace.of("op " + operation, () -> operate(queue, operation));
        Trace.note(queue);
      }
      if (queue instanceof ArrayDeque) {
        Trace.note(((ArrayDeque<Integer>) queue).clone());
        continue;
      }
      Iterator<Integer> cursor = queue.iterator();
      for (int i = 0; i < 8; i++) {
        Trace.of("next", () -> cursor.hasNext() + " " + cursor.next());
        if (random.nextInt(3) == 0) {
          Trace.run("remove", cursor::remove);
        }
        int operation = random.nextInt(16);
        if (operation < 8) {
          Trace.of("beside " + operation, () -> operate(queue, operation));
        }
      }
      Trace.note(queue);
    }
    Trace.end(name);
  }

  public static void main(String[] arguments) {
    exercise("ArrayDeque", () -> new ArrayDeque<>(items()));
    exercise("LinkedList", LinkedList::new);
    exercise("PriorityQueue", () -> new PriorityQueue<>(items()));
    exercise("PriorityQueue with ties",
        () -> new PriorityQueue<>(3, Comparator.comparingInt(x -> x % 5)));
    exercise("PriorityQueue of a set",
        () -> new PriorityQueue<>(new TreeSet<>(items()).descendingSet()));
    exercise("ConcurrentLinkedQueue", () -> new ConcurrentLinkedQueue<>(items()));
    Trace.of("no order", () -> new PriorityQueue<Object>().add(new int[0]));
    Trace.of("capacity", () -> new PriorityQueue<Object>(0));
    Trace.end("failures");
  }
}
