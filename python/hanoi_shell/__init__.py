"""The `hanoi` shell, for Python programs and notebooks.

    shell = hanoi_shell.Shell()
    shell.run("path Jewish Jamaican").data["path"]

In a notebook, `%load_ext hanoi_shell` adds `%hanoi` and `%%hanoi`.
"""

from ._lab import Lab
from ._magics import load_ipython_extension, shared
from ._reply import Error, Reply
from ._shell import Shell

__all__ = ["Error", "Lab", "Reply", "Shell", "load_ipython_extension", "shared"]
