interface Exports {
  memory: WebAssembly.Memory;
  resize(length: number): void;
  address(): number;
  answer(): number;
}

/** Undoes base64 and then gzip. */
function unpack(packed: string): Response {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

async function instantiate(packed: string): Promise<Exports> {
  const imports = { page: { milliseconds: () => performance.now() } };
  const { instance } = await WebAssembly.instantiate(await unpack(packed).arrayBuffer(), imports);
  return instance.exports as unknown as Exports;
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
    void engine
      .then((exports) => ask(exports, data))
      .catch((error: unknown) => JSON.stringify({ error: String(error) }))
      .then((reply) => postMessage(reply));
  });
}
