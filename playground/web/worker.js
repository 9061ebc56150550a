// Starts the wasm of internal/worker, which then takes over onmessage.

importScripts("wasm_exec.js");

// Go prints a fatal error to the console, and then exits.
/** @type {string[]} */
const printed = [];
console.log = line => printed.push(line);

self.onmessage = async (/** @type {MessageEvent<WebAssembly.Module>} */ { data }) => {
  const go = new Go();
  go.exit = status => status !== 0 && self.postMessage({ kind: "crashed", text: printed[0] });
  try {
    await go.run(await WebAssembly.instantiate(data, go.importObject));
  } catch (error) {
    self.postMessage({ kind: "crashed", text: String(error) });
  }
};
