// Loads the app, or says why it can't.

import { offerReload, say, showProgress } from "./cover.js";
import { meta } from "./dom.js";

/** A WebAssembly module of one vector instruction, to test whether the browser has them. */
const USES_VECTORS = Uint8Array.of(
  ...[0, 97, 115, 109, 1, 0, 0, 0],
  ...[1, 4, 1, 96, 0, 0, 3, 2, 1, 0],
  ...[10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11],
);

function canRun(): boolean {
  const hasWasm = "WebAssembly" in window && WebAssembly.validate(USES_VECTORS);
  return hasWasm && "locks" in navigator && document.createElement("canvas").getContext("webgl2") !== null;
}

/** The length in the response is of the compressed file, so the page is told the true one. */
async function followProgress(response: Response): Promise<void> {
  const reader = response.body?.getReader();
  const total = Number(meta("program-bytes").content);
  let received = 0;
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    received += part.value.length;
    showProgress(received / total);
  }
}

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("pipseed_bg.wasm", import.meta.url));
  const [, program] = await Promise.all([followProgress(response.clone()), WebAssembly.compileStreaming(response)]);
  return program;
}

async function start(): Promise<void> {
  if (!isSecureContext) return say("insecure");
  if (!canRun()) return say("unfit");
  const [program, { run }] = await Promise.all([compile(), import("./run.js")]);
  await run(program);
}

start().catch((cause: unknown) => offerReload("notLoaded", cause));
