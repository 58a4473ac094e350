import sys

# nbformat imports jsonschema, which imports this if it can, to check a kind of address that no
# notebook holds. It builds its parsers on import, which takes every process two seconds.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
