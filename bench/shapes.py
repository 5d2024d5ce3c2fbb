"""Models that grow in one direction each, to measure loading and to try the limits on input.

A shape fills the slots of its language's smallest model. In a filling, the text between « and » is
written once for each $i from 0 to $n - 1, with $j for $i + 1.
"""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from string import Template

ISPL_AGENT = """Vars: x : 0..3; ${variables} end Vars
  Actions = {go${actions}};
  Protocol: ${protocol} Other : {go}; end Protocol
  Evolution: x = ${value} if ${guard}; ${evolution} end Evolution"""
ISPL_OTHER = ("Agent B$i Vars: y : boolean; end Vars Actions = {go}; "
              "Protocol: Other : {go}; end Protocol "
              "Evolution: y = true if Action = go; end Evolution end Agent\n")
GWENDOLEN_OTHER = ":name: b$i :Initial Beliefs: :Initial Goals: :Plans:\n"

# For each language: the text of each file, the model first, and what the slots hold by default.
FRAMES: dict[str, tuple[dict[str, str], dict[str, str]]] = {
    "can": ({"m.can": """// Initial belief bases
1. pp${beliefs}
// External events
ee${events}
// Plan library
ee : ${context} <- ${body}.
ee : qq <- aa.
${plans}
// Actions description
aa : true <- <{}, {qq${added}}>
${actions}"""}, {"context": "pp", "body": "aa"}),
    "ispl": ({"m.ispl": "Agent Ann " + ISPL_AGENT + """
end Agent
${agents}
Evaluation p if ${atom}; ${atoms} end Evaluation
InitStates Ann.x = 0${initial}; end InitStates
Groups g = {Ann${members}}; end Groups
Formulae ${formula}; end Formulae"""},
             {"value": "1", "guard": "x = 0", "atom": "Ann.x = 1", "formula": "AF p"}),
    "labs": ({"m.labs": """system { environment = e[${cells}]: 0 spawn = Ann: ${agents} ${spawn} }
agent Ann {
  interface = x: 0${variables}
  Behavior = ${process}
  ${definitions}
}
${types}
check { P = always ${predicate} }"""},
             {"cells": "2", "agents": "1", "process": "x <- 1",
              "predicate": "forall Ann a, x of a < 2"}),
    "omas": ({"m.omas": """${declarations}
bound ${bound};
agent Ann { fact Pp, Qq; action go when ${condition} { ${effects} } ${members} }
start 1 of Ann;
property p: ${formula};"""},
             {"bound": "1", "condition": "!Pp(self)", "effects": "add Pp(self);",
              "formula": "EF Pp(_)"}),
    "gwendolen": ({"m.gwen": """GWENDOLEN :name: ann
:Initial Beliefs: p ${beliefs}
:Reasoning Rules: r :- ${query}; ${rules}
:Initial Goals: g [perform] ${goals}
:Plans: +!g [perform] : {B r${guard}} <- +q${deeds}; ${plans}
${agents}""", "m.psl": "1: ${psl}"}, {"query": "p", "psl": "<> B(ann, q)"}),
    "agentspeak": ({"m.asl": """p. ${clauses}
!g.
+!g : ${context} <- ${body}."""}, {"context": "p", "body": "+q"}),
    "mas2j": ({"m.mas2j": "MAS m { agents: ${agents} }", "a.asl": "p."}, {}),
    "ail": ({"m.ail": "mas.agent.1.file = a.gwen\n${lines}",
             "a.gwen": "GWENDOLEN :name: ann :Initial Beliefs: :Initial Goals: :Plans:"}, {}),
    "jpf": ({"m.jpf": "target = ail.util.AJPF_w_AIL\ntarget.args = a.ail, a.psl, 1",
             "a.ail": "mas.file = a.gwen", "a.psl": "1: <> B(ann, p)",
             "a.gwen": "GWENDOLEN :name: ann :Initial Beliefs: p :Initial Goals: :Plans:"}, {}),
    "goal": ({"m.gl": """init module {
  knowledge { r :- ${query}. ${knowledge} }
  beliefs { p. ${beliefs} }
  goals { q${goals}. }
  actionspec { go@int { pre { r } post { q } } ${actions} }
}
main module [exit=nogoals] { program { ${macros} ${rule} } }
${modules}"""}, {"query": "p", "rule": "if bel(p) then go."}),
    "env": ({"m.ail": "env = m.env\nmas.file = a.gwen\n",
             "a.gwen": "GWENDOLEN :name: ann :Initial Beliefs: :Initial Goals: g [perform] "
                       ":Plans: +!g [perform] : {True} <- go;",
             "m.env": "facts p ${facts}; ${clauses}\naction go if ${query} do ${effects};"},
            {"query": "p", "effects": "+q"}),
}


