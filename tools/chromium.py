"""Which Chromium prints and tests the book, and how it is started."""

import os

# The headless shell is the same engine without the browser around it, and loads a page in half the
# time. CHROMIUM names another.
_KNOWN = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
NAMES = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else _KNOWN
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Whatever a page or its workers ask for, only the loopback address can be reached.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # Each page lives for seconds: too short to repay the optimising compiler, or a small heap.
    "--js-flags=--no-turbofan --single-threaded-gc --min-semi-space-size=64",
    "--disable-gpu",
    "--disable-software-rasterizer",
]
