from worker.model.wording import counted  # noqa: F401
