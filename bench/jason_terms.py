"""AgentSpeak programs that are dense in terms, and in the actions and functions on them.

A program is a few cases, each a plan that prints its results or its error. The arguments are mostly
of the right kind. A variable that may be printed while it is free is called Free1, Free2 and so
on, since the comparison does not tell those names apart. The rules write _1 for Free1.
"""

import random
import re

CASES = 4

# Each $name stands for one of that rule's texts. The first ones are the likeliest.
RULES: dict[str, list[str]] = {
    "int": ["1", "2", "0", "3", "-1", "5", "7", "-4"],
    "number": ["$int", "$int", "$int", "2.5", "-0.5", "0.1", "1.5e-4", "1e10", "12345678.5", ".25",
               "3e19", "0.49999999999999994", "2147483648", "-7.5", "1e-3", "9007199254740993"],
    "atom": ["a", "b", "c", "ab", "true", "false", "'A b'", "self", "priority", "z_9"],
    "string": ['"a"', '"ab"', '"a b"', '"banana"', '""', '"b"', '"an"', '"Ab1"', '"école"',
               '"straße ΟΔΟΣ"', '"x😀y"', r'"t\tn\nq\"s\\"', '"1.5"', '"a!"', '"é"', '"a$"'],
    "free": ["_0", "_8", "_"],
    "note": ["a", "b", "s(1)", "s(2)", "source(self)", "source(bob)", "t(a,1)", "t(b,2)", "3",
             '"n"', "source(bob)[source(tom)]"],
    "notes": ["$note", "$note,$note", "$note,$note,$note"],
    "sought": ["$note", "s(_1)", "source(_2)", "_3", "s(_4)", "t(_1,2)", "source(_5)", "t(_4,_5)"],
    "wanted": ["$sought", "$sought,$sought", "$sought|_6", "$sought,$sought,$sought", "|_6"],
    "structure": ["p($small)", "p($small,$small)", "q($term)", "p($small)[$notes]", "~p($small)",
                  "p[$notes]", "~q", "ns::p($small)", "~p($small)[$notes]", "ns::q"],
    "small": ["$int", "a", "b", "$int", "$string", "$number"],
    "code": ["{+!g($small)}", "{+b($small)}", "{a; !b($small); ?c}", "{-+b(1); .print(a)}",
             "{@l +!g : a & not b <- !h; +c}", "{+!g <- if (a) {b; c} else {d}}", "{p :- q | r}",
             "{for (a) {b}; while (c) {d}}", "{a |&| b; c ||| d}", "(a & b & c)", "(a | not b)",
             "(1 < a)", "{-?g[x]}", "{+<b; +>c; --d; !!e}"],
    "term": ["$small", "$atom", "$structure", "$list", "$number", "$string", "$structure",
             "$small", "$atom", "$list", "$free", "$code"],
    "item": ["$small", "$small", "$atom", "$structure", "$small", "$small", "$atom", "$structure",
             "[$small]", "[]", "$term"],
    "list": ["[$item,$item,$item]", "[$item,$item]", "[$int,$int,$int,$int]", "[$item]", "[]",
             "[a,b,a,c]", "[$string,$string,$string]", "[$structure,$structure,$structure]",
             "[$item,$item|_7]", "[$item|[$item]]"],
    "numbers": ["[$number,$number,$number]", "[$int,$int]", "[]", "[$int,a,$number]", "[-1,-2]"],
    "sum": ["$operand $operator $operand", "$operand", "$function",
            "$operand $operator $operand $operator $operand", "-($sum)"],
    "operand": ["$number", "N", "$int", "$int", "($sum)", "$function", "-N", "+N"],
    "operator": ["+", "-", "*", "/", "mod", "div", "**"],
    "function": ["math.$rounding($number)", "math.$rounding($sum)", "math.$summary($numbers)",
                 "math.min($operand,$operand)", "math.max($operand,$operand)", ".length($Text)",
                 ".length($List)", ".count($query)", "math.pi", "math.$summary($Number)",
                 "math.$rounding($Number)"],
    "rounding": ["round", "abs", "floor", "ceil", "sqrt"],
    "summary": ["sum", "average", "mean", "median", "std_dev", "min", "max"],
    "relation": ["<", "==", ">", "<=", ">=", "\\==", "="],
    "pattern": ["p(_1)", "_1", "p(_1)[$wanted]", "_1[$wanted]", "~_1", "_2::_1", "ns::p(_1)",
                "[_1|_2]", "p(_1,_1)", "q(_1)", "~p(_1)[$wanted]", "[_1,_2|_3]", "$term",
                "p[$wanted]", "ns::_1"],
    "other": ["p(_7)", "_7", "p(_7)[$offered]", "_7[$offered]", "~_7", "_8::_7", "[_7|_8]",
              "p(_7,2)"],
    "offered": ["$note,s(_8)", "$note|_0", "_8,$note", "$notes", "source(_8),t(a,_8)|_0"],
    "query": ["p(_1)", "p(_1)[$wanted]", "q(_1,_2)", "r(_1)", "~p(_2)", "ns::p(_1)", "q(_2,_1)",
              "r(_1)[$wanted]", "p($int)", "lib::len([a,b],_1)", "q(_1,_1)", "none", "any(_2)"],
    "test": ["$query", "$query", "_1 = $int", "_2 = $small", ".member(_1,[$int,$int,$int])",
             "_1 $relation $int", "not $query", "not ($formula)", "($formula)", ".length(ab,_2)",
             ".length([a],_2)", ".nth($int,[a,b],_2)", ".range(_2,1,2)", "true", "false",
             ".count($query,_2)", ".count($query) > 1", ".findall(_1,$query,_3)", ".ground(_1)"],
    "formula": ["$test & $test", "$test", "$test | $test", "$test & $test & $test",
                "$test & $test | $test"],
    "regex": ['"a"', '"an"', '" "', '"[ab]"', '"a|n"', '"."', '"a*"', '"(a)(n)"', '"^."', '"a$"',
              '""', '"[^a]+"', '"n?a"', '"[a-c]{2}"', '"é"', '"*"', '"a.*?a"', '"[.]"', '"(b|x)"'],
    "replacement": ['"x"', '""', '"<$0>"', '"$1"', '"é"', '"$"', r'"\\"'],
    "format": ['"%s"', '"%s and %s"', '"%.2f"', '"%8.3f|"', '"%-6s|"', '"%d"', '"%e"', '"%b"',
               '"100%%"', '"%,.0f"', '"%+07.1f"', '"%2$s"', '"%S"', '"%.1s"', '"%q"', '"%"'],
    "source": ['"p(1,[a|[b]])"', '"1+2"', '"a b"', '"{+!g : a <- b}"', '"a & b | c"', '"p[b,a]"',
               '"a+1"', '"[1>2]"', '"not not a"', '"- -1"', '"p()"', '"if"', '"ns::~p"', '"a#"',
               '"-2**2"', '"2**3**2"', '"1e3"', '""', '"[a|b]"', '"a = b = c"', '"p(a))"',
               r'"\"a\""', '"true[a]"', '"1 & 2"', '"p(x) :- q"', '"begin"', '"A::b::c"', '"1."'],
    "type": ["atom", "literal", "list", "string", "number", "ground", "structure"],
    "change": [".set.add(S,$item)", ".set.add_all(S,$List)", ".set.remove(S,$item)",
               ".set.union(S,$List)", ".set.intersection(S,$List)", ".set.difference(S,$List)",
               ".set.add(S,$small)", ".set.clear(S)"],
    "turn": [".queue.add(S,$small)", ".queue.add_all(S,$List)", ".queue.remove(S,_)",
             ".queue.add_all(S,[5,3,4,1,2])", ".queue.head(S,_1)", ".queue.clear(S)"],
    "entry": [".map.put(S,$small,$item)", ".map.put(S,a,$item)", ".map.get(S,a,_1,none)",
              ".map.remove(S,$small,_2)", ".map.get(S,$small,_1)", ".map.clear(S)"],
    "view": [".length(S,_9)", ".findall(X,.member(X,S),_9)", ".term2string(S,_9)", ".empty(S)",
             ".member($small,S)", ".findall(X,.type(S,X),_9)", ".set.to_list(S,_9)",
             ".queue.to_list(S,_9)", ".findall(X,.map.key(S,X),_9)", ".set.copy(S,_9); S == _9",
             ".findall(X,.map.value(S,X),_9)", ".queue.copy(S,_9)", ".map.copy(S,_9)"],
    # These can have several solutions.
    "search": [".member($pattern,$List)", ".member(_1,$List)", ".nth(_1,$List,_2)",
               ".nth(_1,$Text,$Text)", ".prefix(_1,$List)", ".suffix(_1,$List)",
               ".sublist(_1,$List)", ".prefix($Text,$Text)", ".suffix(_1,$Text)",
               ".sublist([_1,_2],$List)", ".range(_1,$Int,$Int)", ".range(_1,$Int,$Int,$step)",
               ".substring($Text,$Text,_1)", ".substring($Text,$Text,_1,_2)", ".belief($query)",
               ".range($Number,$Int,$Int)", ".prefix(_1,$Text)"],
    "step": ["2", "-1", "-2", "a", "1.5"],
    "call": [
        ".concat($List,$List,$Result)", ".concat($Text,$term,$term,$Result)",
        ".concat($List,$List,$List,$Result)", ".nth($Int,$List,$Result)",
        ".nth($Int,$Text,$Result)",
        ".reverse($List,$Result)", ".reverse($Text,$Result)", ".length($term,$Result)",
        ".empty($term)", ".delete($Int,$List,$Result)", ".delete($Int,$Int,$List,$Result)",
        ".delete($Int,$Text,$Result)", ".delete($Int,$Int,$Text,$Result)",
        ".delete($pattern,$List,$Result)", ".delete($regex,$Text,$Result)", ".sort($List,$Result)",
        ".min($List,$Result)", ".max($List,$Result)", ".min(_1,$formula,$Result)",
        ".max(f(_2,_1),$query,$Result)", ".union($List,$List,$Result)",
        ".intersection($List,$List,$Result)", ".difference($List,$List,$Result)",
        ".substring($Text,$Text)", ".substring(_9,$Text,$Int)", ".substring($Text,_9,$Int,$Int)",
        ".upper_case($Text,$Result)", ".lower_case($Text,$Result)",
        ".replace($Text,$regex,$replacement,$Result)", ".replace($Text,$Text,$Text,$Result)",
        ".term2string($term,$Result)", ".term2string(_9,$source)", ".term2string(_9,$term)",
        ".$type($term)", ".type($term,_9)", ".type($term,$type)", ".copy_term($term,$Result)",
        ".rename_apart($term,$Result)", ".add_annot($term,$note,$Result)",
        ".add_annot($structure,$note,_1[$wanted])", ".add_nested_source($term,$atom,$Result)",
        ".remove_source_annot($term,$Result)", "$structure =.. _9", "$term =.. [_1,_2,_3]",
        "_9 =.. [$atom,$List,[$notes]]", "_9 =.. [$term,$term,$term]", "_8::_9 =.. [ns,p,[1],[]]",
        ".printf($format,$term,$term)", ".printf($format,$number)",
        '.log($level,$term," ",$term)', '.println($term," ",$term)',
        'T = $term; .puts("#{T} #{a}#{1a} #{")', ".puts($Text,$Result)",
        'T = $small; .puts("<#{T}>",_9)', ".shuffle([$term],$Result)", ".random([$term],$Result)",
        ".set_random_seed($Int)"],
    "level": ["info", "fine", "finer", "finest", "fines", "3"],
    "case": [
        "$call", "$call", "$call", "$call", "$call", "$call",
        ".findall([_1,_2],$search,_9)", "$search", "N = $Number; _9 = $sum",
        "N = $Number; .eval(_9,$sum $relation $sum)", ".eval(_9,$term $relation $term)",
        "$pattern = $term", "$pattern = $structure", "$structure = $pattern", "$pattern = $other",
        "p[$wanted] = p[$notes]", "p[$wanted] = p[$offered]", "T = $structure; _9 = T[$notes]",
        ".findall([_1,_2,_3,_4,_5,_6],$query,_9)", ".findall(f(_1,_2),$formula,_9)",
        "?(true & $formula)", ".setof(_1,$formula,_9)", ".count($formula,_9)", ".eval(_9,$formula)",
        ".findall(_1,$term,_9)", ".setof(B,B[$wanted],_9)", ".setof(S::B,S::B[s(_)],_9)",
        ".set.create(S); $change; $change; $change; _8 = S; $view",
        ".queue.create(S,$atom); $turn; $turn; $turn; _8 = S; $view",
        ".queue.create(S,priority); $turn; $turn; $turn; _8 = S; $view",
        ".map.create(S); $entry; $entry; $entry; _8 = S; $view"],
    "belief": ["p($int).", "p($int)[$notes].", "q($int,$small).", "~p($int).", "ns::p($int).",
               "ns::p($int)[$notes].", "p($small)[$notes]."],
    "rule": ["r(X) :- p(X) & not q(X,_).", "r(X)[$notes] :- q(X,_) | q(_,X).", "r($int).",
             "r(X)[s(Y)] :- q(X,Y).", "r(X + 1) :- p(X).", "any(_).", "r(X) :- .member(X,[1,2])."],
}
# These are of the kind that they name, but not always.
USUAL = {"List": "$list", "Text": "$string", "Int": "$int", "Number": "$number", "Result": "_9"}

