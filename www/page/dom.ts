/** Building elements. Strings always become text, never markup. */

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** An element with its attributes and content. Markup itself is never parsed, for Trusted Types. */
export interface Tree {
  tag: string;
  attributes: [name: string, value: string][];
  children: (Tree | string)[];
}

export function build(tree: Tree, namespace = "http://www.w3.org/1999/xhtml"): Element {
  const element = document.createElementNS(namespace, tree.tag);
  for (const [name, value] of tree.attributes) element.setAttribute(name, value);
  for (const child of tree.children)
    element.append(typeof child === "string" ? child : build(child, namespace));
  return element;
}

export function button(
  label: string,
  onClick: () => unknown,
  attributes: Record<string, string> = {},
): HTMLButtonElement {
  const element = make("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** Leaves unchanged text alone, which spares a layout and keeps a selection. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
