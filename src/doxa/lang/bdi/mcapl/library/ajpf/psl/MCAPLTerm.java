package ajpf.psl;

import java.util.List;

public interface MCAPLTerm extends Comparable<MCAPLTerm> {
  Object clone();

  String getFunctor();

  List<? extends MCAPLTerm> getTerms();

  int getTermsSize();

  boolean isList();

  boolean isNumeric();

  boolean isString();

  boolean isUnnamedVar();
}
