"""A real nginx in front of a service."""

import socket
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.processes import Process, free_port, wait_until
from tests.support.programs import program

_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def proxied(upstream):
    """The proxy's URL. Every setting that bears on a request is nginx's default.

    It serves `upstream` at `/`, at `/stripped/` with no word of the prefix, and at `/named/`
    with X-Forwarded-Prefix. In each case it replaces Host with the upstream's.
    """
    port = free_port()
    with TemporaryDirectory() as folder:
        Path(folder, "nginx.conf").write_text(f"""
            daemon off; master_process off; pid {folder}/pid; error_log stderr;
            events {{}}
            http {{
                access_log off;
                {" ".join(f"{name}_temp_path {folder}/{name};" for name in _FOLDERS)}
                server {{
                    listen 127.0.0.1:{port};
                    location / {{ proxy_pass {upstream}; }}
                    location /stripped/ {{ proxy_pass {upstream}/; }}
                    location /named/ {{
                        proxy_pass {upstream}/;
                        proxy_set_header X-Forwarded-Prefix /named;
                    }}
                }}
            }}
        """)
        command = [
            program("nginx", "/usr/sbin/nginx"),
            "-p",
            folder,
            "-c",
            "nginx.conf",
            "-e",
            "stderr",
        ]
        nginx = Process(command, Path(folder, "log"))
        try:
            wait_until(lambda: _listens(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            nginx.stop()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
