"""A worker's slots: one for any job, and one kept for small ones, with spares to step into."""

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
# A small job that holds up a smaller one spends the rest of its seconds in one of these.
_SPARES = ("first spare", "second spare", "third spare")
# A solver that has kept this much from earlier jobs is replaced.
_MAX_GROWTH_BYTES = 256 * 2**20


class Slots:
    def __init__(self, surroundings: Surroundings) -> None:
        self._around = surroundings
        self._taken = {slot: Lock() for slot in (*QUEUES, *_SPARES)}
        self._idle_solvers: list[Solver] = []

    def warm_up(self) -> None:
        self._idle_solvers = [Solver() for _ in QUEUES]

    def is_free(self, slot: str) -> bool:
        return not self._taken[slot].locked()

    @property
    def all_free(self) -> bool:
        return all(map(self.is_free, self._taken))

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

    def _supervise(self, attempt: Attempt, slot: str) -> None:
        small_job_seconds = self._around.database.settings.small_job_seconds
        moved = False
        try:
            while attempt.advance():
                if slot != "small" and not self.is_free("small"):
                    attempt.solver.give_way()
                if slot != "main" and attempt.seconds > small_job_seconds:
                    moved = self._move(attempt, ("main",), or_wait_in="main")
                    break
                if slot == "small" and _holds_up_another(attempt):
                    # It may yet prove short, so it must not be made to wait behind a long job.
                    moved = self._move(attempt, ("main", *_SPARES), or_wait_in="small")
                    break
        finally:
            if not moved:
                self._put_away(attempt)

    def _move(self, attempt: Attempt, slots: tuple[str, ...], or_wait_in: Queue) -> bool:
        """Go on in the first of the slots that is free. With none, the job queues and restarts."""
        slot = next((slot for slot in slots if self._taken[slot].acquire(blocking=False)), None)
        if slot is None:
            attempt.hand_back(or_wait_in)
            return False

        def go_on() -> None:
            try:
                self._supervise(attempt, slot)
            finally:
                self._taken[slot].release()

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


def _holds_up_another(attempt: Attempt) -> bool:
    with suppress(RedisError):
        return attempt.seconds > _SHORTEST_STAY_SECONDS and attempt.lease.outranked()
    return False
