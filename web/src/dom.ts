type Attributes = Record<string, string | number | boolean | undefined>;
type Child = Node | string | undefined | false;

/** An element. A string among its children is always text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) {
      made.setAttribute(name, value === true ? "" : String(value));
    }
  }
  made.append(...children.filter((child) => child !== undefined && child !== false));
  return made;
}

export function button(
  label: Child | Child[],
  press: () => unknown,
  attributes: Attributes = {},
): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, ...[label].flat());
  made.addEventListener("click", () => void press());
  return made;
}

const drawn = new WeakMap<Element, string>();

/** Fills an element afresh only if its data has changed, so that focus and a tap in progress last. */
export function redraw(parent: Element, data: unknown, draw: () => Child[]): void {
  const signature = JSON.stringify(data);
  if (drawn.get(parent) !== signature) {
    drawn.set(parent, signature);
    parent.replaceChildren(...draw().filter((child) => child !== undefined && child !== false));
  }
}

/** A modal dialog under a heading. A click outside it closes it. */
export function dialog(title: string, close: string, ...children: Child[]): HTMLDialogElement {
  const made = element("dialog", { "aria-label": title });
  const closer = button(close, () => made.close());
  const top = element("div", { class: "dialog-top" }, element("h2", {}, title), closer);
  made.append(element("div", { class: "dialog-body" }, top, ...children));
  made.addEventListener("click", (event) => {
    if (event.target === made) made.close();
  });
  return made;
}

export function download(name: string, content: BlobPart, type = "text/plain"): void {
  const address = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
