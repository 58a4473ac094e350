"""Mend what other extensions put into the pages."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

# In the theme's script of icons: a name, its size, aliases, code and path.
ICON = re.compile(
    r'"?([\w-]+)"?:\[\d+,\d+,\[[^\]]*\],"\w+","[^"]*"\](?:,|(?=}))'
)


def drop_thebe(
    app: Sphinx,
    page: str,
    template: str,
    context: dict[str, Any],
    _: object,
) -> None:
    """Thebe is unused, and its script is declared twice."""
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename} {script.attributes}".lower()
    ]


def drop_wrong_labels(
    app: Sphinx,
    page: str,
    template: str,
    context: dict[str, Any],
    _: object,
) -> None:
    """Correct what would mislead a screen reader.

    One label hides a fold's text, and two lists are not what they claim:
    the bibliography, and the lines of a long signature.
    """
    if "body" in context:
        context["body"] = (
            context["body"]
            .replace(' aria-label="Toggle hidden content"', "")
            .replace("<dl>\n<dd>", '<dl role="presentation">\n<dd>')
            .replace(
                'role="list" class="citation-list"', 'class="citation-list"'
            )
        )


def skip_field_aliases(
    app: Sphinx, kind: str, name: str, member: object, *_: object
) -> bool | None:
    """A named tuple's fields are described by its class, not by Python."""
    stock = (member.__doc__ or "").startswith("Alias for field number")
    return True if stock else None


def drop_unused_icons(app: Sphinx, error: Exception | None) -> None:
    """Every page would load two thousand icons, 1.4 MB, to show a dozen."""
    site = Path(app.outdir)
    script = site / "_static" / "scripts" / "fontawesome.js"
    if error or not script.exists():
        return
    files = [*site.rglob("*.html"), *site.glob("_static/scripts/*theme.js")]
    text = "".join(file.read_text("utf-8") for file in files)
    used = set(re.findall(r"fa-([\w-]+)", text))

    def if_used(icon: re.Match[str]) -> str:
        names = {icon[1], *re.findall(r'"([\w-]+)"', icon[0])}
        return icon[0] if names & used else ""

    # From the theme's own file, since a new page may want another icon.
    whole = next(
        path
        for folder in app.builder.theme.get_theme_dirs()
        if (path := Path(folder, "static/scripts/fontawesome.js")).exists()
    )
    # No script adds an icon later, so none need search each change for one.
    once = "window.FontAwesomeConfig = {observeMutations: false};\n"
    kept = ICON.sub(if_used, whole.read_text("utf-8"))
    script.write_text(once + kept, "utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("html-page-context", drop_thebe, priority=900)
    app.connect("html-page-context", drop_wrong_labels)
    app.connect("autodoc-skip-member", skip_field_aliases)
    app.connect("build-finished", drop_unused_icons)
    return {"parallel_read_safe": True}
