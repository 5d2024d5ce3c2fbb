import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import library.Trace;

/** Random operations on maps and sets. The order of each is noted after every step. */
public class library_maps {
  static final Random random = new Random(3);
  static Supplier<Object> keys;

  enum Planet {
    A,
    B,
    C,
    D {
      public String toString() {
        return "d";
      }
    },
    E,
    F,
    G
  }

  static Integer value() {
    return random.nextInt(25) == 0 ? null : random.nextInt(6);
  }

  static Map<Object, Integer> some() {
    Map<Object, Integer> some = new LinkedHashMap<>();
    for (int i = random.nextInt(random.nextInt(6) == 0 ? 20 : 4); i > 0; i--) {
      some.put(keys.get(), random.nextInt(6));
    }
    return some;
  }

  static Object operate(Map<Object, Integer> map, int operation) {
    Object key = keys.get();
    Integer value = value();
    switch (operation) {
      case 0:
      case 1:
      case 2:
        return map.put(key, value);
      case 3:
        return map.get(key) + " " + map.getOrDefault(key, -1) + map.containsKey(key)
            + map.containsValue(value);
      case 4:
        return map.remove(key);
      case 5:
        return map.putIfAbsent(key, value);
      case 6:
        return map.computeIfAbsent(key, k -> value);
      case 7:
        return map.computeIfPresent(key, (k, v) -> value);
      case 8:
        return map.compute(key, (k, v) -> v == null || v > 1 ? value : null);
      case 9:
        return map.merge(key, random.nextInt(6), (a, b) -> a.equals(b) ? null : a + b);
      case 10:
        return map.replace(key, value) + " " + map.replace(key, value(), 3);
      case 11:
        return map.remove(key, value);
      case 12:
        map.putAll(some());
        return null;
      case 13:
        if (random.nextInt(6) == 0) {
          map.clear();
        }
        return map.size() + " " + map.isEmpty();
      case 14:
        return map.keySet().remove(key) + " " + map.values().remove(random.nextInt(9))
            + map.keySet().contains(key);
      case 15:
        return map.entrySet().removeIf(entry -> random.nextInt(8) == 0);
      case 16:
        for (Map.Entry<Object, Integer> entry : map.entrySet()) {
          Trace.note(entry.setValue(random.nextInt(6)) + " " + entry);
        }
        return null;
      case 17:
        map.forEach((k, v) -> Trace.note(k + " " + v));
        map.keySet().forEach(Trace::note);
        map.values().forEach(Trace::note);
        map.entrySet().forEach(Trace::note);
        return null;
      case 18:
        map.replaceAll((k, v) -> random.nextInt(6));
        return null;
      case 19:
        return map.equals(new LinkedHashMap<>(map)) + " " + map.equals(some())
            + (key instanceof Enum ? 0 : map.hashCode()) + map.values().equals(map.values());
      case 20:
        Map.Entry<Object, Integer> entry = new AbstractMap.SimpleEntry<>(key, random.nextInt(6));
        return map.entrySet().contains(entry) + " " + map.entrySet().remove(entry);
      default:
        return map.keySet().removeAll(some().keySet()) + " " + map.keySet() + map.values()
            + map.entrySet();
    }
  }

  static void exercise(String name, Supplier<Map<?, ?>> maker) {
    for (int round = 0; round < 4 * Trace.SCALE; round++) {
      Map<Object, Integer> map = (Map<Object, Integer>) maker.get();
      for (int i = 0; i < 50; i++) {
        int operation = random.nextInt(22);
        Trace.of("op " + operation, () -> operate(map, operation));
        Trace.note(map);
      }
      Iterator<Object> cursor = map.keySet().iterator();
      for (int i = 0; i < 6; i++) {
        Trace.of("next", () -> cursor.hasNext() + " " + cursor.next());
        if (random.nextInt(3) == 0) {
          Trace.run("remove", cursor::remove);
        }
        if (random.nextInt(4) == 0) {
          Trace.of("beside", () -> operate(map, 3 + random.nextInt(2)));
        }
      }
      if (!(map instanceof LinkedHashMap)) {
        Trace.run("remove in forEach",
            () -> map.forEach((k, v) -> Trace.note(random.nextInt(4) == 0 ? map.remove(k) : k)));
      }
      if (map instanceof HashMap) {
        Trace.note(((HashMap<?, ?>) map).clone());
      }
      if (map instanceof TreeMap) {
        Trace.note(((TreeMap<?, ?>) map).clone());
      }
      if (map instanceof EnumMap) {
        Trace.note(((EnumMap<?, ?>) map).clone());
      }
      if (map.getClass() == Hashtable.class) {
        Trace.note(((Hashtable<?, ?>) map).clone() + " "
            + Collections.list(((Hashtable<?, ?>) map).keys())
            + Collections.list(((Hashtable<?, ?>) map).elements()));
      }
      Trace.note(map);
    }
    Trace.end(name);
  }

