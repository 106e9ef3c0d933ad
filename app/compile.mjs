// Compiles the Python in the folder that is named, under Pyodide, since bytecode is for one Python
// only. Then imports it all, with nothing but those files, in case the build left too much out.

import { devNull } from "node:os";
import { loadPyodide } from "pyodide";

async function run(code, options) {
  const fsInit = (FS) => {
    FS.mkdir("/build");
    FS.mount(FS.filesystems.NODEFS, { root: process.argv[2] }, "/build");
  };
  (await loadPyodide({ fsInit, ...options })).runPython(code);
}

const COMPILE = `
import runpy
runpy.run_path("/build/fortyfives/precompile.py", run_name="__main__")
`;
const IMPORT_ALL = `
import importlib, pkgutil, fortyfives_rules, segno, snowballstemmer, start
for module in pkgutil.walk_packages(fortyfives_rules.__path__, "fortyfives_rules."):
    importlib.import_module(module.name)
`;

try {
  // The same bytecode each time, and without the columns that only a traceback shows.
  await run(COMPILE, { env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
  const env = { PYTHONPATH: "/build/libraries:/build/fortyfives", PYTHONDONTWRITEBYTECODE: "1" };
  await run(IMPORT_ALL, { env, stdLibURL: devNull });
} catch (error) {
  console.error(error.message); // Node would print all of Pyodide's source with it.
  process.exitCode = 1;
}
