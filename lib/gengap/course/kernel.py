"""Making sure that lessons run on the Python that has gengap."""

from jupyter_client.kernelspec import KernelSpecManager
from traitlets import default


class OwnKernel(KernelSpecManager):
    """Offers only this Python. A user's own "python3" kernel may be another."""

    @default("kernel_dirs")
    def _kernel_dirs_default(self) -> list[str]:
        return []
