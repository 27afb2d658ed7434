// Finding and making elements. Text goes into the page only as text, through these.

export function find<T extends Element>(selector: string, kind: new () => T): T {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

export function part(selector: string): HTMLElement {
  return find(selector, HTMLElement);
}

export function all(selector: string): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(selector)];
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return make("button", { type: "button", onclick, className }, label);
}

/** Leaves unchanged text alone, so that it stays selected and is not read out again. */
export function write(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Replaces a list's items. If one of its buttons had the focus, the one in its place gets it. */
export function refill(list: HTMLElement, items: Node[]): void {
  const buttons = (): HTMLElement[] => [...list.querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement as HTMLElement);
  list.replaceChildren(...items);
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
}

export function onSubmit(form: HTMLElement, handle: () => void): void {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
}

export function reveal(element: Element): void {
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  element.scrollIntoView({ block: "nearest", behavior: isCalm ? "instant" : "smooth" });
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Puts a lasting warning at the top of the page. */
export function warn(sentence: string): void {
  write(part("#trouble"), sentence);
}
