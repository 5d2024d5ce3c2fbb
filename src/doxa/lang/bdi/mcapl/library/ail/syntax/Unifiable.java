package ail.syntax;

public interface Unifiable extends Cloneable {
  boolean apply(Unifier bindings);

  Object clone();

  boolean isGround();

  Unifiable strip_varterm();

  boolean unifies(Unifiable other, Unifier bindings);
}
