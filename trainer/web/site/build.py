"""Putting the site together, and writing it to a folder.

All but the page, the service worker and what a home screen needs lie in a folder named after its contents, so no cache
anywhere can mix two releases.
"""

import base64
import hashlib
import json
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from solver.engine import Engine
from solver.game.errors import InputError
from solver.support.files import write_whole
from solver.support.outputs import FileKind, Output
from trainer.api.calls import CALLS, route_pattern
from trainer.web.assets import assets
from trainer.web.site.precomputed import precomputed_files
from trainer.web.site.runtime import Files, runtime_files

_STATIC = Path(__file__).with_name("static")
_MARK = "euchre-trainer site"  # tells our files from the folder's own
_PART = FileKind("part of the site", lambda old: _MARK.encode() in old)
_RELEASE = re.compile(r"release-[0-9a-f]{12}")
_PAGE, _WORKER, _MANIFEST = "index.html", "service-worker.js", "manifest.webmanifest"
_GREEN = "#123a2c"
_NOT_STARTED = "Still loading. If nothing comes, reload the page. It needs a web host, and does not open as a file."
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' blob:; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)


def write_site(
    folder: Path,
    engine: Engine,
    notify: Callable[[str], None] = lambda _: None,
    force: bool = False,
    *,
    with_variants: bool = True,
) -> Files:
    """Replaces an earlier site there, and touches nothing else. Tests leave out the other euchres, to save time."""
    try:
        for name in (_PAGE, _WORKER, _MANIFEST):
            Output(folder / name, _PART, force).check()
        folder.mkdir(parents=True, exist_ok=True)
        files = assemble(release_files(engine, notify, with_variants))
        # The page comes last, so that until then the folder still holds the whole of the old site.
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_whole(folder / name, content)
        for old in folder.iterdir():
            if _RELEASE.fullmatch(old.name) and f"{old.name}/icon.svg" not in files:
                shutil.rmtree(old)
    except OSError as error:
        cause = f"The site cannot be written ({error.strerror})."
        fix = "Check the free space, or choose another folder."
        raise InputError(cause, fix, file=str(error.filename or folder)) from error
    return files


def release_files(engine: Engine, notify: Callable[[str], None], with_variants: bool) -> Files:
    runtime = runtime_files(engine, notify, with_variants)
    advance, guide = precomputed_files(engine)
    routes = [[call.method, route_pattern(call, named=False), call.reply.name] for call in CALLS]
    lock = json.loads(runtime.pop("lock.json"))
    facts = guide | {"routes": routes, "lock": lock, "sizes": {name: len(content) for name, content in runtime.items()}}
    return {
        **{name: asset.text.encode() for name, asset in assets().items()},
        **{f"site/{path.name}": path.read_bytes() for path in sorted(_STATIC.iterdir()) if path.is_file()},
        "site/release.js": f"export const RELEASE = {json.dumps(facts)};\n".encode(),
        **{f"runtime/{name}": content for name, content in runtime.items()},
        **{f"advance/{name}": content for name, content in advance.items()},
    }


def templates() -> Files:
    """The two files of a release that `assemble` fills in, and moves out of its folder."""
    return {_PAGE: assets()[_PAGE].text.encode(), f"site/{_WORKER}": (_STATIC / _WORKER).read_bytes()}


def assemble(release: Files) -> Files:
    """The site's files, in the order in which to write them."""
    digests = {name: _integrity(content) for name, content in sorted(release.items())}
    name = f"release-{hashlib.sha256(json.dumps(digests).encode()).hexdigest()[:12]}"
    worker = f"site/{_WORKER}"
    moved = templates()
    files = {f"{name}/{path}": content for path, content in release.items() if path not in moved}
    page, manifest = _page(release[_PAGE].decode(), name, list(release)), _manifest(name)
    facts = {
        "name": name,
        "files": {path: digests[path.partition("/")[2]] for path in files},
        "texts": {_PAGE: [page, "text/html; charset=utf-8"], _MANIFEST: [manifest, "application/manifest+json"]},
    }
    script = f"// {_MARK}\nconst RELEASE = {json.dumps(facts)};\n".encode() + release[worker]
    return files | {_MANIFEST: manifest.encode(), _WORKER: script, _PAGE: page.encode()}


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _page(served: str, release: str, files: list[str]) -> str:
    """The server's own page, started by the site's script."""
    page = served.replace('src="/js/main.js"', 'src="/site/start.js"')
    page = page.replace("</body>", '  <script src="/site/too_old.js"></script>\n  </body>', 1)
    page = re.sub(r'(href|src)="/', rf'\1="{release}/', page)
    page = page.replace("<main>", f'<main><p class="note slow-start">{_NOT_STARTED}</p>', 1)
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f'<meta name="generator" content="{_MARK}">',
        f'<meta name="theme-color" content="{_GREEN}">',
        f'<link rel="manifest" href="{_MANIFEST}">',
        f'<link rel="apple-touch-icon" href="{release}/site/icon-192.png">',
    ]
    # Else a browser finds the modules one import at a time, with a round trip for each.
    modules = [name for name in sorted(files) if name.startswith("js/") and not name.startswith("js/pages/")]
    preloads = "".join(f'  <link rel="modulepreload" href="{release}/{name}">\n  ' for name in modules)
    return page.replace("<title>", "\n    ".join([*head, "<title>"]), 1).replace("</head>", f"{preloads}</head>", 1)


def _manifest(release: str) -> str:
    icons = [
        {"src": f"{release}/site/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    names = {"name": "Euchre trainer", "short_name": "Euchre", "generator": _MARK}
    look = {"display": "standalone", "theme_color": _GREEN, "background_color": _GREEN, "icons": icons}
    return json.dumps(names | {"start_url": "./", "scope": "./"} | look, indent=2)
