// For the type checker: what a worker has, and what Go's wasm_exec.js defines.

declare function importScripts(...urls: string[]): void;

declare class Go {
  importObject: WebAssembly.Imports;
  exit: (status: number) => void;
  run(instance: WebAssembly.Instance): Promise<void>;
}
