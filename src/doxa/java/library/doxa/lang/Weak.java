package doxa.lang;

/**
 * Marks a field that does not keep its object in a snapshot: it is null there unless something else
 * reaches the object. Caches and iterators' stamps use it, so that they do not tell states apart.
 */
public @interface Weak {}
