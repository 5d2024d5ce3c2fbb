"""Runs a program on Jason, and asks bench/admits.cpp whether doxa can print the same."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from differential import project
from differential.server import Server
from differential.traces import Behaviour, Jason, Trace

# The worst comes first, and stands for the program.
VERDICTS = {
    "differs": "no run of doxa's prints this",
    "extra": "doxa can print this, but also something that Jason cannot",
    "fault": "doxa meets a fault",
    "refused": "doxa refuses the program",
    "unknown": "doxa says that it has not covered all that Jason can do",
    "undecided": "a limit ended the search",
    "rejected": "Jason rejects the program, and doxa does not",
    "same": "doxa agrees",
}


@dataclass
class Finding:
    trace: Trace
    verdict: str
    matched: int = 0  # The lines on which both agree.
    details: list[str] = field(default_factory=list)  # What doxa prints next, or its message.


@dataclass(frozen=True)
class Comparison:
    program: str
    findings: list[Finding]  # One for each trace.

    @property
    def worst(self) -> Finding:
        return min(self.findings, key=lambda each: list(VERDICTS).index(each.verdict))

    def report(self) -> str:
        worst = self.worst
        alike = sum(each.verdict == worst.verdict for each in self.findings)
        lines = [self.program.rstrip(), "",
                 f"{worst.verdict}, in {alike} of {len(self.findings)} traces: "
                 f"{VERDICTS[worst.verdict]}"]
        lines += [f"  both   {line}" for line in worst.trace.lines[:worst.matched]]
        lines += [f"  doxa   {line}" for line in worst.details]
        lines += [f"  Jason  {line}" for line in worst.trace.lines[worst.matched:][:12]]
        lines += [f"  Jason  ({note})" for note in worst.trace.notes]
        lines.append(f"  Jason  ({worst.trace.end} after {len(worst.trace.lines)} lines)")
        return "\n".join(lines) + "\n"


class Comparer:
    def __init__(self, jason: Jason, admits: Path, folder: Path) -> None:
        self._jason = jason
        self._admits = Server([str(admits)], timeout=300)
        self._folder = folder

    def record(self, program: str) -> tuple[Path, Behaviour]:
        model = project.write(program, self._folder)
        return model, self._jason.behaviour(program, model)

    def compare(self, program: str) -> Comparison:
        model, behaviour = self.record(program)
        request = [f"model {model}", f"limit {os.environ.get('JASON_LIMIT', '20')}"]
        if (environment := self._folder / project.ENVIRONMENT).exists():
            request.append(f"env {environment}")
        if behaviour.is_fixed:
            request.append("exact")
        for trace in behaviour.traces:
            request += trace.record
        answer = self._admits.ask([*request, "done"])
        if answer is None:
            return Comparison(program, [Finding(trace, "fault", 0, ["a crash, or no end"])
                                        for trace in behaviour.traces])
        findings: list[Finding] = []
        for key, _, value in (line.partition(" ") for line in answer[:-1]):
            if key == "detail":
                findings[-1].details.append(value)
                continue
            trace = behaviour.traces[len(findings)]
            verdict, matched = value.split()
            if trace.end == "rejected":
                verdict = "same" if verdict == "refused" else "rejected"
            findings.append(Finding(trace, verdict, int(matched)))
        return Comparison(program, findings)

    def close(self) -> None:
        self._jason.close()
        self._admits.close()
