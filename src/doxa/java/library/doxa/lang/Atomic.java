package doxa.lang;

/** Marks a library's method during which no other thread runs, even if it calls users' code. */
public @interface Atomic {}
