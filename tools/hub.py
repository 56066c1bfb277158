"""The classroom's JupyterHub on loopback, and learners who use it as a browser would.

Making accounts on the machine is no job for a test, so these learners share one password and one
account. All else is the classroom's configuration.
"""

import asyncio
import json
import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Generator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

import requests
from jupyter_server.services.kernels.connection.base import deserialize_binary_message
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from tools import build

PROGRAMS = build.ROOT / "node_modules" / ".bin"
CHANGES = """
load_subconfig({original!r})
c.JupyterHub.bind_url, c.JupyterHub.hub_bind_url, c.ConfigurableHTTPProxy.api_url = {urls!r}
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = {password!r}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args = [*c.Spawner.args, "--allow-root"]
"""


@dataclass(frozen=True)
class Hub:
    url: str
    password: str
    pid: int


@contextmanager
def hub(home: Path, names: list[str]) -> Generator[Hub]:
    urls, password = [f"http://127.0.0.1:{_free_port()}" for _ in range(3)], secrets.token_hex(16)
    original = str(build.ROOT / "classroom" / "jupyterhub_config.py")
    changes = {"original": original, "urls": urls, "homes": f"{home}/{{username}}"}
    (home / "jupyterhub_config.py").write_text(CHANGES.format(password=password, **changes))
    (home / "class.txt").write_text("\n".join(names))
    env = os.environ | {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
    with (
        (log := home / "hub.log").open("w") as out,
        subprocess.Popen(
            [sys.executable, "-m", "jupyterhub"], cwd=home, env=env, stdout=out, stderr=out
        ) as process,
    ):
        try:
            while "JupyterHub is now running" not in log.read_text():
                if process.poll() is not None:
                    raise RuntimeError(log.read_text())
                time.sleep(0.2)
            yield Hub(urls[0], password, process.pid)
        finally:
            process.terminate()


class Learner:
    def __init__(self, hub: Hub, name: str) -> None:
        self.hub, self.name, self.web = hub, name, requests.Session()
        self.web.trust_env = False
        self.home = f"{hub.url}/user/{name}"

    def log_in(self, password: str) -> bool:
        """Through the Hub's own form. If that works, wait for this learner's server."""
        self.web.get(form := f"{self.hub.url}/hub/login")
        fields = {"username": self.name, "password": password, "_xsrf": self.web.cookies["_xsrf"]}
        if not self.web.post(form, fields).ok:
            return False
        for _ in range(600):
            if self.web.get(f"{self.home}/lab").url.startswith(self.home):
                return True
            time.sleep(0.5)
        raise TimeoutError(f"The server of {self.name} did not start.")

    def api(self, method: str, path: str) -> Any:
        token = self.web.cookies.get("_xsrf", path=f"/user/{self.name}/") or ""
        reply = self.web.request(method, f"{self.home}/api/{path}", headers={"X-XSRFToken": token})
        reply.raise_for_status()
        return reply.json()

    async def start_kernel(self) -> None:
        self.kernel = (await asyncio.to_thread(self.api, "POST", "kernels"))["id"]
        url = f"{self.home}/api/kernels/{self.kernel}/channels"
        cookies = self.web.prepare_request(requests.Request("GET", url)).headers["Cookie"]
        request = HTTPRequest(f"ws{url[4:]}", headers={"Cookie": cookies}, request_timeout=300)
        self._socket = await websocket_connect(request)

    def send(self, kind: str, content: dict[str, Any]) -> str:
        header = {"msg_id": uuid4().hex, "msg_type": kind, "session": self.name, "version": "5.4"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        self._socket.write_message(json.dumps(message | {"channel": "shell"}))
        return header["msg_id"]

    async def receive(self) -> dict[str, Any]:
        if (raw := await self._socket.read_message()) is None:
            raise ConnectionError(f"{self.name} lost the kernel.")
        return json.loads(raw) if isinstance(raw, str) else deserialize_binary_message(raw)  # type: ignore[no-untyped-call]

    async def run(self, code: str) -> list[dict[str, Any]]:
        """Run a cell, and return the messages that it caused."""
        sent, messages = self.send("execute_request", {"code": code, "silent": False}), []
        while True:
            if (message := await self.receive())["parent_header"].get("msg_id") == sent:
                messages.append(message)
                if message["header"]["msg_type"] == "error":
                    raise RuntimeError(message["content"]["evalue"])
                if message["content"].get("execution_state") == "idle":
                    return messages


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return int(free.getsockname()[1])
