"""Python for the browser: Pyodide, the libraries and this program, cut down, compiled, and packed in a few files."""

import gzip
import hashlib
import io
import json
import lzma
import re
import subprocess
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from solver.engine import Engine
from solver.game.errors import InputError
from solver.game.rules import BRITISH
from solver.support.files import write_whole
from trainer.web.site import parts
from trainer.web.site.worker import VARIANTS_BANK, VARIANTS_MODEL

Files = dict[str, bytes]

_ROOT = Path(__file__).parents[3]
# What no screen can reach. Everything else goes in, so that new code needs no entry here.
_OURS_UNUSED = re.compile(
    r"trainer/(cli/|reports/chart_page|web/(?!__init__|site/)|web/site/(static/|precomputed|build|parts|runtime|trial))"
    r"|trainer/bench/(?!__init__|figure|positions|signature|speed/(__init__|pace))|solver/training/"
    r"|.*(__pycache__|/\.|\.mjs$|\.md$)"
)
_NUMPY_UNUSED = re.compile(
    r"numpy/(f2py|fft|conftest|matlib|testing|distutils|polynomial|_pyinstaller|.*(tests|include|_examples)/|.*_tests\.|.*lapack_lite)"
    r"|numpy/linalg/.*\.so$"
    r"|.*\.(?!py$|so$)\w+$|.*dist-info"
)
# Numpy imports these as it starts, but only its linear algebra and its help would miss what they hold.
_NUMPY_EMPTIED = ("numpy/linalg/_umath_linalg.py", "numpy/_core/_add_newdocs.py", "numpy/_core/_add_newdocs_scalars.py")
STANDARD_UNUSED = re.compile(
    r"(email|multiprocessing|xml|xmlrpc|_pyrepl|unittest|http|wsgiref|dbm|pdb|doctest|pydoc|mailbox|imaplib|smtplib"
    r"|ftplib|poplib|pickletools|_pydecimal|_pydatetime|_pyio|optparse|configparser|profile|pstats|trace|bdb"
    r"|argparse|tarfile|zoneinfo|tomllib|plistlib|cmd|cProfile|compileall|socketserver|mimetypes|wave|zipapp|shelve"
    r"|symtable|tabnanny|pyclbr|modulefinder|fileinput|filecmp|netrc|tracemalloc|timeit|getpass|py_compile|sched"
    r"|urllib/(request|robotparser)|logging/(config|handlers)|concurrent/(interpreters|futures/(process|interpreter))"
    r"|asyncio/(windows_\w+|proactor_events|tools|__main__)|ctypes/(macholib|_aix|wintypes)|pyodide/console)\b"
)
_LICENCE = re.compile(r".*dist-info/.*(LICEN[CS]E|COPYING)")


def _xz(content: bytes) -> bytes:
    """A quarter smaller than gzip. Many hosts compress nothing, so the page would do its own unpacking anyway."""
    way = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 2**21, "pb": 0}]
    return _made_once(repr(way).encode() + content, lambda: lzma.compress(content, check=lzma.CHECK_CRC32, filters=way))


def _made_once(source: bytes, make: Callable[[], bytes]) -> bytes:
    """It is kept after its own checksum, so that a damaged copy is made again."""
    kept = parts.kept_in() / hashlib.sha256(source).hexdigest()
    with suppress(OSError):
        content = kept.read_bytes()
        if content[:32] == hashlib.sha256(content[32:]).digest():
            return content[32:]
    made = make()
    with suppress(OSError):
        write_whole(kept, hashlib.sha256(made).digest() + made)
    return made


