"""What the views of one application share."""

from dataclasses import dataclass

from flask import current_app

from service.budget.helper import Helper
from service.budget.shares import Shares
from service.waiting import WaitingRoom
from worker.jobs.settings import Settings
from worker.jobs.store import JobStore
from worker.model.limits import Limits


@dataclass(frozen=True)
class Context:
    settings: Settings
    limits: Limits
    store: JobStore
    shares: Shares
    helper: Helper
    waiting_room: WaitingRoom


def context() -> Context:
    return current_app.extensions["ordimap"]
