import type { Engine } from "../engine/client";
import type { TextFile, WorkshopCalls } from "./protocol";

export type NewEngine = (hear?: (news: string) => void) => Engine<WorkshopCalls>;
export type Answer<Name extends keyof WorkshopCalls> = WorkshopCalls[Name][1];

/** Asks an engine about the project as it now stands, and drops answers that an edit has outdated. */
export class Adviser {
  engine: Engine<WorkshopCalls>;
  private files: TextFile[] = [];
  private checked: Promise<Answer<"edit">> | null = null;

  constructor(private readonly newEngine: NewEngine) {
    this.engine = newEngine();
  }

  /** Only takes note, as most edits are followed by another before anything is asked. */
  edited(files: TextFile[]): void {
    [this.files, this.checked] = [files, null];
  }

  /** The title and the problems, or `undefined` if the text has changed meanwhile. */
  async check(): Promise<Answer<"edit"> | undefined> {
    if (this.checked === null && this.engine.hasFailed) this.engine = this.newEngine();
    const asked = (this.checked ??= this.engine.call("edit", this.files));
    const answer = await asked;
    return asked === this.checked ? answer : undefined;
  }

  async ask<Name extends keyof WorkshopCalls>(
    name: Name,
    of: WorkshopCalls[Name][0],
  ): Promise<Answer<Name> | undefined> {
    const files = this.files;
    if ((await this.check()) === undefined) return undefined;
    const answer = await this.engine.call(name, of);
    return files === this.files ? answer : undefined;
  }
}
