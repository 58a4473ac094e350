"""The ``cardodds`` command as a process of its own, which ``python -m cardodds`` also starts."""

import gc
import os
import sys

OUR_FAULT = 70
# Python's own figure, 700, has it search the modules for garbage again and again as they load.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def run() -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Typer reads options with pydantic, which would look through every package for its plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        from cardodds.cli import main

        status = main()
    except Exception:
        # Python's own status for this is 1, which a script would take for a failed check.
        sys.excepthook(*sys.exc_info())
        status = OUR_FAULT
    # Otherwise Python searches every loaded module for garbage on its way out.
    gc.freeze()
    return status


if __name__ == "__main__":
    raise SystemExit(run())
