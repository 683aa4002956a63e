// Turns a project into files that the command line reads, and back.

import { strToU8, unzipSync, zipSync } from "fflate";
import { download } from "../dom";
import type { Adviser } from "./adviser";
import { inPathOrder, isPackFile, type Project } from "./project";
import type { TextFile } from "./protocol";

/** A browser keeps only a few megabytes for a page. */
const MOST_BYTES = 16 << 20;
const TOO_LARGE = "Those files are larger than 16 MiB, which is more than the workshop can hold.";

/** A game's title as a file's name. */
export function fileName(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["game"];
  return Array.from(words.join("-")).slice(0, 60).join("");
}

/** One file alone, or else a zip of the game's folder. */
export function downloadProject({ title, files }: Project): void {
  const [name, [first, second]] = [fileName(title), files];
  if (first && !second) {
    download(`${name}.toml`, first[1], "application/toml");
    return;
  }
  const entries = files.map(([path, text]) => [`${name}/${path}`, strToU8(text)] as const);
  download(`${name}.zip`, new Uint8Array(zipSync(Object.fromEntries(entries))), "application/zip");
}

function isWanted(path: string): boolean {
  const isHidden = path.split("/").some((part) => part.startsWith(".") || part === "__MACOSX");
  return !isHidden && (isPackFile(path) || /(^|\/)tests\/.*\.txt$/i.test(path));
}

/** Reads `.toml` files, a zip or a folder. It throws a sentence for the author if it cannot. */
export async function readProject(picked: File[], adviser: Adviser): Promise<TextFile[]> {
  const found = new Map<string, Uint8Array>();
  let total = 0;
  const admits = (path: string, size: number): boolean => {
    if (isWanted(path) && (total += size) > MOST_BYTES) throw new Error(TOO_LARGE);
    return isWanted(path);
  };
  for (const file of picked) {
    const path = file.webkitRelativePath || file.name;
    if (file.webkitRelativePath === "" && /\.zip$/i.test(path)) {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const inside = unzipSync(bytes, { filter: (it) => admits(it.name, it.originalSize) });
      for (const [name, content] of Object.entries(inside)) found.set(name, content);
    } else if (admits(path, file.size)) {
      found.set(path, new Uint8Array(await file.arrayBuffer()));
    }
  }
  const paths = [...found.keys()];
  if (!paths.some(isPackFile)) throw new Error("There is no .toml file among those.");
  let folder = paths[0]?.replace(/[^/]*$/, "") ?? "";
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  const read = async ([path, bytes]: [string, Uint8Array]): Promise<TextFile> => [
    path.slice(folder.length),
    await adviser.engine.call("decode", [path, Array.from(bytes)]),
  ];
  return inPathOrder(await Promise.all([...found].map(read)));
}
