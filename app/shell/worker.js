// Runs Python, hands it each request, and saves its files before the answer is given.

import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import { StoredFiles } from "./stored-files.js";

const HOME = "/home/phone";
const LIBRARY = "/lib/python3.14";
const BLOCK = 512; // Of a tar file.
const fromHost = fetch.bind(self);
let loaded = 0;
let started;

// The page ends the worker, so what this gives is never settled.
function stop(why, error) {
  postMessage({ stopped: { why, detail: error && `${error}` } });
  return new Promise(() => {});
}

// Counts the bytes for the progress bar. Pyodide asks for its own file, so this is the global.
self.fetch = async (address) => {
  if (`${address}`.endsWith("/no-zip")) return new Response("");
  const response = await fromHost(address, { cache: "no-cache" }).catch(() => null);
  if (!response?.ok) return stop("download");
  count(response.clone().body.getReader()).catch(() => stop("download"));
  // A browser compiles WebAssembly only under this type, which some hosts do not give it.
  const headers = { "content-type": "application/wasm" };
  const isRight = response.headers.get("content-type") === headers["content-type"];
  return isRight ? response : new Response(response.body, { headers });
};

async function count(reader) {
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    loaded += part.value.length;
    postMessage({ loaded });
  }
}

// Pyodide only warns when a browser cannot run it, and would leave the person waiting for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...given) =>
  instantiate(...given).catch((error) =>
    stop(error instanceof TypeError ? "download" : "browser", error),
  );

async function unzipped(name) {
  const { body } = await fetch(name);
  const whole = new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return whole.catch((error) => stop("download", error));
}

function untar(FS, buffer) {
  const [bytes, decoder] = [new Uint8Array(buffer), new TextDecoder()];
  const field = (at, length) => decoder.decode(bytes.subarray(at, at + length)).split("\0")[0];
  for (let at = 0; bytes[at]; ) {
    const [path, size] = [`${LIBRARY}/${field(at, 100)}`, Number.parseInt(field(at + 124, 12), 8)];
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(at + BLOCK, at + BLOCK + size), { canOwn: true });
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
}

async function start(address) {
  const archives = ["libraries.data", "fortyfives.data"].map(unzipped);
  const files = new StoredFiles(address, HOME, () => stop("elsewhere"));
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: new URL(".", location).href,
    stdLibURL: "no-zip", // It is among the libraries.
    lockFileContents: { info: { abi_version: "2026_0", python: "3.14" }, packages: {} },
    env: { HOME, PYTHONPATH: LIBRARY, PYDANTIC_DISABLE_PLUGINS: "1" },
    fsInit: async (FS) => {
      for (const archive of archives) untar(FS, await archive);
    },
  });
  await files.takeOver(pyodide.FS);
  return { pyodide, files, app: pyodide.pyimport("start").start(address) };
}

async function answer({ id, method, address, headers, body }) {
  const { pyodide, files, app } = await started;
  const given = [pyodide.toPy(headers), pyodide.toPy(body)];
  const result = await app.answer(id, method, address, ...given);
  const [status, sent, bytes, unfinished] = result.toJs();
  for (const proxy of [result, ...given]) proxy.destroy();
  const saved = await files.save();
  postMessage({ answer: { id, status, headers: sent, body: bytes, unfinished, ...saved } });
}

addEventListener("message", async ({ data }) => {
  try {
    started ??= start(data.address);
    const { app } = await started;
    if (data.request) await answer(data.request);
    if (data.hangUp) app.hang_up(data.hangUp);
  } catch (error) {
    stop("fault", error);
  }
});