@dataclass(frozen=True)
class Shape:
    language: str
    name: str
    fillings: dict[str, str]
    levels: int = 1  # Of nesting, that each repetition adds.

    def write(self, folder: Path, size: int) -> list[str]:
        """Writes the files, and returns the arguments that name them to doxa."""
        def repeated(match: re.Match[str]) -> str:
            return "".join(match[1].replace("$i", str(i)).replace("$j", str(i + 1))
                           for i in range(size))

        files, defaults = FRAMES[self.language]
        if "properties.txt" in self.fillings:
            files = {**files, "m.txt": self.fillings["properties.txt"]}
        for name, frame in files.items():
            slots = dict.fromkeys(re.findall(r"\$\{(\w+)\}", frame), "")
            text = Template(frame).safe_substitute({**slots, **defaults, **self.fillings})
            text = re.sub("«(.*?)»", repeated, text.replace("$n", str(size)), flags=re.DOTALL)
            (folder / name).write_text(text + "\n")
        arguments = [str(folder / next(iter(files)))]
        for name in {"m.psl", "m.txt"} & set(files):
            arguments += ["-p", str(folder / name)]
        return arguments


def shape(language: str, name: str, properties: str = "", /, **fillings: str) -> Shape:
    """`properties` is the text of a file for -p."""
    return Shape(language, name, {**fillings, "properties.txt": properties} if properties
                 else fillings)


def counting(levels: int, plain: Shape) -> Shape:
    return replace(plain, levels=levels)


