"""Starting JupyterLab on a folder of lessons, with safe settings whatever the machine's are."""

import os
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode, urljoin

from jupyter_server.serverapp import aliases, flags
from jupyterlab.labapp import LabApp
from traitlets.config.loader import KVArgParseConfigLoader


class Lab(LabApp):
    """Without nbgrader's marking pages, which complain of any folder that is not a gradebook."""

    @classmethod
    def get_extension_package(cls) -> str:
        return "jupyterlab"

    @classmethod
    def make_serverapp(cls, **options: Any) -> Any:
        options["jpserver_extensions"]["nbgrader.server_extensions.formgrader"] = False
        return super().make_serverapp(**options)


def parse(options: list[str]) -> KVArgParseConfigLoader:
    """Read `options` as JupyterLab would, into `.config` and the left-over `.extra_args`."""
    loader = KVArgParseConfigLoader(options, aliases | LabApp.aliases, flags | LabApp.flags)
    loader.load_config()
    return loader


def serve(
    folder: Path,
    first: str,
    options: list[str],
    more: dict[str, Any] | None = None,
    adjust: Callable[[dict[str, Any]], None] | None = None,
) -> None:
    """Run until interrupted. These settings beat configuration files, and `options` beat them."""
    settings = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.root_dir": folder,
        "ServerApp.allow_root": True,  # In a container there is often nobody else to be.
        "ServerApp.log_level": "ERROR",  # Routine notices would bury the address.
        "LabApp.log_level": "ERROR",
        "ServerApp.kernel_spec_manager_class": "gengap.course.kernel.OwnKernel",
        "MappingKernelManager.transport_encryption": "required",
        "IdentityProvider.token": os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24),
        "LabApp.default_url": f"/lab/tree/{quote(first)}",
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    } | (more or {})
    given = parse(options).config
    ours = [f"--{name}={value}" for name, value in settings.items() if not _has(given, name)]
    server = Lab.initialize_server(argv=[*ours, *options])  # type: ignore[no-untyped-call]
    server.web_app.settings["page_config_hook"] = _without_news
    # An upload comes as one message, and Tornado's usual limit of 10 MB would drop it unanswered.
    server.web_app.settings["websocket_max_message_size"] = 2**28
    if adjust:
        adjust(server.web_app.settings)
    address = urljoin(server.connection_url, server.default_url)
    token = server.identity_provider.token
    welcome = (
        "The course is running. If no browser opens, go to\n\n"
        f"    {address}{f'?{urlencode({"token": token})}' if token else ''}\n\n"
        "Press Ctrl-C twice to stop it."
    )
    server.io_loop.add_callback(print, welcome, flush=True)  # By then the server is listening.
    server.start()


def _without_news(_: object, page: dict[str, Any]) -> dict[str, Any]:
    """Its pop-up would cover the first figure."""
    news = "@jupyterlab/apputils-extension:announcements"
    return page | {"disabledExtensions": [*page.get("disabledExtensions", []), news]}


def _has(config: dict[str, dict[str, object]], name: str) -> bool:
    section, key = name.split(".")
    return key in config[section]
