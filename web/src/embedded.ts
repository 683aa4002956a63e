/** The text of one of the page's data blocks. */
export function embedded(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}
