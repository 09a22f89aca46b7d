"""A Redis that only this user can reach, for `ordimap serve`."""

import asyncio
import fcntl
import shutil
from pathlib import Path
from typing import IO

import click
import platformdirs

from worker.runtime.memory import available_memory

_SERVERS = ("redis-server", "valkey-server")


def lock_data(data_dir: Path) -> IO[str]:
    """Two servers writing one folder would corrupt it."""
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (data_dir / "lock").open("w")
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        message = f"Another `ordimap serve` is using {data_dir}. Stop it, or give --data-dir."
        raise click.ClickException(message) from None
    except OSError as error:
        raise click.ClickException(f"Cannot keep jobs in {data_dir}: {error.strerror}.") from None
    return lock


def redis_command(data_dir: Path, socket_path: Path) -> list[str]:
    files = data_dir / "redis"
    files.mkdir(mode=0o700, exist_ok=True)
    options = {
        "port": 0,
        "unixsocket": socket_path,
        "unixsocketperm": 700,
        "dir": files,
        "logfile": files / "log",
        "save": "",
        "appendonly": "yes",
        "appendfsync": "always",
        # Inputs are arrays, which compress too slowly to be worth it when the file is rewritten.
        "rdbcompression": "no",
        "maxmemory": available_memory() // 2,
        "maxmemory-policy": "noeviction",
    }
    words = (word for name, value in options.items() for word in (f"--{name}", str(value)))
    return [find_server(), *words]


def find_server() -> str:
    if on_path := next(filter(None, map(shutil.which, _SERVERS)), None):
        return on_path
    prefix = platformdirs.user_cache_path("ordimap") / "redis"
    if not (prefix / "complete").exists():
        click.echo(f"There is no Redis on PATH, so conda-forge's goes into {prefix}.", err=True)
        try:
            asyncio.run(_install(prefix))
        except Exception as error:
            raise click.ClickException(
                f"Redis could not be installed ({type(error).__name__}). Install the package "
                "`redis-server` (apt, conda) or `redis` (Homebrew, dnf), or set ORDIMAP_REDIS_URL."
            ) from None
        (prefix / "complete").touch()
    return str(prefix / "bin" / "redis-server")


async def _install(prefix: Path) -> None:
    import rattler

    packages = await rattler.solve(
        ["conda-forge"], ["redis-server >=7"], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(packages, prefix, show_progress=False)
