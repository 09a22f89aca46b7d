"""The upload page and the report."""
