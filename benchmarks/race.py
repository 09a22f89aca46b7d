"""Ordimap, from POST to result, beside its peers in one run. Prints a Markdown table.

python -m benchmarks.race [--seed N] [--alone | --release] [PATTERN]

PATTERN is a regular expression that chooses cases by name. `--alone` leaves out the peers, and
`--release` puts the last release in their place.
"""

import re
import zlib
from subprocess import CalledProcessError

import numpy as np

from benchmarks.cases import CASES, against_release
from benchmarks.rivals import SERVICES, ordimap
from benchmarks.seeded import parsed, parser_for
from benchmarks.tables import duration, heading, row
from tests.support.processes import serving

COLUMNS = ("Work", "Ordimap", "Peer", "Its time", "Ratio", "Fit: ours / its", "MiB: ours / its")


def race(service, name, case, alone):
    ours = ordimap(service, case.work)
    converged = ours.result.get("converged", True)
    misfit, time = case.misfit(ours.coordinates), duration(ours.seconds)
    fit = f"{case.measure} {misfit:.6g}"
    if alone or not case.peers:
        gap = f", gap {ours.result['gap']:.1e}" if "gap" in ours.result else ""
        solving = f" ({duration(ours.result['seconds'])} solving)" if alone else ""
        unfinished = "" if converged else ", not converged"
        row(name, time + solving, "", "", "", fit + gap + unfinished, f"{ours.peak_mib:.0f}")
        return
    for peer, run in case.peers.items():
        try:
            theirs = run()
        except (OSError, CalledProcessError):
            row(name, time, peer, "did not run", "", fit, f"{ours.peak_mib:.0f}")
            continue
        their_misfit, ratio = case.misfit(theirs.coordinates), theirs.seconds / ours.seconds
        counts = converged and misfit <= their_misfit * (1 + case.equal_within)
        times = f"{ratio:.{int(ratio < 10)}f}×"
        row(
            name,
            time,
            peer,
            duration(theirs.seconds),
            f"**{times}**" if counts else f"({times}, worse fit)",
            f"{fit} / {their_misfit:.6g}",
            f"{ours.peak_mib:.0f} / {theirs.peak_mib:.0f}",
        )


def main():
    parser = parser_for(__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="run the cases whose name matches")
    parser.add_argument("--alone", action="store_true", help="leave out the peers")
    parser.add_argument("--release", action="store_true", help="race the last release instead")
    arguments = parsed(parser)
    heading(*COLUMNS)
    with serving() as service, SERVICES:
        for name in filter(re.compile(arguments.pattern).search, CASES):
            try:
                case = CASES[name](
                    np.random.default_rng([arguments.seed, zlib.crc32(name.encode())])
                )
            except FileNotFoundError:
                row(name, "skipped: the real data are not in ../shared/data", *[""] * 5)
                continue
            case = against_release(case, case.work.analysis) if arguments.release else case
            race(service, name, case, arguments.alone)


if __name__ == "__main__":
    main()
