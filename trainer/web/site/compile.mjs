// node compile.mjs FOLDER: with the Pyodide in FOLDER, turns its sources.zip into compiled.zip.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
try {
  const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
  const python = await loadPyodide({ indexURL: folder, env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
  python.FS.writeFile("sources.zip", readFileSync(join(folder, "sources.zip")));
  python.runPython(`
import importlib.util, marshal, zipfile
with zipfile.ZipFile("sources.zip") as sources, zipfile.ZipFile("compiled.zip", "w") as compiled:
    for name in sources.namelist():
        code = compile(sources.read(name), name, "exec", dont_inherit=True, optimize=2)
        compiled.writestr(name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
`);
  writeFileSync(join(folder, "compiled.zip"), python.FS.readFile("compiled.zip"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
