import subprocess
import sys
from pathlib import Path

import numpy as np

SCRIPT = Path(__file__).parents[2] / "examples" / "paper_study.py"


def test_the_papers_study_runs_through_the_api(service):
    printed = subprocess.check_output([sys.executable, SCRIPT, "--url", service.url], text=True)
    table = np.loadtxt(printed.replace("%", "").splitlines()[1:13])
    penalty, training, test, control, rank = table.T
    assert (np.diff(penalty) < 0).all()
    assert (np.diff(rank) >= 0).all()
    assert rank[-1] > 10 * rank[0]
    assert (np.abs(control - 50) < 2).all()
    assert training[-1] < test.min() < test[-1]
    assert "Leaving an item out" in printed
