"""python -m benchmarks.evidence [--seed N] [CHECK ...]

Each module of this package lists its `CHECKS`: functions of a service and a random generator.
"""

import argparse
import importlib
import pkgutil
import secrets
import time

import numpy as np

from benchmarks import evidence
from tests.support.processes import serving


def every_check():
    names = (module.name for module in pkgutil.iter_modules(evidence.__path__))
    modules = (importlib.import_module(f"{evidence.__name__}.{name}") for name in names)
    return {check.__name__: check for module in modules for check in getattr(module, "CHECKS", ())}


def main():
    checks = every_check()
    parser = argparse.ArgumentParser(description=evidence.__doc__)
    parser.add_argument("checks", nargs="*", help=", ".join(checks))
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    arguments = parser.parse_args()
    if unknown := set(arguments.checks) - set(checks):
        parser.error(f"There is no check {min(unknown)}. Choose from {', '.join(checks)}.")
    print(f"Seed {arguments.seed}")
    with serving() as service:
        for name in arguments.checks or checks:
            print(f"\n{name}", flush=True)
            began = time.perf_counter()
            checks[name](service, np.random.default_rng(arguments.seed))
            print(f"({time.perf_counter() - began:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
