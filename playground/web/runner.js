// Runs projects in workers, so that an endless loop freezes nothing and can be ended.
//
// Each run has a worker of its own. Lists sort by the order in which selectors
// were first seen, so an earlier program would change what a later one shows.

/** @import { Project } from "./project.js" */

/** @typedef {{ text: string, status: number, recorded: boolean, error?: string, file?: string, line?: number }} Outcome */
/** @typedef {Outcome & { kind: "ready" | "output" | "done" | "page" | "crashed" }} Message as internal/worker posts it */

// Not compileStreaming, which would need the host to know wasm's media type.
const wasm = fetch("objc.wasm").then(async response => {
  if (!response.ok) throw new Error(`objc.wasm could not be fetched: ${response.status} ${response.statusText}`);
  return WebAssembly.compile(await response.arrayBuffer());
});

export class Runner {
  #worker = new Worker("worker.js");
  /** @type {Promise<string> | undefined} */
  #page;
  /** @type {(message: Message) => void} */
  #receive = () => {};
  /** @type {(error: Error) => void} */
  #fail = () => {};

  /** Settles when the worker can start a project at once. */
  ready = this.#next("ready");

  constructor() {
    this.#worker.onmessage = ({ data }) => data.kind === "crashed" ? this.#fail(new Error(`The playground itself failed: ${data.text}`)) : this.#receive(data);
    this.#worker.onerror = event => this.#fail(new Error(`The playground itself failed: ${event.message ?? "its worker did not load"}`));
    wasm.then(module => this.#worker.postMessage(module), error => this.#fail(error));
  }

  /**
   * Waits for the next message of a kind.
   * @param {Message["kind"]} kind
   * @param {(text: string) => void} [print] gets the output meanwhile
   * @returns {Promise<Message>}
   */
  #next(kind, print) {
    return new Promise((resolve, reject) => {
      this.#receive = message => message.kind === kind ? resolve(message) : print?.(message.text);
      this.#fail = reject;
    });
  }

  /**
   * @param {Project} project
   * @param {(text: string) => void} print
   * @returns {Promise<Outcome>}
   */
  async run(project, print) {
    const json = JSON.stringify(project);
    await this.ready;
    this.#worker.postMessage(json);
    return this.#next("done", print);
  }

  /** Returns the page that steps through the run, whose outcome must be a recorded one. */
  page() {
    if (!this.#page) {
      this.#worker.postMessage("page");
      this.#page = this.#next("page").then(message => message.text);
    }
    return this.#page;
  }

  /** Ends the worker. Whatever waits for it never goes on. */
  stop() {
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }
}
