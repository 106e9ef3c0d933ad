// Runs precompile.py under Pyodide, on the folder that is named. Bytecode is for one Python only.

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/build", process.argv[2]);
try {
  pyodide.runPython(`
import runpy
runpy.run_path("/build/fortyfives/precompile.py", run_name="__main__")
`);
} catch (error) {
  console.error(error.message); // Node would print all of Pyodide's source with it.
  process.exitCode = 1;
}
