// The workers in which the computer thinks.

import type { Message, Question } from "./engine-worker.js";
import type { Page } from "./pipseed.js";

/** How long a cancelled worker has to finish, since a new worker must unpack the engine's tables again. */
const GRACE_MS = 700;
const CANCELLED = "cancelled";

export class Engine {
  private program: Promise<WebAssembly.Module> | undefined;
  private idle: Worker | undefined;
  private readonly busy = new Map<number, Worker>();

  constructor(private readonly page: () => Page) {}

  /** Fetches the engine, or does so again if that failed. */
  load(): Promise<WebAssembly.Module> {
    if (!this.program) {
      this.program = WebAssembly.compileStreaming(fetch(new URL("pipseed-worker_bg.wasm", import.meta.url)));
      this.program.catch(() => {
        this.program = undefined;
      });
    }
    return this.program;
  }

  ask(id: number, question: Omit<Question, "program">): void {
    const worker = this.idle ?? new Worker(new URL("engine-worker.js", import.meta.url), { type: "module" });
    this.idle = undefined;
    this.busy.set(id, worker);
    worker.onerror = () => this.end(id, "the engine could not be loaded");
    worker.onmessage = ({ data }: MessageEvent<Message>) =>
      "reply" in data ? this.page().reply(id, data.reply) : this.end(id, data.failure);
    this.load().then(
      (program) => worker.postMessage({ program, ...question } satisfies Question),
      (why: unknown) => this.end(id, String(why)),
    );
  }

  cancel(id: number): void {
    setTimeout(() => this.end(id, CANCELLED), GRACE_MS);
  }

  private end(id: number, failure: string | undefined): void {
    const worker = this.busy.get(id);
    if (!worker) return;
    this.busy.delete(id);
    if (failure !== undefined && failure !== CANCELLED) console.error(failure);
    if (failure === undefined && !this.idle) this.idle = worker;
    else worker.terminate();
    this.page().answered(id, failure);
  }
}
