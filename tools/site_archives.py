"""The zips that Python imports from in a browser: bytecode only, and only what the app can use."""

import ast
import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path

import dateutil
from site_downloads import BuildError, run

UNUSED_IN_STANDARD_LIBRARY = """
    */__main__.py _aix_support* _android_support* _apple_support* _ios_support* _markupbase*
    _osx_support* _pydatetime* _pydecimal* _pyio* _pyrepl/* antigravity* argparse* asyncio/tools*
    asyncio/windows* bdb* cProfile* cmd.py compileall* concurrent/futures/process*
    concurrent/interpreters/* configparser* ctypes/macholib/* curses/* dbm/* doctest* email/*
    encodings/big5* encodings/cp125[013-8]* encodings/cp[0-9][0-9][0-9].py encodings/euc*
    encodings/gb* encodings/hz* encodings/idna* encodings/iso2022* encodings/iso8859_*
    encodings/koi* encodings/mac_* encodings/shift* filecmp* fileinput* ftplib* getopt* getpass*
    html/parser* http/* imaplib* importlib/metadata/* json/tool* logging/config* logging/handlers*
    mailbox* mimetypes* modulefinder* multiprocessing/* netrc* optparse* pdb* pickletools* plistlib*
    poplib* profile* pstats* pty.py pyclbr* pydoc* rlcompleter* runpy* sched.py shelve* smtplib*
    socketserver* stringprep* symtable* tabnanny* tarfile* this.py timeit* trace.py tracemalloc*
    turtle* unittest/* urllib/request* urllib/robotparser* venv/* wave* wsgiref/* xml/* xmlrpc/*
    zipapp*
"""
KEPT_IN_STANDARD_LIBRARY = ["encodings/cp437.py", "encodings/mac_roman.py"]
"""For the names in a zip, and for uploads."""
UNUSED_IN_NUMPY = """
    */tests/* numpy/_pyinstaller/* numpy/conftest.py numpy/core/* numpy/f2py/* numpy/testing/*
    *_tests.* numpy/_core/_simd.* numpy/linalg/lapack_lite.*
"""
OPTIONAL_IN_NUMPY = ["fft", "polynomial", "random"]
UNUSED_IN_TWENTYONE = """
    __main__.py cli/* gym/* render/* tui/* web/* compiled/* flow/process_worker.py
    sim/kernel/* *__pycache__/*
"""
KEPT_IN_TWENTYONE = [
    *(f"compiled/{name}.py" for name in ("__init__", "marks", "webassembly")),
    *(f"sim/kernel/{name}.py" for name in ("__init__", "entry", "layout")),
]
UNUSED_IN_DATEUTIL = "easter.py rrule.py tz/win.py tzwin.py zoneinfo/* *__pycache__/*"

DESKTOP_ONLY = ["distributed", "platformdirs"]
"""Libraries that are imported only by functions that the app never calls in a browser."""

_WITH_DOCSTRINGS, _BARE = 0, 2


def twentyone_files(package: Path) -> dict[str, Path]:
    """With dateutil, which reads the dates in a casino log."""
    files = _files(package, UNUSED_IN_TWENTYONE, KEPT_IN_TWENTYONE)
    dates = _files(Path(dateutil.__path__[0]), UNUSED_IN_DATEUTIL)
    folders = {"twentyone": files, "dateutil": dates}
    return {f"{top}/{name}": path for top, each in folders.items() for name, path in each.items()}


def unused_in_numpy(sources: Iterable[Path]) -> str:
    text = "".join(path.read_text(encoding="utf-8") for path in sources if path.suffix == ".py")
    unnamed = (name for name in OPTIONAL_IN_NUMPY if not re.search(rf"\b(np|numpy)\.{name}", text))
    return " ".join([UNUSED_IN_NUMPY, *(f"numpy/{name}/*" for name in unnamed)])


def write_standard_library(pyodide: Path, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as whole:
        shutil.unpack_archive(pyodide / "python_stdlib.zip", whole)
        files = _files(Path(whole), UNUSED_IN_STANDARD_LIBRARY, KEPT_IN_STANDARD_LIBRARY)
        _write_zip(pyodide, files, folder / "python_stdlib.zip", _BARE)


def write_numpy(pyodide: Path, wheel: Path, unused: str, folder: Path) -> None:
    """A compiled module cannot be imported from a zip, so each is a file, named for its module."""
    files = _files(wheel, unused)
    for name, path in files.items():
        if path.suffix == ".so":
            shutil.copyfile(path, folder / f"{name.partition('.')[0].replace('/', '.')}.so")
    sources = {name: path for name, path in files.items() if path.suffix == ".py"}
    _write_zip(pyodide, sources, folder / "numpy.zip", _BARE)


def write_twentyone(pyodide: Path, files: dict[str, Path], folder: Path) -> None:
    for name, path in files.items():
        for module in _imports(path) if path.suffix == ".py" else ():
            if _is_lacking(module, files):
                raise BuildError(f"{name} imports {module}, which the site does not ship")
    _write_zip(pyodide, files, folder / "twentyone.zip", _WITH_DOCSTRINGS)


def _imports(source: Path) -> Iterator[str]:
    """The modules that a file may import in a browser."""
    tree = ast.parse(source.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.If) and "emscripten" in ast.unparse(node.test):
            node.orelse = []
        elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            node.body = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def _is_lacking(module: str, ours: dict[str, Path]) -> bool:
    package, stem = module.partition(".")[0], module.replace(".", "/")
    paths = f"{stem}.py", f"{stem}/__init__.py"
    if package in ("twentyone", "dateutil"):
        return not any(path in ours for path in paths)
    if package not in sys.stdlib_module_names:
        return package not in ("numpy", *DESKTOP_ONLY)
    return any(_matches(path, UNUSED_IN_STANDARD_LIBRARY) for path in paths)


def _matches(name: str, patterns: str) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns.split())


def _files(folder: Path, unused: str, kept: Iterable[str] = ()) -> dict[str, Path]:
    """The files by name, less those that match one of the patterns in `unused`."""
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: path
        for name, path in paths.items()
        if path.is_file() and (name in kept or not _matches(name, unused))
    }


def _write_zip(pyodide: Path, files: dict[str, Path], target: Path, optimize: int) -> None:
    """The same files give the same bytes, so that a new version fetches only what has changed."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, path in files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, Path(scratch, name))
        run("node", Path(__file__).with_name("site_bytecode.mjs"), pyodide, scratch, str(optimize))
        with zipfile.ZipFile(target, "w") as archive:
            for name, path in _files(Path(scratch), "*.py").items():
                archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED, 9)
