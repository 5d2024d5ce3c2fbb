package ail.syntax;

/** It matches anything, and keeps no binding. */
public class UnnamedVar extends VarTerm {
  public UnnamedVar() {
    super("_");
  }

  @Override
  public boolean isUnnamedVar() {
    return true;
  }

  @Override
  public UnnamedVar clone() {
    return this;
  }

  @Override
  public boolean equals(Object other) {
    return other == this;
  }
}
