"""Timing calls of the client."""

import time

from ordimap import Request


def timed(work, *arguments, **keywords):
    """The seconds until a call of the client holds its decoded result, and that result."""
    began = time.perf_counter()
    result = work(*arguments, **keywords)
    return time.perf_counter() - began, result


def timed_post(service, body, media_type="application/json", **query):
    """The same for a fit whose request is already encoded."""
    return timed(service.python.fit, Request([body], media_type), **query)
