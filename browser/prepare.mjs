// The part of the build that needs Node: bundle the scripts, and run prepare.py under Pyodide itself.
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

const { info } = JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json", "utf8"));
const how = { bundle: true, format: "esm", minify: true, logLevel: "error" };
await build({ ...how, entryPoints: ["page/main.js"], outfile: "out/page.js" });
await build({
  ...how,
  entryPoints: ["worker.js"],
  outfile: "out/worker.js",
  external: ["node:*", "ws"],
  define: { LOCK_INFO: JSON.stringify(info), "import.meta.url": '"memory:/"' },
});

// Bytecode is smaller without the column of each instruction.
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/work", process.cwd());
// A rule file may extend another by a path, so each folder on the way must be within reach.
for (const [inner, outer] of Object.entries(JSON.parse(readFileSync("mounts.json", "utf8"))))
  python.mountNodeFS(inner, outer);
const fault = python.runPython(`${readFileSync("prepare.py", "utf8")}\nmain()`);
if (fault) {
  console.error(fault);
  process.exit(1);
}
