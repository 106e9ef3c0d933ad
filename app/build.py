"""Builds the phone app's static files: `python app/build.py WHEELS OUT`, as `make app` does.

All but the first page is in a folder named for its contents, so two versions never mix.
"""

import gzip
import json
import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from fortyfives_rules.templating import environment
from fortyfives_rules.web.pages import content_policy

APP = Path(__file__).resolve().parent
PROJECT = APP.parent
PYODIDE = PROJECT / "node_modules" / "pyodide"
# Named .js, since some hosts do not know that .mjs is a script.
RUNTIME = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
UNUSED_STANDARD = """
    _pyrepl bdb cProfile dbm doctest ftplib imaplib mailbox multiprocessing optparse pdb
    pickletools plistlib poplib profile pstats pydoc pydoc_data smtplib sqlite3 unittest wsgiref
    xmlrpc
"""
UNUSED_OURS = ("__pycache__", "__main__.py", "cli", "expert", "server", "static", "tournament")
_VERSION = "VERSION-FOLDER"


def build(wheels: Path, out: Path) -> None:
    """Build the app in `out`, in the place of any earlier build."""
    if any(out.glob("*")) and not (out / "release.json").exists():
        sys.exit(f"{out} holds files that are not the app's; name an empty folder, or a new one")
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        site, folder = work / "site", work / "site" / _VERSION
        shutil.copytree(APP / "public", site)
        shutil.copytree(APP / "shell", folder)
        shutil.copytree(PROJECT / "fortyfives_rules/web/static", folder / "static")
        for name, new_name in RUNTIME.items():
            shutil.copyfile(PYODIDE / name, folder / new_name)
        _gather_python(wheels, work / "python")
        (site / "licences.txt").write_bytes(_licences(wheels))
        subprocess.run(["node", APP / "compile.mjs", work / "python"], check=True)
        for part in ("libraries", "fortyfives"):
            _pack(work / "python" / part, folder / f"{part}.data")
        _write_pages(folder)
        name_the_version(folder)
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(site, out)


def name_the_version(folder: Path) -> None:
    """Rename the folder, and write the two files that point at it."""
    version = sha256(json.dumps(_digests(folder)).encode()).hexdigest()[:12]
    first_page = (folder / "first-page.html").read_bytes()
    first_page = first_page.replace(folder.name.encode(), version.encode())
    folder = folder.rename(folder.with_name(version))
    for path in (folder / "first-page.html", folder.with_name("index.html")):
        path.write_bytes(first_page)
    release = {"version": version, "files": _digests(folder)}
    folder.with_name("release.json").write_text(json.dumps(release, indent=1), encoding="utf-8")


def bytes_sent(folder: Path) -> int:
    """The size of the folder's files with gzip, as a web host sends them."""
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in _files(folder))


def _gather_python(wheels: Path, into: Path) -> None:
    libraries, ours = into / "libraries", into / "fortyfives"
    with ZipFile(PYODIDE / "python_stdlib.zip") as archive:
        unused = UNUSED_STANDARD.split()
        names = [it for it in archive.namelist() if Path(it.split("/")[0]).stem not in unused]
        archive.extractall(libraries, names)
    for wheel in wheels.glob("*.whl"):
        with ZipFile(wheel) as archive:
            names = [it for it in archive.namelist() if _is_needed(it)]
            archive.extractall(libraries, names)
    unused_ours = shutil.ignore_patterns(*UNUSED_OURS)
    shutil.copytree(PROJECT / "fortyfives_rules", ours / "fortyfives_rules", ignore=unused_ours)
    shutil.copytree(PROJECT / "rulesets", ours / "fortyfives_rules" / "rulesets")
    for name in ("start.py", "precompile.py"):
        shutil.copy(APP / name, ours)


def _is_needed(name: str) -> bool:
    if name.startswith("pydantic/v1/") or ".dist-info/" in name:
        return False
    return name.endswith((".py", "-wasm32-emscripten.so"))


def _licences(wheels: Path) -> bytes:
    parts = [(APP / "runtime-licences.txt").read_bytes()]
    for wheel in sorted(wheels.glob("*.whl")):
        with ZipFile(wheel) as archive:
            texts = [
                archive.read(name)
                for name in archive.namelist()
                if ".dist-info/" in name and Path(name).name.startswith(("LICEN", "COPYING"))
            ]
        parts += [f"== {' '.join(wheel.name.split('-')[:2])} ==".encode(), *texts]
    return b"\n\n".join(parts)


def _pack(folder: Path, archive: Path) -> None:
    """A gzipped tar file, the same to the byte each time. A host might unzip one named .gz."""
    with (
        gzip.GzipFile(archive, "wb", mtime=0) as zipped,
        tarfile.open(fileobj=zipped, mode="w", format=tarfile.USTAR_FORMAT) as tar,
    ):
        for path in _files(folder):
            entry = tarfile.TarInfo(path.relative_to(folder).as_posix())
            entry.size = path.stat().st_size
            with path.open("rb") as file:
                tar.addfile(entry, file)


def _write_pages(folder: Path) -> None:
    large = [*folder.glob("*.data"), *folder.glob("*.wasm")]
    facts = {
        "folder": folder.name,
        "policy": content_policy(),
        "bytes_to_load": sum(path.stat().st_size for path in large),
        "megabytes_sent": round(bytes_sent(folder) / 1e6),
    }
    for name in ("first-page.html", "frame.html"):
        template = environment.from_string((folder / name).read_text(encoding="utf-8"))
        (folder / name).write_text(template.render(facts), encoding="utf-8")


def _digests(folder: Path) -> dict[str, str]:
    return {
        path.relative_to(folder).as_posix(): sha256(path.read_bytes()).hexdigest()
        for path in _files(folder)
    }


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


if __name__ == "__main__":
    wheels, out = map(Path, sys.argv[1:])
    build(wheels, out)
    print(f"The app is in {out}: {bytes_sent(out) / 1e6:.1f} MB as sent compressed.")
