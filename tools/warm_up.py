"""What most chapters would each do first. Importing this does it, for the kernels to inherit."""

import gc
from contextlib import suppress
from importlib import import_module
from io import BytesIO

from matplotlib.figure import Figure

from tools.observer import watch_imports

_IMPORTED = [
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "matplotlib.pyplot",
    "pandas",
    "sympy.physics.units",
    "sympy.tensor.tensor",
    "tools.kernels",
]
_LIBRARY = ["bridge", "display", "dominoes", "ledger", "poker", "preferans", "teaching.selfcheck"]

gc.disable()
watch_imports()
for name in _IMPORTED:
    import_module(name)

figure = Figure()
figure.subplots().set_title("$x$")
figure.savefig(BytesIO())

# A fault in the library is for the chapter that meets it to report.
with suppress(Exception):
    for name in _LIBRARY:
        import_module(f"cardodds.{name}")
    for source in import_module("cardodds.ledger.sources").SOURCES:
        import_module("cardodds.ledger.audit").shipped(source.id)

# Otherwise each search for garbage in a kernel goes through all this, and copies it.
gc.freeze()
gc.set_threshold(50_000)
gc.enable()
