// Python, in a worker. It keeps nothing: each request brings the stored files, and takes back any changes.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

let python;
let answer;

async function start({ wasm, stdlib, app }) {
  // The page has fetched these. This worker has no origin, and needs no network.
  const files = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": stdlib };
  globalThis.fetch = async (url) =>
    new Response(files[String(url).split("/").at(-1)], { headers: { "Content-Type": "application/wasm" } });
  const lockFileContents = { info: LOCK_INFO, packages: {} };
  python = await loadPyodide({
    indexURL: "memory:/",
    packageBaseUrl: "memory:/",
    lockFileContents,
    createPyodideModule,
  });
  add(app);
  answer = python.pyimport("footpad.web.browser").answer;
}

function add(archive) {
  python.unpackArchive(archive, "zip", {
    extractDir: python.runPython("import site; site.getsitepackages()[0]"),
  });
}

const jobs = {
  start,
  add,
  answer: ({ path, query, body, files }) => JSON.parse(answer(path, query, body, files)),
};

onmessage = async ({ data: { job, given }, ports: [reply] }) => {
  try {
    reply.postMessage({ result: await jobs[job](given) });
  } catch (error) {
    reply.postMessage({ failure: String(error) });
  }
};
