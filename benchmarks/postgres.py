"""A throwaway PostgreSQL server on loopback, for tests and benchmarks.

    with Cluster() as cluster:
        use(cluster.url)
        cluster.restart()

`python -m benchmarks.postgres COMMAND...` runs a command with TEST_POSTGRES_URL set to one.
"""

import asyncio
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from bot.storage.database import borrowed_engine
from bot.storage.urls import normalise_url


def find_binaries() -> Path | None:
    """The folder of PostgreSQL's server programs: Debian's newest, or the one on PATH."""
    if debian := list(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        return max(debian, key=lambda path: float(path.parts[-3])).parent
    found = shutil.which("initdb")
    return Path(found).resolve().parent if found else None


class Cluster:
    """A server in a temporary folder. `durable=False` skips fsync, which only a power cut needs."""

    def __init__(self, *, durable: bool = True) -> None:
        binaries = find_binaries()
        if binaries is None:
            raise RuntimeError("PostgreSQL is not installed. On Debian: apt install postgresql")
        self._binaries = binaries
        self._durable = durable
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        self._password = secrets.token_hex(8)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port: int = probe.getsockname()[1]
        self.url = f"postgres://hearts:{self._password}@127.0.0.1:{self.port}/postgres"

    def __enter__(self) -> Self:
        # Root's own temporary folder may be closed to the server's user.
        self.folder = Path(
            tempfile.mkdtemp(prefix="hearts-pg-", dir="/tmp" if self._user else None)
        )
        try:
            (self.folder / "password").write_text(self._password)
            if self._user:
                for path in (self.folder, self.folder / "password"):
                    shutil.chown(path, self._user)
            options = "--auth=scram-sha-256 --pwfile=password --encoding=UTF8 --no-locale --no-sync"
            self._run("initdb", "--username=hearts", *options.split())
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        try:
            if (self.folder / "data" / "postmaster.pid").exists():
                self.stop(crash=True)
        finally:
            shutil.rmtree(self.folder)

    def start(self) -> None:
        """Start, always on the same port, and wait until connections are accepted."""
        options = (
            f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' "
            f"-c fsync={'on' if self._durable else 'off'}"
        )
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self, *, crash: bool = False) -> None:
        """Cut every connection and stop. After a `crash`, the next start has to recover."""
        self._run("pg_ctl", "stop", "--wait", f"--mode={'immediate' if crash else 'fast'}")

    def restart(self, *, crash: bool = False) -> None:
        """Stop and start. This blocks, so call it with `asyncio.to_thread` from a coroutine."""
        self.stop(crash=crash)
        self.start()

    def _run(self, program: str, *arguments: str) -> None:
        done = subprocess.run(
            [self._binaries / program, "--pgdata", self.folder / "data", *arguments],
            cwd=self.folder,
            user=self._user,
            group=self._user,
            extra_groups=[] if self._user else None,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            log = self.folder / "log"
            tail = log.read_text()[-1000:] if log.exists() else ""
            raise RuntimeError(f"{program} failed: {done.stderr}{tail}")


@contextmanager
def scratch_database(server_url: str) -> Iterator[str]:
    """The URL of a new database on that server, dropped afterwards."""
    name = f"hearts_{secrets.token_hex(6)}"
    _execute(server_url, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        _execute(server_url, f"DROP DATABASE {name} WITH (FORCE)")


def _execute(url: str, statement: str) -> None:
    async def execute() -> None:
        async with borrowed_engine(normalise_url(url)) as engine, engine.connect() as server:
            await server.execution_options(isolation_level="AUTOCOMMIT")
            await server.exec_driver_sql(statement)

    with ThreadPoolExecutor(1) as thread:  # the caller may have an event loop of its own
        thread.submit(asyncio.run, execute()).result()


def main(command: list[str]) -> int:
    if not command:
        sys.exit(__doc__)
    with Cluster(durable=False) as cluster:
        return subprocess.call(command, env=os.environ | {"TEST_POSTGRES_URL": cluster.url})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
