"""Pages that need no server: the browser's own modules and styles, with their data, in one file."""

import base64
import hashlib
import json
import posixpath
import re
from functools import cache
from html import escape
from urllib.parse import quote

from trainer.api.context import Json
from trainer.web.assets import assets

_STYLES = ("base", "controls", "cards", "table", "moves", "verdict", "stage", "review", "reading")
# The only forms of import and export that the modules use.
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const) (\w+))", re.MULTILINE)


@cache
def _script(entry: str) -> str:
    """`entry` and all that it imports, each in a scope of its own. A file opened from disk cannot import modules."""
    linked: dict[str, str] = {}

    def link(name: str) -> None:
        def take(found: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
            if other not in linked:
                link(other)
            return f'const {found[1]} = modules["{other}"];'

        source = _IMPORT.sub(take, assets()[name].text)
        exports = ", ".join(found[2] for found in _EXPORT.finditer(source))
        source = _EXPORT.sub(r"\1", source)
        linked[name] = f'modules["{name}"] = (() => {{\n{source}return {{ {exports} }};\n}})();\n'

    link(entry)
    return "const modules = {};\n" + "".join(linked.values())


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def page(title: str, entry: str, data: Json, fallback: list[str]) -> str:
    """A page on which the module `entry` draws `data`. The paragraphs of `fallback` show where scripts do not run."""
    script, style = _script(entry), "".join(assets()[f"css/{name}.css"].text for name in _STYLES)
    policy = f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; img-src data:"
    # With no "<" in it, nothing in the data can end the element that holds it.
    payload = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    paragraphs = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in fallback)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<link rel="icon" href="data:image/svg+xml,{quote(assets()["icon.svg"].text)}">
<style>{style}</style>
</head>
<body>
<header class="masthead"><span class="brand">Euchre</span></header>
<main><div class="panel narrow"><h1>{escape(title)}</h1>{paragraphs}</div></main>
<script type="application/json" id="data">{payload}</script>
<script type="module">{script}</script>
</body>
</html>
"""
