/** Answers arrive while the user reads. Drawing them must not cost the user their place. */
import { passOnPopover } from './popover';

/** Each part as it was before the user opened anything in it. */
const drawnAs = new WeakMap<Element, Node>();

const nameOf = (control: Element) =>
  control.getAttribute('data-name') ?? control.getAttribute('href') ?? control.textContent;

/** The control in `parent` that is shown in the place of `old`. */
export function successor(parent: ParentNode, old: Element): HTMLElement | undefined {
  return [...parent.querySelectorAll<HTMLElement>(old.tagName)].find(
    (control) => nameOf(control) === nameOf(old) && control.getClientRects().length > 0,
  );
}

/** After `change`, what was open or focused in `parent` is so again. */
export function keepPlace(parent: Element, change: () => void): void {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  const opened = parent.querySelectorAll('[open] > summary');
  change();
  for (const old of opened) {
    if (!old.isConnected) successor(parent, old)?.parentElement?.setAttribute('open', '');
  }
  if (focused && focused !== document.activeElement) {
    const card = parent.closest<HTMLElement>('.wikicaveat-popover');
    (successor(parent, focused) ?? card)?.focus({ preventScroll: true });
  }
  passOnPopover((anchor) => successor(parent, anchor));
}

/** A part with the same markup as before stays untouched, so its handlers must still be right. */
export function redraw(parent: Element, parts: Element[]): void {
  const spare = [...parent.children];
  const next = parts.map((part) => {
    drawnAs.set(part, part.cloneNode(true));
    const index = spare.findIndex((old) => drawnAs.get(old)?.isEqualNode(part));
    return index < 0 ? part : (spare.splice(index, 1)[0] as Element);
  });
  keepPlace(parent, () => {
    for (const old of spare) old.remove();
    next.forEach((part, index) => {
      const present = parent.children[index] ?? null;
      if (part !== present) parent.insertBefore(part, present);
    });
  });
}
