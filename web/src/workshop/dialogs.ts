import { button, dialog, element } from "../dom";
import { prose } from "./markdown";

/** A dialog that is gone once it is closed. */
export function showDialog(title: string, ...children: Node[]): HTMLDialogElement {
  const shown = dialog(title, "Close", ...children);
  shown.addEventListener("close", () => shown.remove());
  document.body.append(shown);
  shown.showModal();
  return shown;
}

function sentence(why: unknown): string {
  return why instanceof Error ? why.message : String(why);
}

/** Says why something could not be done. */
export function tell(why: unknown): undefined {
  showDialog("That could not be done", prose(sentence(why)));
}

export function askToConfirm(title: string, question: string, yes: string, act: () => void): void {
  const agree = (): void => {
    shown.close();
    act();
  };
  const row = element("div", { class: "row" }, button(yes, agree));
  const shown = showDialog(title, element("p", {}, question), row);
}

/** The dialog stays open, and says why, if `take` throws. */
export function askForText(
  title: string,
  label: string,
  value: string,
  take: (text: string) => Promise<void> | void,
): void {
  const input = element("input", { value, spellcheck: "false", autocapitalize: "none" });
  const complaint = element("div", { role: "alert" });
  const submit = async (): Promise<void> => {
    try {
      await take(input.value.trim());
      shown.close();
    } catch (error) {
      complaint.replaceChildren(prose(sentence(error)));
    }
  };
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    void submit();
  });
  const row = element("label", { class: "row" }, label, input);
  const done = element("div", { class: "row" }, button("OK", submit, { class: "primary" }));
  const shown = showDialog(title, row, complaint, done);
  input.focus();
  input.select();
}
