export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no element with the id "${id}".`);
  return element as Type;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Leaves the same text alone, so that a screen reader does not read it again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A message of up to this many characters goes by itself. A longer one waits to be dismissed. */
const BRIEF_MESSAGE = 48;
/** Milliseconds. */
const BRIEF_STAY = 6000;
let messageTimer: ReturnType<typeof setTimeout> | undefined;

/** With no text, the message goes. `offer` is a button beside it. */
export function showMessage(text = '', offer?: { label: string; act(): void }): void {
  clearTimeout(messageTimer);
  byId('toast').hidden = text === '';
  byId('message').textContent = text;
  const onclick = (): void => {
    showMessage();
    if (offer) attempt(offer.act);
  };
  Object.assign(byId('offer'), { hidden: !offer, textContent: offer?.label ?? '', onclick });
  if (text && text.length <= BRIEF_MESSAGE) messageTimer = setTimeout(() => showMessage(), BRIEF_STAY);
}

/** Does something that a world may refuse, and tells the person if it does. */
export function attempt(action: () => void): void {
  try {
    action();
  } catch (error) {
    showMessage((error as Error).message);
  }
}

/** Writes over the picture. With no title, the banner goes. */
export function showBanner(title = '', text = ''): void {
  for (const [id, content] of Object.entries({ 'banner-title': title, 'banner-text': text })) {
    setText(byId(id), content);
  }
}

/** Makes a description list hold these entries, touching only the text that changed. */
export function fillList(list: HTMLElement, entries: Record<string, string>): void {
  const texts = Object.entries(entries).flat();
  while (list.children.length > texts.length) list.lastElementChild?.remove();
  texts.forEach((text, index) => {
    setText(list.children[index] ?? list.appendChild(create(index % 2 ? 'dd' : 'dt')), text);
  });
}
