package doxa.jason;

/** What AgentSpeak adds to the table of terms. */
final class Forms {
  static final int VARIABLE = 0;
  static final int NUMBER = 1;
  static final int STRING = 2;
  static final int LITERAL = 3;
  static final int LIST = 4;
  static final int NEGATED = 5;
  static final int SCOPED = 6;
  static final int ANNOTATED = 7;
  static final int ARITHMETIC = 8;
  static final int RELATION = 9;
  static final int AND = 10;
  static final int OR = 11;
  static final int NOT = 12;
  static final int RULE = 13;
  static final int EVENT = 14;
  static final int BODY = 15;
  static final int PLAN = 16;
  static final int OTHER = 17;

  /** The names of the operators, in the order of ArithmeticOp. */
  static final String OPERATORS = " + - * / mod math.pow $div";

  private Forms() {}

  static native int kind(int term);

  /** `kind` is from SCOPED to RULE, and neither ARITHMETIC nor RELATION. */
  static native int join(int kind, int[] parts);

  static native int function(String name, int[] arguments);

  /** Its value, if it has one. The symbol is as a program spells it. */
  static native int operation(String symbol, int[] operands);

  static native String print(int term);
}
