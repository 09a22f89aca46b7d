"""`ordimap fit`: one job from a file. What is slow to import waits until it is needed."""

import os
from functools import cached_property
from pathlib import Path
from typing import IO, Any

import click

_OUTPUT_TYPES = (".json", ".csv", ".html")


class _FitCommand(click.Command):
    """Has a flag for each query parameter. Its text goes to the same schema, unchanged."""

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        *own, help_ = super().get_params(ctx)
        return [*own, *self._query_flags, help_]

    @cached_property
    def _query_flags(self) -> list[click.Option]:
        from service.schemas.data_settings import CSV_SETTINGS, SETTINGS
        from worker.model.catalog import METHOD_RULE
        from worker.model.options import Options

        rules = {"method": METHOD_RULE} | Options.rules() | SETTINGS | CSV_SETTINGS
        flags = []
        for name, rule in rules.items():
            flag = name.replace("_", "-")
            about = rule.help + (f" One of: {', '.join(rule.choices)}." if rule.choices else "")
            names = f"--{flag}/--no-{flag}" if rule.kind is bool else f"--{flag}"
            value = "A,B,…" if rule.many else "NAME" if rule.kind is str else "NUMBER"
            flags.append(click.Option([names], default=None, metavar=value, help=about))
        return flags


def _check_output(context: click.Context, _: click.Parameter, path: Path | None) -> Path | None:
    """Before the fit, so that its result is not lost to a typing error."""
    if path is None or str(path) == "-":
        return path
    if path.suffix.lower() not in _OUTPUT_TYPES:
        raise click.BadParameter(f"The name must end in {', '.join(_OUTPUT_TYPES)}.")
    if not path.exists() and not os.access(path.parent, os.W_OK):
        raise click.BadParameter(f"The folder {path.parent} is missing or not writable.")
    return path


@click.command(cls=_FitCommand)
@click.argument("file", type=click.File("rb"))
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, writable=True, allow_dash=True, path_type=Path),
    callback=_check_output,
    help="Write the result (.json), coordinates (.csv) or report (.html). - prints the JSON.",
)
@click.option("--url", metavar="URL", help="Run the job on this service, not in this process.")
@click.option("--api-key", envvar="ORDIMAP_API_KEY", show_envvar=True, help="The key for --url.")
def fit(
    file: IO[bytes], output: Path | None, url: str | None, api_key: str | None, **flags: Any
) -> None:
    """Make a map from FILE: a JSON request or CSV, gzipped or not. - is standard input."""
    from service.cli.fit_output import explain, progress_bar, summary, write_result
    from service.cli.fit_running import Upload, run_here, run_on_service
    from worker.model.errors import Problem

    source = Path(getattr(file, "name", "-"))
    if output and output.exists() and source.exists() and output.samefile(source):
        raise click.BadParameter("That would overwrite FILE.", param_hint="--output")
    query = {name: str(value) for name, value in flags.items() if value is not None}
    upload = Upload.of(source, file.read(), query)
    try:
        with progress_bar() as show:
            result = run_on_service(upload, url, api_key, show) if url else run_here(upload, show)
    except Problem as problem:
        raise click.ClickException(explain(problem)) from None
    if output:
        write_result(result, output)
    click.echo(summary(result, output), err=str(output) == "-")
