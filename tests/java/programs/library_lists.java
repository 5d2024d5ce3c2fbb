import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import library.Trace;

/** Random operations on each kind of list, its views and its iterators. */
public class library_lists {
  static final Random random = new Random(1);

  static Integer item() {
    return random.nextInt(25) == 0 ? null : random.nextInt(12);
  }

  static List<Integer> items() {
    List<Integer> items = new ArrayList<>();
    for (int i = random.nextInt(5); i > 0; i--) {
      items.add(item());
    }
    return items;
  }

  static Object operate(List<Integer> list, int operation, boolean hasNegatives) {
    int index = random.nextInt(list.size() + 2) - (hasNegatives && random.nextInt(20) == 0 ? 1 : 0);
    Integer item = item();
    List<Integer> other = items();
    switch (operation) {
      case 0:
      case 1:
      case 2:
        return list.add(item);
      case 3:
        list.add(index, item);
        return null;
      case 4:
        return list.get(index);
      case 5:
        return list.set(index, item);
      case 6:
        return list.remove(index);
      case 7:
        return list.remove(item);
      case 8:
        return list.indexOf(item) + " " + list.lastIndexOf(item) + list.contains(item);
      case 9:
        return list.addAll(other);
      case 10:
        return list.addAll(index, other);
      case 11:
        return list.removeAll(other);
      case 12:
        return index < 2 && list.retainAll(other);
      case 13:
        return list.removeIf(x -> x == null || x == index);
      case 14:
        list.replaceAll(x -> x == null ? 0 : (x + 5) % 12);
        return null;
      case 15:
        list.sort(Comparator.nullsFirst(Comparator.comparing(x -> x / 3)));
        return null;
      case 16:
        return list.containsAll(other) + " " + list.equals(other) + list.hashCode()
            + list.isEmpty();
      case 17:
        return Arrays.toString(list.toArray()) + Arrays.toString(list.toArray(new Integer[3]))
            + list.toArray(Integer[] ::new).length;
      case 18:
        if (index < 2) {
          list.clear();
        }
        return null;
      default:
        list.forEach(Trace::note);
        return list.equals(new LinkedList<>(list));
    }
  }

  static Object step(ListIterator<Integer> cursor) {
    switch (random.nextInt(8)) {
      case 0:
        return cursor.previous();
      case 1:
        cursor.remove();
        return null;
      case 2:
        cursor.set(item());
        return null;
      case 3:
        cursor.add(item());
        return null;
      case 4:
        return cursor.hasNext() + " " + cursor.hasPrevious() + cursor.nextIndex()
            + cursor.previousIndex();
      default:
        return cursor.next();
    }
  }

  static void exercise(String name, Supplier<List<Integer>> maker, boolean hasViews) {
    for (int round = 0; round < 6 * Trace.SCALE; round++) {
      List<Integer> list = maker.get();
      boolean hasNegatives = !(list instanceof Vector);
      for (int i = 0; i < 40; i++) {
        int operation = random.nextInt(20);
        Trace.of("op " + operation, () -> operate(list, operation, hasNegatives));
        Trace.note(list);
      }
      for (int i = 0; i < 5; i++) {
        Trace.run("cursor", () -> {
          ListIterator<Integer> cursor = list.listIterator(random.nextInt(list.size() + 2));
          for (int j = 0; j < 8; j++) {
            Trace.of("step", () -> step(cursor));
            if (random.nextInt(12) == 0) {
              int operation = random.nextInt(20);
              Trace.of("beside " + operation, () -> operate(list, operation, false));
            }
          }
        });
      }
      for (int i = 0; hasViews && i < 4; i++) {
        Trace.run("view", () -> {
          int from = random.nextInt(list.size() + 1);
          List<Integer> view = list.subList(from, from + random.nextInt(5));
          for (int j = 0; j < 5; j++) {
            int operation = random.nextInt(20);
            Trace.of("view " + operation, () -> operate(view, operation, true));
            Trace.note(list);
          }
          list.add(1);
          view.size();
        });
      }
      Trace.run("remove in loop", () -> {
        for (Integer item : list) {
          if (random.nextInt(4) == 0) {
            list.remove(item);
          }
        }
      });
      Trace.run("remove by iterator", () -> {
        for (Iterator<Integer> all = list.iterator(); all.hasNext();) {
          if (all.next() == null) {
            all.remove();
          }
        }
      });
      Trace.note(list);
    }
    Trace.end(name);
  }

  static void legacy() {
    Stack<Integer> stack = new Stack<>();
    for (int i = 0; i < 300 * Trace.SCALE; i++) {
      int index = random.nextInt(stack.size() + 2);
      Integer item = item();
      int operation = random.nextInt(12);
      Trace.of("stack " + operation, () -> {
        switch (operation) {
          case 0:
            return stack.push(item);
          case 1:
            return stack.pop();
          case 2:
            return stack.peek() + " " + stack.empty() + stack.search(item);
          case 3:
            stack.addElement(item);
            return stack.clone();
          case 4:
            return stack.elementAt(index);
          case 5:
            stack.setElementAt(item, index);
            return null;
          case 6:
            stack.removeElementAt(index);
            return null;
          case 7:
            stack.insertElementAt(item, index);
            return null;
          case 8:
            return stack.removeElement(item);
          case 9:
            return stack.firstElement() + " " + stack.lastElement() + stack.indexOf(item, index);
          case 10:
            if (index == 3) {
              stack.removeAllElements();
            } else if (index < 7) {
              stack.setSize(index);
            }
            return null;
          default:
            return Collections.list(stack.elements());
        }
      });
      Trace.note(stack);
    }
    Trace.of("capacity", () -> new Vector<Integer>(-1));
    Trace.of("capacity", () -> new ArrayList<Integer>(-1));
    Trace.of("elements", () -> new Vector<Integer>(2, 2).elements().nextElement());
    ArrayList<Integer> list = new ArrayList<>(List.of(1, 2));
    list.ensureCapacity(50);
    list.trimToSize();
    Trace.note(list.clone());
    Trace.note(new LinkedList<>(list).clone());
    CopyOnWriteArrayList<Integer> copying = new CopyOnWriteArrayList<>(new Integer[] {1, 2});
    Trace.note(copying.addIfAbsent(2) + " " + copying.addIfAbsent(3) + copying.clone());
    Trace.end("Stack");
  }

  static class Squares extends AbstractList<Integer> {
    public int size() {
      return 5;
    }

    public Integer get(int index) {
      return Objects.checkIndex(index, 5) * index;
    }
  }

  public static void main(String[] arguments) {
    exercise("ArrayList", () -> new ArrayList<>(items()), true);
    exercise("LinkedList", () -> new LinkedList<>(items()), true);
    exercise("Vector", () -> new Vector<>(items()), true);
    exercise("CopyOnWriteArrayList", () -> new CopyOnWriteArrayList<>(items()), false);
    exercise("asList", () -> Arrays.asList(item(), item(), item(), item()), true);
    exercise("unmodifiableList", () -> Collections.unmodifiableList(items()), true);
    exercise("synchronizedList", () -> Collections.synchronizedList(items()), true);
    exercise("List.of", () -> List.copyOf(List.of(1, 2, 3, 4).subList(0, random.nextInt(5))), true);
    exercise("toList", () -> items().stream().toList(), true);
    exercise("emptyList", Collections::emptyList, true);
    exercise("singletonList", () -> Collections.singletonList(item()), true);
    exercise("nCopies", () -> Collections.nCopies(random.nextInt(4), item()), true);
    exercise("AbstractList", Squares::new, true);
    legacy();
  }
}
