"""Runs benchmarks and prints their tables as Markdown.

A benchmark is a module bench/NAME.py that defines `run() -> None`. The first line of its docstring
describes it. Other modules here, such as generators of models, are not run.
"""

import argparse
import importlib
import os
import platform
from pathlib import Path
from types import ModuleType


def discover() -> dict[str, ModuleType]:
    here = Path(__file__).resolve()
    names = sorted(path.stem for path in here.parent.glob("*.py") if path != here)
    modules = {name: importlib.import_module(name) for name in names}
    return {name: module for name, module in modules.items()
            if getattr(getattr(module, "run", None), "__module__", None) == name}


def summary(module: ModuleType) -> str:
    return (module.__doc__ or "").strip().partition("\n")[0]


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    models = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    processor = models[0] if models else platform.machine()
    return f"{processor}, {os.cpu_count()} cores, {memory:.0f} GiB"


def main() -> None:
    benchmarks = discover()
    parser = argparse.ArgumentParser(
        prog="./dev bench", description="Measure doxa, beside the peers that can be found.",
        epilog="\n".join(f"{name}: {summary(module)}" for name, module in benchmarks.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default, every benchmark")
    names = parser.parse_args().names or list(benchmarks)
    for name in names:
        if name not in benchmarks:
            parser.error(f"there is no benchmark '{name}'; there are: {', '.join(benchmarks)}")
    print(f"Machine: {machine()}.\n")
    for name in names:
        print(f"## {name}\n\n{summary(benchmarks[name])}\n", flush=True)
        benchmarks[name].run()


if __name__ == "__main__":
    main()
