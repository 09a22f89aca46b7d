"""The one exception of the client."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from keyword import iskeyword
from typing import Any, Self


@dataclass(frozen=True)
class Remedy:
    """One answer to the question that a refusal asks."""

    label: str
    """In a user's words: "The samples are the columns"."""
    settings: dict[str, Any]
    """Keywords to add to the same call: `client.fit(path, **remedy.settings)`."""

    def __str__(self) -> str:
        keywords = (f"{name}{'_' * iskeyword(name)}={v!r}" for name, v in self.settings.items())
        return f"{self.label}: {', '.join(keywords)}"


class Problem(Exception):
    """A refusal, a job that failed or was canceled, or a service that does not answer.

    `code` is stable, and `detail` says what to do. `status` is the HTTP status, or None where the
    client found the problem itself. `errors` lists each cause as `{pointer, detail}`.
    """

    def __init__(
        self,
        code: str,
        detail: str,
        status: int | None = None,
        remedies: Sequence[Remedy] = (),
        errors: Sequence[Mapping[str, str]] = (),
    ) -> None:
        # Pickle rebuilds an exception from these, when it crosses to another process.
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.status = status
        self.remedies = list(remedies)
        self.errors = list(errors)

    @classmethod
    def from_json(cls, document: Mapping[str, Any]) -> Self:
        """From the service's RFC 9457 document."""
        remedies = [Remedy(one["label"], one["settings"]) for one in document.get("remedies", ())]
        errors = document.get("errors", ())
        return cls(document["code"], document["detail"], document["status"], remedies, errors)

    def __str__(self) -> str:
        return "\n  ".join([f"{self.detail} ({self.code})", *map(str, self.remedies)])
