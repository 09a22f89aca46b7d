"""The formulas that `worker.model.distances` names."""