  static Object operate(Set<Object> set, int operation) {
    Object key = keys.get();
    switch (operation) {
      case 0:
      case 1:
      case 2:
        return set.add(key);
      case 3:
        return set.remove(key);
      case 4:
        return set.contains(key) + " " + set.size() + set.isEmpty()
            + set.containsAll(some().keySet());
      case 5:
        return set.addAll(some().keySet());
      case 6:
        return set.removeAll(some().keySet());
      case 7:
        return random.nextInt(6) == 0 && set.retainAll(some().keySet());
      case 8:
        return set.removeIf(item -> random.nextInt(8) == 0);
      case 9:
        if (random.nextInt(6) == 0) {
          set.clear();
        }
        return Arrays.toString(set.toArray());
      default:
        return set.equals(new LinkedHashSet<>(set)) + " " + set.equals(some().keySet())
            + (key instanceof Enum ? 0 : set.hashCode());
    }
  }

  static void exerciseSet(String name, Supplier<Set<?>> maker) {
    for (int round = 0; round < 4 * Trace.SCALE; round++) {
      Set<Object> set = (Set<Object>) maker.get();
      for (int i = 0; i < 40; i++) {
        int operation = random.nextInt(11);
        Trace.of("op " + operation, () -> operate(set, operation));
        Trace.note(set);
      }
      Trace.run("remove in loop", () -> {
        for (Object item : set) {
          if (random.nextInt(4) == 0) {
            set.remove(item);
          }
        }
      });
      if (set instanceof HashSet) {
        Trace.note(((HashSet<?>) set).clone());
      }
      if (set instanceof TreeSet) {
        Trace.note(((TreeSet<?>) set).clone());
      }
      Trace.note(set);
    }
    Trace.end(name);
  }

  static int bound() {
    return random.nextInt(44) - 2;
  }

  static NavigableMap<Object, Integer> narrow(NavigableMap<Object, Integer> map) {
    switch (random.nextInt(5)) {
      case 0:
        return map.descendingMap();
      case 1:
        return map.headMap(bound(), random.nextBoolean());
      case 2:
        return map.tailMap(bound(), random.nextBoolean());
      case 3:
        return map.subMap(bound(), random.nextBoolean(), bound(), random.nextBoolean());
      default:
        return map;
    }
  }

  static void navigate(NavigableMap<Object, Integer> map) {
    int key = bound();
    Trace.note(map);
    Trace.note(map.lowerKey(key) + " " + map.floorKey(key) + map.ceilingKey(key)
        + map.higherKey(key) + map.lowerEntry(key) + map.floorEntry(key) + map.ceilingEntry(key)
        + map.higherEntry(key));
    Trace.of("ends",
        () -> map.firstEntry() + " " + map.lastEntry() + map.firstKey() + map.lastKey()
            + (map.comparator() == null ? 0 : map.comparator().compare(1, 2)));
    Trace.of("head", () -> map.headMap(key));
    Trace.of("tail", () -> map.tailMap(key));
    Trace.of("sub", () -> map.subMap(key, bound()));
    NavigableSet<Object> set = random.nextBoolean() ? map.navigableKeySet()
        : random.nextBoolean()                      ? map.descendingKeySet()
                                                    : new TreeSet<>(map.navigableKeySet());
    Trace.note(set.lower(key) + " " + set.floor(key) + set.ceiling(key) + set.higher(key)
        + set.descendingSet());
    Trace.of("set ends", () -> set.first() + " " + set.last() + set.descendingIterator().next());
    Trace.of("head", () -> set.headSet(key));
    Trace.of("tail", () -> set.tailSet(key));
    Trace.of("sub", () -> set.subSet(key, bound()));
    Trace.of("add", () -> set.tailSet(key, false).add(bound()));
    for (int i = 0; i < 4; i++) {
      int operation = random.nextInt(22);
      Trace.of("op " + operation, () -> operate(map, operation));
    }
    Trace.note(random.nextBoolean() ? map.pollFirstEntry() + " " + set.pollLast()
                                    : map.pollLastEntry() + " " + set.pollFirst());
  }