# These have no limit but the size of the file.
WIDE = [
    shape("can", "beliefs", beliefs="«, b$i»"),
    shape("can", "belief bases", beliefs="\n«1$i0. pp\n»"),
    shape("can", "external events", events="«, e$i»", plans="«e$i : pp <- aa.\n»"),
    shape("can", "plans for one event", plans="«ee : b$i <- aa.\n»", added="«, b$i»"),
    shape("can", "a chain of events", body="e0",
          plans="«e$i : pp <- aa; e$j.\n»e$n : pp <- aa."),
    shape("can", "a chain of goals", body="e0",
          plans="«e$i : pp <- goal(qq, e$j, !pp).\n»e$n : pp <- aa."),
    shape("can", "actions in a row", body="aa«; a$i»", actions="«a$i : true <- <{}, {b$i}>\n»"),
    shape("can", "parallel branches", body="aa« || aa»"),
    shape("can", "a long context", context="pp« & !b$i | qq»", added="«, b$i»"),
    shape("ispl", "agents", agents=f"«{ISPL_OTHER}»", initial="« and B$i.y = false»",
          members="«, B$i»", formula="AG GK(g, p or !p)"),
    shape("ispl", "variables", variables="«v$i : boolean;\n»", initial="« and Ann.v$i = false»"),
    shape("ispl", "values of a type", variables="v : {w«, w$i»};", guard="x = 0« or v = w$i»"),
    shape("ispl", "actions", actions="«, a$i»", protocol="«x = 1 : {a$i};\n»",
          evolution="«x = 2 if Action = a$i;\n»"),
    shape("ispl", "atoms and formulas", atoms="«p$i if Ann.x + 1 < $i;\n»", formula="«AF p$i;\n»p"),
    shape("ispl", "a long sum", variables="v : 0..1;", value="v« + v - x»"),
    shape("ispl", "a long product", variables="v : 0..1;", value="v« * v»"),
    shape("ispl", "a long xor", variables="v : boolean; w : boolean;",
          guard="(v« ^ w ^ v») = true"),
    shape("ispl", "brackets to the left", guard="«(»x = 0« or x + 1 = $i)»"),
    shape("ispl", "a long formula", formula="p« and EX p or p»"),
    shape("ispl", "a file of formulas", "«f$i: AG (p -> Ann.x < $i)\n»"),
    shape("ispl", "a file of sentences", "«Whenever p, eventually Ann.x < $i.\n»"),
    shape("ispl", "a long formula in a file", "p« & Ann.x != $i | p»"),
    shape("ispl", "a long sentence", "always p« and Ann.x != $i or p»"),
    shape("ispl", "a long coalition", "<<Ann«, B$i»>>F p", agents=f"«{ISPL_OTHER}»",
          initial="« and B$i.y = false»"),
    shape("labs", "agents", agents="$n"),
    shape("labs", "agent types", spawn="«, T$i: 1»",
          types="«agent T$i { interface = x: 0 Behavior = x <- 1 }\n»"),
    shape("labs", "array cells", cells="$n", process="e[x] <-- 1"),
    shape("labs", "variables", variables="«; v$i: 0»", process="{ x <- 1«; v$i <- 1» }"),
    shape("labs", "steps in a row", process="x <- 1«; x <- $i % 2»"),
    shape("labs", "choices", process="x <- 1« ++ (x = $i -> x <- 0)»"),
    shape("labs", "a chain of definitions", process="D0",
          definitions="«D$i = x <- 1; D$j\n»D$n = Skip"),
    shape("labs", "a chain of names", process="D0", definitions="«D$i = D$j\n»D$n = Skip"),
    shape("labs", "a long sum", process="x <- 1; x <- x« + e[0] - x»"),
    shape("labs", "a long condition", process="x <- 1; (x = 0« or x = $i and e[0] = 0») -> Skip"),
    shape("labs", "a long block", process="x <- 1; { e[0] <-- 1«; x <- (x + e[0]) % 2» }"),
    shape("labs", "properties", "«p$i: G (x of 0 < $j)\n»"),
    shape("omas", "parameters", declarations="«parameter k$i = 1;\n»"),
    shape("omas", "rules", members="«rule when Pp(self) { add Qq(self); }\n»"),
    shape("omas", "effects", effects="«add Pp(self); »"),
    shape("omas", "a long condition", condition="!Pp(self)« & !Qq(self) | Qq(self)»"),
    shape("omas", "properties", formula="true«;\nproperty p$i: EF Pp(_)»"),
    shape("gwendolen", "beliefs", beliefs="«b($i) »"),
    shape("gwendolen", "rules", query="r0", rules="«r$i :- r$j;\n»r$n;"),
    shape("gwendolen", "plans", plans="«+!g$i [perform] : {B b$i} <- +!g$j [perform];\n»"),
    shape("gwendolen", "deeds", deeds="«, +b$i»"),
    shape("gwendolen", "a long guard", guard="«, B p»", query="p«, p»"),
    shape("gwendolen", "arguments", beliefs="b(0«, $i»)"),
    shape("gwendolen", "a long list", beliefs="b([0«, $i»])"),
    shape("gwendolen", "agents", agents=f"«{GWENDOLEN_OTHER}»"),
    shape("gwendolen", "properties in PSL", psl="T\n«k$i: <> B(ann, b$i)\n»"),
    shape("gwendolen", "a long property in PSL", psl="T« & B(ann, b$i) || T»"),
    shape("agentspeak", "beliefs", clauses="«b($i).\n»"),
    shape("agentspeak", "plans", clauses="«+!g$i : b$i <- !g$j.\n»"),
    shape("agentspeak", "plans on one line", clauses="«+!g$i : b$i <- !g$j. »"),
    shape("agentspeak", "rules", context="r0", clauses="«r$i :- r$j.\n»r$n."),
    shape("agentspeak", "deeds", body="+q«;\n+b$i»"),
    shape("agentspeak", "a long context", context="p« & p | b$i»"),
    shape("agentspeak", "annotations", clauses="b[a«, a$i»]."),
    shape("mas2j", "agents", agents="«b$i a.asl;\n»"),
    shape("ail", "agents", lines="«mas.agent.$j.file = a.gwen\nmas.agent.$j.name = b$i\n»"
                                 "mas.group.all = b0«, b$i»"),
    shape("goal", "beliefs", beliefs="«b($i).\n»"),
    shape("goal", "knowledge", query="r0", knowledge="«r$i :- r$j.\n»r$n."),
    shape("goal", "rules and actions", rule="if true then go.\n«if bel(b$i) then a$i.\n»",
          actions="«a$i@int { pre { p } post { b$i } }\n»"),
    shape("goal", "a long query", query="p«, p»"),
    shape("goal", "a long goal", goals="«, b($i)»"),
    shape("goal", "modules", rule="if true then go.\n«if bel(q) then m$i.\n»",
          modules="«module m$i { program { if true then go. } }\n»"),
    shape("env", "facts", facts="«f($i) »"),
    shape("env", "actions and percepts", clauses="«action a$i do +f$i; percept b$i if f$i;\n»"),
    shape("env", "effects", effects="+q«, +f$i»"),
    shape("env", "options", effects="choose { +q« | +f$i» }"),
    shape("env", "parameters", clauses="«parameter k$i = 1;\n»"),
]

