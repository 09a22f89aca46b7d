from worker.catalog.methods import METHOD_RULE  # noqa: F401