  record Cell(int x, int y) {}

  static class Mutable {
    int value;

    public int hashCode() {
      return value;
    }

    public boolean equals(Object other) {
      return other instanceof Mutable && ((Mutable) other).value == value;
    }
  }

  static class EqualButUnhashed {
    public boolean equals(Object other) {
      return other instanceof EqualButUnhashed;
    }
  }

  record Move(Planet to, int speed) {}

  static int fibonacci(Map<Integer, Integer> memo, int n) {
    return n < 2 ? n
                 : memo.computeIfAbsent(n, k -> fibonacci(memo, k - 1) + fibonacci(memo, k - 2));
  }

  static void corners() {
    Mutable key = new Mutable();
    Set<Object> set = new HashSet<>();
    set.add(key);
    key.value = 16;
    Trace.note(set.contains(key) + " " + set.add(key) + set.size());
    Object plain = new Object();
    Object unhashed = new EqualButUnhashed();
    for (Set<Object> any : List.<Set<Object>>of(
             new HashSet<>(), new LinkedHashSet<>(), ConcurrentHashMap.newKeySet())) {
      Collections.addAll(any, plain, unhashed, Planet.B, Planet.D, new Move(Planet.A, 1),
          List.of(plain, Planet.C), List.of(unhashed), "text");
      for (Object probe : List.of(plain, new Object(), unhashed, new EqualButUnhashed(), Planet.B,
               Planet.C, new Move(Planet.A, 1), new Move(Planet.B, 1), List.of(plain, Planet.C),
               List.of(unhashed), List.of(new EqualButUnhashed()), "text")) {
        Trace.note(any.contains(probe) + " " + any.remove(probe) + any.size());
      }
    }
    Trace.of("recursion", () -> fibonacci(new HashMap<>(), 5));
    Trace.of("recursion", () -> fibonacci(new TreeMap<>(), 5));
    Trace.of("recursion", () -> fibonacci(new Hashtable<>(), 5));
    Trace.of("sizing", () -> new HashMap<>(-1));
    Trace.of("sizing", () -> new HashSet<>(1, 0));
    Trace.of("sizing", () -> new Hashtable<>(-1));
    Trace.of("sizing", () -> new Hashtable<>(1, 0));
    Trace.of("sizing", () -> new ConcurrentHashMap<>(-1));
    Trace.of("no order", () -> new TreeSet<Object>().add(plain));
    Trace.of("null", () -> new TreeMap<Object, Object>().get(null));
    Trace.of("null", () -> new TreeSet<Object>().add(null));
    Trace.of("null", () -> new Hashtable<>().get(null));
    Map<String, Integer> fixed = Map.of("a", 1, "b", 2, "c", 3);
    Set<String> letters = Set.of("a", "b", "c");
    Trace.note(new TreeSet<>(letters) + " " + new HashMap<>(fixed) + new HashSet<>(letters)
        + fixed.get("b") + fixed.get("z") + fixed.hashCode() + letters.equals(fixed.keySet())
        + Map.copyOf(fixed).equals(fixed) + Set.copyOf(List.of(1, 1))
        + Map.ofEntries(Map.entry(1, 2)) + Map.of() + Set.of());
    Trace.of("twice", () -> Set.of(1, 2, 1));
    Trace.of("twice", () -> Map.of(1, 2, 1, 3));
    Trace.of("null", () -> fixed.get(null));
    Trace.of("null", () -> letters.contains(null));
    Trace.of("fixed", () -> fixed.remove("z"));
    Trace.of("view", () -> fixed.keySet().remove("z"));
    Trace.of("view", () -> fixed.keySet().remove("a"));
    Trace.of("fixed", () -> letters.add("a"));
    Trace.of("fixed", () -> Map.entry(1, 2).setValue(3));
    Properties defaults = new Properties();
    defaults.setProperty("size", "3");
    defaults.put("count", 4);
    Properties properties = new Properties(defaults);
    properties.setProperty("name", "lift");
    Trace.note(properties.getProperty("size") + properties.getProperty("count", "none")
        + properties.stringPropertyNames() + Collections.list(properties.propertyNames())
        + properties.contains("lift"));
    Trace.note(EnumSet.range(Planet.B, Planet.E) + " "
        + EnumSet.complementOf(EnumSet.of(Planet.D, Planet.A)) + EnumSet.allOf(Planet.class)
        + EnumSet.copyOf(List.of(Planet.G, Planet.D))
        + new EnumMap<>(Map.of(Planet.D, 1, Planet.A, 2)));
    List<Map.Entry<String, Integer>> entries =
        new ArrayList<>(new TreeMap<>(new HashMap<>(fixed)).entrySet());
    entries.sort(Map.Entry.comparingByValue(Comparator.reverseOrder()));
    Trace.note(entries);
    entries.sort(Map.Entry.comparingByKey());
    Trace.note(entries);
    Trace.end("corners");
  }