# In these, the size is the depth of nesting, give or take the few levels around it.
DEEP = [
    shape("can", "brackets in a context", context="«(qq | pp & »pp«)»"),
    shape("can", "negations", context="«!»pp"),
    shape("can", "brackets in a body", body="«(aa; »aa«)»"),
    shape("ispl", "brackets in a condition", guard="«(x = 1 or »x = 0«)»"),
    shape("ispl", "negations", guard="«!»x = 0"),
    shape("ispl", "brackets in a sum", value="«(x - »1«)»"),
    shape("ispl", "CTL", formula="«EX »p"),
    shape("ispl", "knowledge", formula="«K(Ann, »p«)»"),
    shape("ispl", "LTL", formula="LTL «X »p"),
    shape("ispl", "implications", formula="«p -> »p"),
    shape("ispl", "equivalences", formula="«p <-> »p"),
    shape("ispl", "brackets in a formula", "«(p & »p«)»"),
    shape("ispl", "letters", "«X» p"),
    shape("ispl", "untils", "«p U »p"),
    shape("ispl", "equivalences in a formula", "«p <-> »p"),
    counting(2, shape("ispl", "strategies", "«<g>X »p")),
    shape("ispl", "negations in a sentence", "always «not »p"),
    counting(2, shape("ispl", "knowledge in a sentence", "«agent Ann knows that »p")),
    shape("ispl", "implications in a sentence", "always «p implies »p"),
    shape("labs", "brackets in a process", process="«(x <- 1; »Skip«)»"),
    shape("labs", "guards", process="«x < 2 -> »x <- 1"),
    shape("labs", "brackets in a sum", process="x <- «(x - »1«)»"),
    shape("labs", "indices", process="x <- «e[»0«]»"),
    shape("labs", "conditional values", process="x <- «if x = $i then 1 else »0"),
    shape("labs", "negations", process="«!»x = 0 -> Skip"),
    shape("labs", "quantifiers", predicate="«forall Ann a$i, »x of a0 < 2"),
    shape("labs", "parallel branches", process="«(Nil || »Nil«)»"),
    shape("omas", "blocks", effects="«if !Pp(self) { »add Pp(self);« }»"),
    shape("omas", "else if", effects="«if Qq(self) { } else »{ add Pp(self); }"),
    shape("omas", "brackets in a condition", condition="«(Qq(self) | »!Pp(self)«)»"),
    shape("omas", "brackets in a number", bound="«(»1«)»"),
    shape("omas", "CTL", formula="«EX »Pp(_)"),
    shape("gwendolen", "terms", beliefs="«f(»a«)»"),
    shape("gwendolen", "lists", beliefs="b(«[»a«]»)"),
    shape("gwendolen", "negations", query="«~»p"),
    shape("gwendolen", "a sum", query="[X == 1], [0 < X« + X»]"),
    shape("gwendolen", "PSL", psl="«~»B(ann, p)"),
    shape("gwendolen", "untils in PSL", psl="«T U »T"),
    shape("agentspeak", "brackets in a context", context="«(q | »p«)»"),
    counting(3, shape("agentspeak", "blocks", body="«if (p) { »+q« }»")),
    counting(2, shape("agentspeak", "annotations", clauses="«b[»a«]».")),
    shape("agentspeak", "a sum", body="X = 1; +b(X« + X»)"),
    shape("goal", "terms", beliefs="«f(»a«)»."),
    counting(2, shape("goal", "negations", query="«not(»p«)»")),
    shape("goal", "rules", rule="«if bel(p) then { »if true then go.« }»"),
    shape("goal", "a sum", query="X = 1, 0 < X« + X»"),
    shape("env", "blocks", effects="«if p { »+q« }»"),
    shape("env", "choices", effects="«choose { skip | »+q« }»"),
    shape("env", "brackets in a query", query="«(q | »p«)»"),
]
