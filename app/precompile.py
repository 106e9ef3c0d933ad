"""Turns templates and source into bytecode, which a phone would take seconds to do at each start.

The build runs this under Pyodide, with the app's files in /build.
"""

import py_compile
import sys
from importlib import import_module
from pathlib import Path

LIBRARIES, OURS = Path("/build/libraries"), Path("/build/fortyfives")
READ_THEIR_DOCSTRINGS = ("fortyfives_rules/", "pyodide/", "_pyodide/")


def compile_templates() -> None:
    sys.dont_write_bytecode = True
    sys.path += [str(LIBRARIES), str(OURS)]
    from fortyfives_rules.templating import environment
    from fortyfives_rules.web.sections import SECTIONS

    for section in SECTIONS:  # They add the filters that their templates use.
        import_module(section, "fortyfives_rules.web")
    environment.compile_templates(
        OURS / "compiled_templates", ["html"], zip=None, ignore_errors=False
    )


def compile_source(folder: Path) -> None:
    for path in folder.rglob("*.py"):
        name = path.relative_to(folder).as_posix()
        py_compile.compile(
            str(path),
            f"{path}c",
            name,
            doraise=True,
            optimize=0 if name.startswith(READ_THEIR_DOCSTRINGS) else 2,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        if name != "anyio/__init__.py":  # It reads its own source.
            path.unlink()


if __name__ == "__main__":
    (OURS / "precompile.py").unlink()
    compile_templates()
    compile_source(LIBRARIES)
    compile_source(OURS)
