"""Starting JupyterLab on a folder of lessons, with safe settings whatever the machine's are."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode, urljoin

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.serverapp import aliases, flags
from jupyterlab.labapp import LabApp
from traitlets import default
from traitlets.config.loader import KVArgParseConfigLoader


class OwnKernel(KernelSpecManager):
    """Offers only this Python, which has gengap. A user's own "python3" kernel may not."""

    @default("kernel_dirs")
    def _kernel_dirs_default(self) -> list[str]:
        return []


def parse(options: list[str]) -> KVArgParseConfigLoader:
    """Read `options` as JupyterLab would, into `.config` and the left-over `.extra_args`."""
    loader = KVArgParseConfigLoader(options, aliases | LabApp.aliases, flags | LabApp.flags)
    loader.load_config()
    return loader


def serve(folder: Path, first: str, options: list[str]) -> None:
    """Run until interrupted. These settings beat configuration files, and `options` beat them."""
    settings = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.root_dir": folder,
        "ServerApp.allow_root": True,  # In a container there is often nobody else to be.
        "ServerApp.log_level": "ERROR",  # Routine notices would bury the address.
        "LabApp.log_level": "ERROR",
        "ServerApp.kernel_spec_manager_class": f"{__name__}.OwnKernel",
        "MappingKernelManager.transport_encryption": "required",
        "IdentityProvider.token": os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24),
        "LabApp.default_url": f"/lab/tree/{quote(first)}",
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    given = parse(options).config
    ours = [f"--{name}={value}" for name, value in settings.items() if not _has(given, name)]
    server = LabApp.initialize_server(argv=[*ours, *options])  # type: ignore[no-untyped-call]
    server.web_app.settings["page_config_hook"] = _without_news
    # An upload comes as one message, and Tornado's usual limit of 10 MB would drop it unanswered.
    server.web_app.settings["websocket_max_message_size"] = 2**28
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
