"""A class on one Linux server. Run `jupyterhub` as root in a folder with this file and class.txt.

Learners log in with their accounts on the machine, and each one's server runs as that account.
"""

import shlex
import sys
from pathlib import Path

c = get_config()  # type: ignore[name-defined]  # noqa: F821
programs = Path(sys.executable).parent

# Only loopback, until there is a certificate: passwords must not cross a network in the clear.
certificate, key = Path("certificate.pem").absolute(), Path("key.pem").absolute()
if certificate.exists():
    c.JupyterHub.bind_url = "https://:443"
    c.JupyterHub.ssl_cert, c.JupyterHub.ssl_key = str(certificate), str(key)
else:
    c.JupyterHub.bind_url = "http://127.0.0.1:8000"

c.JupyterHub.authenticator_class = "pam"
c.Authenticator.allowed_users = set(Path("class.txt").read_text(encoding="utf-8-sig").split())
c.Authenticator.allow_existing_users = False  # Taking a name off the list takes away its access.

# The copy is made by the learner's own account, at each log-in, and overwrites nothing.
copy, serve = (shlex.quote(str(programs / name)) for name in ("gengap", "jupyterhub-singleuser"))
c.Spawner.cmd = ["sh", "-c", f'{copy} copy "$HOME/gengap-course"; exec {serve} "$@"', "sh"]
c.Spawner.default_url = "/lab/tree/gengap-course/00_start_here.ipynb"
c.Spawner.args = [
    "--MappingKernelManager.transport_encryption=required",  # Others share this machine.
    "--ServerApp.kernel_spec_manager_class=gengap.course.kernel.OwnKernel",
    "--ServerApp.tornado_settings={'websocket_max_message_size': 268435456}",  # For uploads.
    "--MappingKernelManager.cull_idle_timeout=3600",  # Each open lesson holds memory.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
# Kernels do not inherit the Hub's environment. Left alone, each would start a thread a core.
threads = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"]
c.Spawner.environment = dict.fromkeys(threads, "1")
c.Spawner.start_timeout = c.Spawner.http_timeout = 300  # A whole room logs in at once.
