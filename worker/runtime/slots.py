"""A worker's two slots: one for any job, and one kept for small ones."""

import secrets
from contextlib import suppress
from threading import Lock, Thread

from redis import RedisError

from worker.jobs.leases import claim
from worker.jobs.record import QUEUES, Queue
from worker.runtime.attempt import Attempt, Surroundings
from worker.runtime.solver import Solver

# Most small jobs end within this time, so none is displaced before it.
_SHORTEST_STAY_SECONDS = 0.1
# A solver that has kept this much from earlier jobs is replaced.
_MAX_GROWTH_BYTES = 256 * 2**20


class Slots:
    def __init__(self, surroundings: Surroundings) -> None:
        self._around = surroundings
        self._taken = {queue: Lock() for queue in QUEUES}
        self._idle_solvers: list[Solver] = []

    def warm_up(self) -> None:
        self._idle_solvers = [Solver() for _ in QUEUES]

    def is_free(self, queue: Queue) -> bool:
        return not self._taken[queue].locked()

    def run_next(self, queue: Queue) -> None:
        """Run the queue's next job, if it has one. Returns when the slot is free again."""
        with self._taken[queue]:
            if self._around.stopping.is_set():
                return
            solver, token = self._take_solver(), secrets.token_hex(16)
            lease = self._around.insist(lambda: claim(self._around.database, queue, token))
            if lease is None:
                self._idle_solvers.append(solver)
                return
            self._supervise(Attempt(lease, solver, self._around), queue)

    def _supervise(self, attempt: Attempt, slot: Queue) -> None:
        moved = False
        try:
            while attempt.advance():
                if slot == "main" and not self.is_free("small"):
                    attempt.solver.give_way()
                if slot == "small" and self._has_outstayed(attempt):
                    moved = self._move_to_main(attempt)
                    break
        finally:
            if not moved:
                self._put_away(attempt)

    def _has_outstayed(self, attempt: Attempt) -> bool:
        if attempt.seconds > self._around.database.settings.small_job_seconds:
            return True
        with suppress(RedisError):
            return attempt.seconds > _SHORTEST_STAY_SECONDS and attempt.lease.outranked()
        return False

    def _move_to_main(self, attempt: Attempt) -> bool:
        """Go on in the main slot if that is free. Otherwise the job waits for one, and restarts."""
        if not self._taken["main"].acquire(blocking=False):
            attempt.hand_back("main")
            return False

        def go_on() -> None:
            try:
                self._supervise(attempt, "main")
            finally:
                self._taken["main"].release()

        Thread(target=go_on, daemon=True).start()
        return True

    def _take_solver(self) -> Solver:
        with suppress(IndexError):
            while (solver := self._idle_solvers.pop()).pipe.poll():
                # An idle solver says nothing, so this one has died.
                solver.kill()
            return solver
        return Solver()

    def _put_away(self, attempt: Attempt) -> None:
        solver = attempt.solver
        allowed = min(_MAX_GROWTH_BYTES, self._around.memory_limit / 8)
        if attempt.solver_is_idle and not solver.gives_way and solver.growth < allowed:
            self._idle_solvers.append(solver)
            return
        solver.kill()
        if not self._around.stopping.is_set():
            self._idle_solvers.insert(0, Solver())
