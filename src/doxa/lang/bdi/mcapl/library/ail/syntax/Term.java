package ail.syntax;

import ajpf.psl.MCAPLTerm;

public interface Term extends Unifiable, MCAPLTerm {
  boolean hasVar(Term variable);

  boolean isArithExpr();

  boolean isLiteral();

  boolean isPredicate();

  boolean isVar();

  @Override
  Term strip_varterm();
}
