package doxa.util;

import java.util.Map;
import java.util.Objects;

public abstract class AbstractEntry<K, V> implements Map.Entry<K, V> {
  public boolean equals(Object other) {
    return other instanceof Map.Entry
        && Objects.equals(getKey(), ((Map.Entry<?, ?>) other).getKey())
        && Objects.equals(getValue(), ((Map.Entry<?, ?>) other).getValue());
  }

  public int hashCode() {
    return Objects.hashCode(getKey()) ^ Objects.hashCode(getValue());
  }

  public String toString() {
    return getKey() + "=" + getValue();
  }
}
