/** A browser's storage, which may be blocked or full. What it refuses is kept in memory. */
export class Store {
  private readonly refused = new Map<string, string>();
  private readonly storage: Storage | undefined;

  /** With `null`, everything is kept in memory. */
  constructor(name: "localStorage" | "sessionStorage" | null) {
    try {
      // Where storage is blocked, even reading this property throws.
      this.storage = name === null ? undefined : window[name];
    } catch {
      this.storage = undefined;
    }
  }

  get(key: string): string | null {
    return this.refused.get(key) ?? this.storage?.getItem(key) ?? null;
  }

  /** Says whether it will outlast the page. */
  set(key: string, value: string): boolean {
    this.refused.set(key, value);
    try {
      this.storage?.setItem(key, value);
    } catch {
      return false;
    }
    return this.storage !== undefined && this.refused.delete(key);
  }

  remove(key: string): void {
    this.refused.delete(key);
    this.storage?.removeItem(key);
  }

  /** What follows the prefix, in each key that has it. */
  keysAfter(prefix: string): string[] {
    const all = new Set([...Object.keys(this.storage ?? {}), ...this.refused.keys()]);
    return [...all].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  }

  /** The value, if it is JSON that passes a test. Any page on the same site can write anything. */
  read<Value>(key: string, isSound: (value: Partial<Value>) => boolean): Value | null {
    try {
      const value = JSON.parse(this.get(key) ?? "") as Value;
      return isSound(value) ? value : null;
    } catch {
      return null;
    }
  }
}
