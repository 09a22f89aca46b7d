"""A refusal as a page, for someone who followed a link."""

from service.pages.rendering import Page, render
from worker.model.errors import Problem

_TITLES = {401: "A key is needed", 404: "Nothing is here", 503: "The service is busy or away"}


def problem_page(problem: Problem, root: str) -> Page:
    """`root` is as for `render`."""
    title = _TITLES.get(problem.status, "That did not work")
    return render("problem.html", root, title=title, problem=problem)
