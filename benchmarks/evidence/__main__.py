"""python -m benchmarks.evidence [--seed N] [CHECK ...]

Each module of this package lists its `CHECKS`: functions of a service and a random generator.
"""

import importlib
import pkgutil
import time

import numpy as np

from benchmarks import evidence
from benchmarks.seeded import parsed, parser_for
from tests.support.processes import serving


def every_check():
    names = (module.name for module in pkgutil.iter_modules(evidence.__path__))
    modules = (importlib.import_module(f"{evidence.__name__}.{name}") for name in names)
    return {check.__name__: check for module in modules for check in getattr(module, "CHECKS", ())}


def main():
    checks = every_check()
    parser = parser_for(evidence.__doc__)
    parser.add_argument("checks", nargs="*", help=", ".join(checks))
    arguments = parsed(parser)
    if unknown := set(arguments.checks) - set(checks):
        parser.error(f"There is no check {min(unknown)}. Choose from {', '.join(checks)}.")
    with serving() as service:
        for name in arguments.checks or checks:
            print(name, flush=True)
            began = time.perf_counter()
            checks[name](service, np.random.default_rng(arguments.seed))
            print(f"({time.perf_counter() - began:.0f} s)\n", flush=True)


if __name__ == "__main__":
    main()
