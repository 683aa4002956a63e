// `xz-decompress` imports Node's `stream/web`, and `web/build` gives it this in that module's place.

export const { ReadableStream } = globalThis;
