package doxa.window;

/**
 * Marks a library's class that only draws. In it and its subclasses, a member that is not declared
 * does nothing and gives an {@link Unknown}. So does a native method, which stands for all its
 * overloads and gives an unknown value of its own type. A field is left out of the state unless it
 * can decide something. One native method of any other class can be marked so too.
 */
public @interface Inert {}
