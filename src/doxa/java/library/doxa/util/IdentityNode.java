package doxa.util;

import doxa.lang.Hashing;
import doxa.lang.Model;

/**
 * An entry whose key's hash depends on identities. Java finds it only by a key that depends on the
 * same ones, whatever equals() says.
 */
final class IdentityNode<K, V> extends HashNode<K, V> {
  private final Object[] identities;

  IdentityNode(int hash, K key, V value) {
    super(hash, key, value);
    identities = Model.hashesByIdentity(key) ? null : Hashing.identitiesIn(key);
  }

  boolean holds(Object other) {
    if (other == null || Model.hashesByIdentity(other)) {
      return other == key;
    }
    if (!super.holds(other)) {
      return false;
    }
    Object[] theirs = Hashing.identitiesIn(other);
    if (identities == null || theirs == null) {
      return identities == theirs;
    }
    return includes(identities, theirs) && includes(theirs, identities);
  }

  HashNode<K, V> copy() {
    return new IdentityNode<K, V>(hash, key, value);
  }

  private static boolean includes(Object[] all, Object[] some) {
    for (Object wanted : some) {
      int at = 0;
      while (at < all.length && all[at] != wanted) {
        at++;
      }
      if (at == all.length) {
        return false;
      }
    }
    return true;
  }
}
