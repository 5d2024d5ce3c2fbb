#pragma once

#include <string>

#include "support/random_text.hpp"

namespace doxa::labs {

/// Writes small valid specifications that use every construct of the language.
class RandomSpecification {
 public:
  /// Without `faults`, nothing can go wrong in a run.
  RandomSpecification(Random& random, bool faults) : random_(random), faults_(faults) {}

  std::string text() {
    return random_text(
        "system {\n  environment = e: @i; cell[2]: @k; u: undef\n  spawn = B: @b, A: @a\n}\n"
        "stigmergy S { link = @L  v: @j; p, q: @k, 0 }\n"
        "agent A {\n  interface = x: @j; own[2, 1]: 0\n  stigmergies = S\n  Behavior = @B\n"
        "  Sub = @P\n}\n"
        "agent B {\n  interface = x: @k\n  stigmergies = S\n  Behavior = @B\n  Sub = @P\n}\n"
        "@m check {\n  P1 = always @Q\n  P2 = eventually @Q\n  P3 = finally @Q\n  @f\n"
        "  P6 = between (@Q) and (@Q), thereIs @Q\n  P7 = between (@Q) and (@Q), always @Q\n}\n",
        [this](char symbol) { return forms_of(symbol); }, random_);
  }

 private:
  Forms forms_of(char symbol) const {
    switch (symbol) {
      case 'a':
        return {{"1", "1", "2", "2", "3"}, 5};
      case 'b':
        return {{"0", "1", "1"}, 3};
      case 'i':
        return {{"0", "1", "0..2", "[-1, 2]"}, 4};
      case 'j':
        return {{"0", "id", "1", "id", "undef", "id % 2..2"}, 6};
      case 'k':
        return {{"0", "0", "1", "-1", "2", "undef"}, 6};
      case 'n':
        return {{"0", "1", "2", "-1", "3", "-2"}, 6};
      case 'c':
        return {{"=", "!=", "<", "<=", ">", ">="}, 6};
      case 'm':
        return {{"", "", "assume { M = forall A a, x of a @c @n or e = 0 }"}, 3};
      case 'f':
        return {{"", "P4 = fairly @Q\n  P5 = fairly_inf @Q"}, 2};
      case 'L':
        return {{"true", "true", "id of 1 @c id of 2", "abs(id of c1 - id of c2) = 1",
                 "x of 1 @c x of 2 or e = 1", "v of 2 @c @n", "[0..2] = 1",
                 faults_ ? "cell[x of 2] = 0" : "p of 1 @c q of 2"},
                8};
      case 'Q':
        return {{"e @c @n", "v of 0 @c @n", "forall A a, x of a @c @n", "exists A a, v of a @c @n",
                 "forall A a, forall A b, v of a = v of b and p of b = p of a", "u @c @n or e = 0",
                 "exists B b, forall A a, x of b @c q of a", "cell[1] @c e",
                 faults_ ? "e = 0 or cell[e] = 0" : "!(cell[0] = 0)"},
                9};
      case 'V':
        return {{"e", "x", "v", "p", "q", "cell[@I]", "@n", "@n", "id", "e", "x", "v", "u"}, 13};
      case 'I':
        return {{"0", "1", "id % 2", "x % 2", faults_ ? "e" : "min(abs(e), 1)", "v % 2"}, 6};
      case 'E':
        return {{"@V", "@V", "(@E + @E) % 3", "(@E - 1) % -2", "min(@E + 1, 2)", "max(@E - 1, -2)",
                 "(if @C then @E else @E)", "[0..2]", "[@n..min(@V, 2)]", "abs(@E)", "-@V : 2",
                 "(@E * @E) / 3 % 4", "(x of 0)", faults_ ? "@V : @V" : "@V : -3",
                 faults_ ? "@V % @V" : "@V % (abs(@V) + 1)",
                 faults_ ? "(@V * 9000 + 1) * 2" : "@V / -2",
                 faults_ ? "(own[@I, 0] of (@V + 0))" : "(v of id)"},
                2};
      case 'C':
        return {{"@V @c @V", "@V @c @n", "@E @c @n", "(@C and @C)", "(@C or @C)",
                 "(@C or @C and @C)", "!(@C)", "(@V)", "x + 1 @c @V", "abs(e) @c @n"},
                2};
      case 'T':
        return {{"e <--", "x <-", "v <~", "v <~", "p <~", "q <~", "u <--", "cell[@I] <--"}, 8};
      case 'S':
        return {{"@T @E", "@T @E", "@T @V", "v, q <~ @E, @E", "e, cell[@I] <-- @E, @E"}, 5};
      case 'K':
        return {
            {"{ @S; @S }", "{ t, s := @E, @E; @S; @T t - s }", "{ k[] := pick 1; @T x of k[0] }",
             "{ k[] := pick 2 A where x of 2 @c v of 1; e <-- k[@I] }",
             "{ t := count A a, (v of a) @c @V; @T t }",
             "{ t := forall A a, exists B b, (x of a) @c (p of b) or a = id; @T t }"},
            6};
      case 'P':
        return {{"@S", "@S", "@K", "Skip", "(x < 3 -> x <- x + 1)", "(v > -2 -> v <~ v - 1)",
                 "(@C -> @P)", "(@C -> @P)", "(@C => @P)", "(@P; @P)", "(@P ++ @P)", "(@P || @P)",
                 "(@C -> @P || @P)", "(@P ++ Nil)"},
                7};
      default:
        return {{"@P", "@P; Behavior", "(@P ++ Sub); Behavior", "@C => (@P; Behavior)",
                 "Sub; (@C -> Behavior ++ @P)", "@C -> @P; Sub"},
                6};
    }
  }

  Random& random_;
  bool faults_;
};

}  // namespace doxa::labs
