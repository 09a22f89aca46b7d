"""Moved to service.spreadsheets."""

from service.spreadsheets import coordinates_csv, inert

__all__ = ["coordinates_csv", "inert"]
