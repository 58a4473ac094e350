"""Which Chromium prints and tests the book, and how it is started."""

import os

# The headless shell is the same engine without the browser around it, and loads a page in half the
# time. CHROMIUM names another.
_KNOWN = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
NAMES = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else _KNOWN
# Each page lives for seconds: too short to repay the optimising compilers, or a small heap.
_V8 = [
    "--no-turbofan",
    "--invocation-count-for-maglev=3000",
    "--no-baseline-batch-compilation",
    "--no-flush-bytecode",
    "--single-threaded-gc",
    "--no-incremental-marking",
    "--no-memory-reducer",
    "--min-semi-space-size=64",
    "--initial-old-space-size=512",
]
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Whatever a page or its workers ask for, only the loopback address can be reached.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    f"--js-flags={' '.join(_V8)}",
    "--disable-gpu",
    "--disable-software-rasterizer",
]