def runtime_files(engine: Engine, notify: Callable[[str], None], with_variants: bool = True) -> Files:
    """Python starts with `python`, `standard` and `program`. `engine` can come later, and `variants` if it is used."""
    parts.program("node")
    pyodide = pyodide_files(notify)
    numpy = _unzipped(parts.fetch(parts.NUMPY, notify))
    wheels = {name: data for part in parts.PLAIN_WHEELS for name, data in _unzipped(parts.fetch(part, notify)).items()}
    notify("Compiling for the browser. The first time, this takes a minute or so.")
    kernels = engine.kernels_for_browser()
    program = program_files()
    libraries = {name: data for name, data in wheels.items() if name.endswith(".py")}
    arrays = _without(_NUMPY_UNUSED, numpy) | dict.fromkeys(_NUMPY_EMPTIED, b"")
    # Until the engine comes, the model's name stands in for it: the puzzle bank is checked against that.
    model = {"solver/model/model.npz": engine.model.compact().to_bytes()}
    program |= dict.fromkeys(model, engine.identity.encode())
    program["puzzles/data/bank.xz"] = _xz(gzip.decompress(program.pop("puzzles/data/bank.gz")))
    variants_model, variants_bank = engine.model.under(BRITISH), program.pop("puzzles/data/variants.gz", b"")
    program[VARIANTS_MODEL] = variants_model.identity.encode()
    later = {}
    if with_variants:
        data = {VARIANTS_MODEL: variants_model.compact().to_bytes(), VARIANTS_BANK: _xz(gzip.decompress(variants_bank))}
        later["variants.bin"] = _packed(engine.kernels_for_browser(BRITISH) | data)
    standard = _compiled(pyodide, _without(STANDARD_UNUSED, _unzipped(pyodide["python_stdlib.zip"])))
    licences = [f"{name}\n\n".encode() + data for name, data in (wheels | numpy).items() if _LICENCE.match(name)]
    return {
        "pyodide.js": pyodide["pyodide.mjs"],  # many hosts do not know that .mjs is a script
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "xz.js": _untarred(parts.fetch(parts.XZ, notify))["xz-decompress.min.js"],
        "python.bin": _xz(pyodide["pyodide.asm.wasm"]),
        "standard.bin": _xz(_zipped(standard)),
        "program.bin": _packed(_compiled(pyodide, program | libraries)),
        "engine.bin": _packed(_compiled(pyodide, arrays) | kernels | model),
        "lock.json": json.dumps({"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}).encode(),
        "licences.txt": b"\n\n".join([_pyodide_notice(), *licences]),
    } | later


def program_files() -> Files:
    paths = (path for package in ("solver", "puzzles", "trainer") for path in (_ROOT / package).rglob("*"))
    ours = {path.relative_to(_ROOT).as_posix(): path for path in paths if path.is_file()}
    return {name: path.read_bytes() for name, path in ours.items() if not _OURS_UNUSED.match(name)}


def pyodide_files(notify: Callable[[str], None]) -> Files:
    """As its makers publish it."""
    return _untarred(parts.fetch(parts.PYODIDE, notify))


def _untarred(content: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        return {Path(member.name).name: file.read() for member in archive if (file := archive.extractfile(member))}


def _pyodide_notice() -> bytes:
    return (
        f"This site is euchre-trainer (MIT licence), with Pyodide {parts.PYODIDE.version} (Mozilla Public License 2.0,"
        " source at github.com/pyodide/pyodide), Python (Python Software Foundation License), xz-decompress"
        " (MIT licence; its notice heads xz.js), and these libraries."
    ).encode()


def _without(unused: re.Pattern[str], files: Files) -> Files:
    return {name: data for name, data in files.items() if not unused.match(name)}


def _unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _zipped(files: Files) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data)
    return content.getvalue()


def _packed(files: Files) -> bytes:
    """The length of a listing, the listing in JSON with each file's name and size, and then the files."""
    listing = json.dumps([(name, len(files[name])) for name in sorted(files)]).encode()
    return _xz(b"".join([len(listing).to_bytes(4), listing, *(files[name] for name in sorted(files))]))


def _compiled(pyodide: Files, files: Files) -> Files:
    """With bytecode in place of the sources, which halves the start. Only Pyodide's own Python can make it."""
    sources = _zipped({name: data for name, data in files.items() if name.endswith(".py")})
    others = {name: data for name, data in files.items() if not name.endswith(".py")}
    script = Path(__file__).with_name("compile.mjs")

    def compile_all() -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            for name, data in (pyodide | {"sources.zip": sources}).items():
                Path(folder, name).write_bytes(data)
            command = [parts.program("node"), str(script), folder]
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
            if done.returncode:
                said = done.stderr.strip().rpartition("\n")[2][:300]
                raise InputError(f"Node.js could not run Pyodide ({said}).", "Install Node.js 20 or later.")
            return Path(folder, "compiled.zip").read_bytes()

    source = repr(parts.PYODIDE).encode() + script.read_bytes() + sources
    return _unzipped(_made_once(source, compile_all)) | others
