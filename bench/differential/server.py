"""A program that answers many requests, so that it has to start only once."""

import subprocess
import threading
from collections.abc import Sequence


class Server:
    """An answer is lines up to one that starts with "done". If that ends in "last", or never
    comes, the next request starts the program anew."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command = command
        self._timeout = timeout
        self._process: subprocess.Popen[str] | None = None

    def ask(self, request: Sequence[str]) -> list[str] | None:
        """None if the program crashed or ran out of time."""
        process = self._process = self._process or subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8",
            errors="replace")
        assert process.stdin and process.stdout
        watchdog = threading.Timer(self._timeout, process.kill)
        watchdog.start()
        try:
            process.stdin.write("".join(line + "\n" for line in request))
            process.stdin.flush()
            answer = []
            for line in process.stdout:
                answer.append(line.removesuffix("\n"))
                if line.startswith("done"):
                    if line.endswith("last\n"):
                        self.close()
                    return answer
        finally:
            watchdog.cancel()
        self.close()
        return None

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None
