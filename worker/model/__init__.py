"""The values that travel between the service and the solvers. NumPy only."""