# The message of a failed constraint shows a Java map, and that of a missing value lists names.
FRAME = """\
lib::len([],0).
lib::len([_|T],N + 1) :- lib::len(T,N).
-!case(N)[error(E),error_msg(M)] : .member(E,[wrong_arguments,internal_action,unknown,ia_failed])
  & not .substring("Ungrounded",M) <- .print(N," ",E," ",M).
-!case(N)[error(E)] <- .print(N," ",E).
"""


def _expand(text: str, chance: random.Random, depth: int = 0) -> str:
    def choose(match: re.Match[str]) -> str:
        name = match.group(1)
        if name not in RULES and name not in USUAL:
            return match.group()
        if name in USUAL:
            return _expand(USUAL[name] if chance.random() < 0.88 else "$term", chance, depth + 1)
        options = RULES[name][:2] if depth > 5 else RULES[name]
        slope = 0 if name in ("call", "case", "search") else 1
        weights = [1 + slope * (len(options) - i) / len(options) for i in range(len(options))]
        return _expand(chance.choices(options, weights)[0], chance, depth + 1)

    return re.sub(r"\$([A-Za-z]+)", choose, text)


def _case(number: int, chance: random.Random) -> str:
    """Its plan; or that and one for a subgoal, which prints in its place."""
    kind = chance.random()
    text = _expand("$case" if kind < 0.88 else "$pattern" if kind < 0.94 else "$formula", chance)
    shown = "".join(f'," ",{name}' for name in sorted(set(re.findall(r"\b_\d\b", text))))
    opening, printing = f"+!case({number}) <-", f".print({number}{shown})."
    if kind < 0.88:
        plan = f"{opening} {text}; {printing}"
    elif kind < 0.94:
        goal = _expand("$structure" if chance.random() < 0.6 else "$term", chance)
        plan = f"{opening} !sub({number},{goal}).\n+!sub({number},{text}) <- {printing}"
    else:
        plan = f"{opening} !sub({number}).\n+!sub({number}) : {text} <- {printing}"
    return re.sub(r"\b_(\d)\b", r"Free\1", plan)


def program(seed: int) -> str:
    chance = random.Random(f"terms {seed}")
    lines = [_expand(kind, chance) for kind in ["$belief"] * 6 + ["$rule"] * 3]
    lines += ["!main.", f"+!main <- {'; '.join(f'!case({i})' for i in range(CASES))}."]
    lines += [_case(i, chance) for i in range(CASES)]
    return "\n".join(lines) + "\n" + FRAME
