import { XzReadableStream } from "xz-decompress";
import type { FromWorker } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  resize(length: number): void;
  address(): number;
  answer(): number;
}

/** Undoes base64 and then xz, which packs the engine a third smaller than gzip does. */
function unpack(packed: string): Response {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return new Response(new XzReadableStream(new Blob([bytes]).stream()));
}

function post(message: FromWorker): void {
  postMessage(message);
}

async function instantiate(packed: string): Promise<Exports> {
  const tell = (address: number, length: number): void => {
    const bytes = new Uint8Array(exports.memory.buffer, address >>> 0, length);
    post({ news: new TextDecoder().decode(bytes) });
  };
  const imports = { page: { milliseconds: () => performance.now(), tell } };
  const { instance } = await WebAssembly.instantiate(await unpack(packed).arrayBuffer(), imports);
  const exports = instance.exports as unknown as Exports;
  return exports;
}

function ask(engine: Exports, request: string): string {
  const buffer = (length: number): Uint8Array => {
    const address = engine.address() >>> 0;
    return new Uint8Array(engine.memory.buffer, address, length);
  };
  const bytes = new TextEncoder().encode(request);
  engine.resize(bytes.length);
  buffer(bytes.length).set(bytes);
  return new TextDecoder().decode(buffer(engine.answer()));
}

/** Runs in a worker. The first message is the packed engine, and each later one is a request. */
export function serve(): void {
  let engine: Promise<Exports> | undefined;
  addEventListener("message", ({ data }: MessageEvent<string>) => {
    if (engine === undefined) {
      engine = instantiate(data);
      return;
    }
    engine
      .then((exports) => post({ reply: ask(exports, data) }))
      .catch((error: unknown) => post({ failure: String(error) }));
  });
}
