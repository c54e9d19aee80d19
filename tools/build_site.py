"""Writes the browser app as a folder of static files, for any https host.

    python tools/build_site.py FOLDER

It needs the extra `dev`, and Node.js. What it fetches and compiles is kept in the user's cache
folder, or in TWENTYONE_BUILD_CACHE, so a second build takes a few seconds and no network.
"""

import argparse
import hashlib
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib.metadata import distribution, version
from pathlib import Path

import site_archives as archives
import site_downloads as downloads
from platformdirs import user_cache_path
from site_downloads import BuildError
from site_page import write_page

import twentyone

TOOLS = Path(__file__).resolve().parent
PACKAGE = Path(twentyone.__file__).parent
KERNEL_SOURCES = ("compiled", "exact", "game", "risk", "sim")
LISTING = Path("python", "files.json")


def build_site(folder: Path) -> None:
    """A site that is there already is replaced, once the new one is whole."""
    if folder.exists() and not (folder / LISTING).exists() and any(folder.iterdir()):
        raise BuildError(f"{folder} has other files in it: name a new folder, or an empty one")
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch)
        _write_python(site)
        write_page(site)
        for part in site.iterdir():
            shutil.rmtree(folder / part.name, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)
        mode = folder.stat().st_mode  # The scratch folder's would keep a web server out.
        shutil.copytree(site, folder, dirs_exist_ok=True)
        folder.chmod(mode)


def _write_python(site: Path) -> None:
    ours = archives.twentyone_files(PACKAGE)
    unused = archives.unused_in_numpy(ours.values())
    kernel_sources = [path for name in KERNEL_SOURCES for path in (PACKAGE / name).rglob("*.py")]
    compile_kernels = partial(downloads.run, sys.executable, TOOLS / "site_kernels.py")
    zipping = [downloads.PYODIDE, TOOLS / "site_archives.py", TOOLS / "site_bytecode.mjs"]
    with ThreadPoolExecutor() as pool:
        needs = [version("llvmlite"), TOOLS / "site_kernels.py", *sorted(kernel_sources)]
        kernels = pool.submit(_cached, "kernels", needs, compile_kernels)
        wheel = pool.submit(_cached, "numpy", [downloads.NUMPY_SHA256], downloads.fetch_numpy)
        pyodide = (
            _cached("pyodide", [downloads.PYODIDE_SHA256], downloads.fetch_pyodide) / "package"
        )
        library = _cached("library", zipping, partial(archives.write_standard_library, pyodide))
        write = partial(archives.write_numpy, pyodide, wheel.result(), unused)
        numpy = pool.submit(_cached, "trimmed", [*zipping, downloads.NUMPY, unused], write)
        write = partial(archives.write_twentyone, pyodide, ours)
        package = _cached("twentyone", [*zipping, *ours, *ours.values()], write)
    # The page fetches a stage's files together. Workers import the scripts for themselves.
    stages = {
        "script": [pyodide / "pyodide.mjs", pyodide / "pyodide.asm.mjs"],
        "interpreter": [pyodide / "pyodide.asm.wasm"],
        "app": [*library.iterdir(), *package.iterdir()],
        "solver": [*numpy.result().iterdir(), *kernels.result().glob("*.wasm")],
    }
    facts = {
        "pyodide": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        "kernels": json.loads((kernels.result() / "kernels.json").read_bytes()),
    }
    _write_listed(site, stages, facts)
    shutil.copytree(TOOLS / "licences", site / "licences")
    _write_licences(wheel.result(), site / "licences")


def _write_listed(site: Path, stages: dict[str, list[Path]], facts: dict[str, object]) -> None:
    """Each file has its hash in its name, and a suffix that every host knows and compresses."""
    (site / LISTING).parent.mkdir()
    files = {}
    for stage, paths in stages.items():
        for path in sorted(paths):
            suffix = {".mjs": ".js", ".so": ".wasm"}.get(path.suffix, path.suffix)
            url = f"{path.stem}.{_digest([path])}{suffix}"
            shutil.copyfile(path, (site / LISTING).with_name(url))
            files[path.name] = {"url": url, "size": path.stat().st_size, "stage": stage}
    # A snapshot of Python's memory is good only for the same files, started in the same way.
    scripts = sorted((PACKAGE / "web" / "static" / "phone").glob("*.js"))
    whole = _digest([json.dumps(files), *scripts])
    (site / LISTING).write_text(json.dumps({"version": whole, "files": files, **facts}))


def _write_licences(wheel: Path, folder: Path) -> None:
    shutil.copyfile(TOOLS.parent / "LICENSE", folder / "twentyone.txt")
    (licence,) = (
        file for file in distribution("python-dateutil").files or () if file.name == "LICENSE"
    )
    (folder / "dateutil.txt").write_text(licence.read_text(), encoding="utf-8")
    (root,) = wheel.glob("*.dist-info/licenses")
    paths = sorted(path for path in root.rglob("*") if path.is_file())
    texts = (f"{path.relative_to(root).as_posix()}\n\n{path.read_text('utf-8')}" for path in paths)
    (folder / "numpy.txt").write_text("\n\n".join(texts), encoding="utf-8")


def _cached(name: str, inputs: Iterable[str | Path], write: Callable[[Path], None]) -> Path:
    """A folder that `write` has filled, now or in an earlier build from the same inputs."""
    cache = Path(os.environ.get("TWENTYONE_BUILD_CACHE") or user_cache_path("twentyone") / "site")
    folder = cache.resolve() / f"{name}-{_digest(inputs)}"
    if not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            (made := Path(scratch, name)).mkdir()
            write(made)
            with suppress(OSError):  # Another build has just made the same.
                made.rename(folder)
    return folder


def _digest(inputs: Iterable[str | Path]) -> str:
    parts = (each.read_bytes() if isinstance(each, Path) else each.encode() for each in inputs)
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="where to write the site")
    folder = parser.parse_args().folder
    try:
        build_site(folder)
    except (BuildError, OSError) as error:
        sys.exit(f"Error: {error}")
    print(f"Wrote {folder}. To try it: python -m http.server --directory {folder}")


if __name__ == "__main__":
    main()
