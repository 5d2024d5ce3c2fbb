package doxa.lang;

/**
 * Marks a library's class or method whose own reads and writes are no reason to switch threads. It
 * must see to that itself, or keep only what is the same in whichever order threads come.
 */
public @interface Untraced {}
