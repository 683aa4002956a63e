import type { Calls, FromWorker, Reply } from "./protocol";

/** The engine, on a thread of its own so that no hint or search holds up the page. */
export class Engine<Known extends Record<keyof Known, [unknown, unknown]> = Calls> {
  private static scriptAddress: string | undefined;
  private readonly worker: Worker;
  /** Replies come in the order of the requests. */
  private readonly waiting: ((reply: string) => void)[] = [];
  private failure: string | undefined;

  /** `script` is the player's, which serves as the worker's too. `hear` gets a search's news. */
  constructor(script: string, packedEngine: string, hear?: (news: string) => void) {
    Engine.scriptAddress ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.worker = new Worker(Engine.scriptAddress);
    this.worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
      if ("news" in data) hear?.(data.news);
      else if ("reply" in data) this.waiting.shift()?.(data.reply);
      else this.stop(data.failure);
    });
    this.worker.addEventListener("error", ({ message }) => this.stop(message || "Worker"));
    this.worker.postMessage(packedEngine);
  }

  get hasFailed(): boolean {
    return this.failure !== undefined;
  }

  async call<Name extends keyof Known>(name: Name, of: Known[Name][0]): Promise<Known[Name][1]> {
    if (this.failure !== undefined) throw new Error(this.failure);
    this.worker.postMessage(JSON.stringify({ [name]: of }, wellFormed));
    const text = await new Promise<string>((resolve) => this.waiting.push(resolve));
    const reply = JSON.parse(text) as Reply<Known[Name][1]>;
    if ("error" in reply) throw new Error(reply.error);
    return reply.ok;
  }

  /** Ends the thread, whatever it is doing. Every call that is waiting, or comes later, fails. */
  stop(why: string): void {
    this.failure = why;
    this.worker.terminate();
    for (const resolve of this.waiting.splice(0)) resolve(JSON.stringify({ error: why }));
  }
}

/** JSON can hold half of a surrogate pair, but Rust's text cannot. */
function wellFormed(_: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}