  public static void main(String[] arguments) {
    keys = () -> {
      int n = random.nextInt(40);
      return n % 4 == 0 ? "key" + n
          : n % 4 == 1  ? new Cell(n, -n)
          : n % 4 == 2  ? (Object) (n * 0.37)
                        : (Object) (n * 104729);
    };
    exercise("HashMap", HashMap::new);
    exercise("HashMap with a capacity",
        () -> new HashMap<>(random.nextInt(20), 0.4f + random.nextInt(4) * 0.3f));
    exercise("HashMap of a map", () -> new HashMap<>(some()));
    exercise("LinkedHashMap", () -> new LinkedHashMap<>(some()));
    exercise("LinkedHashMap by access", () -> new LinkedHashMap<Object, Integer>(4, 0.75f, true) {
      protected boolean removeEldestEntry(Map.Entry<Object, Integer> eldest) {
        return size() > 9;
      }
    });
    exercise("Hashtable",
        () -> random.nextBoolean() ? new Hashtable<>(some()) : new Hashtable<>(random.nextInt(9)));
    exercise("Properties", Properties::new);
    exercise("ConcurrentHashMap",
        () -> random.nextBoolean() ? new ConcurrentHashMap<>()
            : random.nextBoolean() ? new ConcurrentHashMap<>(some())
                                   : new ConcurrentHashMap<>(random.nextInt(20)));
    exercise("unmodifiableMap", () -> Collections.unmodifiableMap(some()));
    exercise("singletonMap", () -> Collections.singletonMap(keys.get(), 1));
    exercise("emptyMap", Collections::emptyMap);
    exerciseSet("HashSet",
        () ->
        random.nextBoolean() ? new HashSet<>(some().keySet()) : new HashSet<>(random.nextInt(9)));
    exerciseSet("LinkedHashSet", LinkedHashSet::new);
    exerciseSet("newKeySet", ConcurrentHashMap::newKeySet);
    exerciseSet("singleton", () -> Collections.singleton(keys.get()));
    exerciseSet("unmodifiableSet", () -> Collections.unmodifiableSet(some().keySet()));
    keys = () -> random.nextInt(30) == 0 ? null : random.nextInt(13) * 16;
    exercise("HashMap with collisions", HashMap::new);
    keys = () -> Planet.values()[random.nextInt(7)];
    exercise("EnumMap", () -> new EnumMap<>(Planet.class));
    exerciseSet("EnumSet", () -> EnumSet.noneOf(Planet.class));
    keys = () -> random.nextInt(40);
    exercise("TreeMap", () -> new TreeMap<>(some()));
    exerciseSet("TreeSet", () -> new TreeSet<>(Collections.reverseOrder()));
    for (int i = 0; i < 60 * Trace.SCALE; i++) {
      TreeMap<Object, Integer> map = new TreeMap<>(some());
      map.putAll(some());
      Trace.run("view", () -> navigate(narrow(narrow(map))));
      Trace.note(map);
    }
    Trace.end("ranges");
    corners();
  }
}
