/** The one floating card. Opening another closes it. */
import { languageAttributes, msg } from '../messages';
import { el, type Child } from './dom';
import { icon } from './icons';

const MARGIN_PX = 8;
let open: { anchor: HTMLElement; close(): void; attach(anchor: HTMLElement): void } | undefined;

export function closePopover(): void {
  open?.close();
}

/** If the card's anchor has left the page, it goes to the one that `find` gives, or closes. */
export function passOnPopover(find: (gone: HTMLElement) => HTMLElement | undefined): void {
  if (!open || open.anchor.isConnected) return;
  const anchor = find(open.anchor);
  if (anchor) open.attach(anchor);
  else open.close();
}

export function dismissButton(onclick: () => void): HTMLElement {
  const attributes = {
    class: 'wikicaveat-button wikicaveat-dismiss',
    'aria-label': msg('wikicaveat-close'),
    onclick,
  };
  return el('button', attributes, icon('close'));
}

/** Opens a card at `anchor`, or closes the one that is open there. */
export function togglePopover(anchor: HTMLElement, label: string, ...content: Child[]): void {
  const wasOpen = open?.anchor === anchor;
  closePopover();
  if (wasOpen) return;

  const listening = new AbortController();
  const close = () => {
    listening.abort();
    resizing.disconnect();
    if (card.contains(document.activeElement)) anchor.focus({ preventScroll: true });
    card.remove();
    anchor.setAttribute('aria-expanded', 'false');
    open = undefined;
  };
  const card = el(
    'div',
    {
      class: 'wikicaveat-popover',
      role: 'dialog',
      'aria-label': label,
      tabindex: -1,
      ...languageAttributes(),
    },
    dismissButton(close),
    ...content,
  );
  const onOutside = ({ target }: Event) => {
    if (!card.contains(target as Node) && !anchor.contains(target as Node)) close();
  };
  const onKey = (event: KeyboardEvent) => {
    const stops = card.querySelectorAll('a,button,input,textarea,summary');
    const reachable = [...stops].filter((stop) =>
      stop.matches('summary,:not(details:not([open]) *)'),
    );
    const edges = event.shiftKey ? [card, reachable[0]] : [reachable.pop()];
    if (event.key === 'Escape') {
      // The visual editor would take it as a wish to stop editing.
      event.stopPropagation();
      close();
    } else if (event.key === 'Tab' && edges.includes(event.target as Element)) {
      // The card is last in the document; tabbing out of it resumes at its anchor.
      event.preventDefault();
      close();
    }
  };
  const options = { capture: true, signal: listening.signal };
  document.addEventListener('pointerdown', onOutside, options);
  document.addEventListener('keydown', onKey, options);
  const follow = () => requestAnimationFrame(() => anchor.isConnected && place(card, anchor));
  const resizing = new ResizeObserver(follow);
  window.addEventListener('resize', follow, options);

  const attach = (to: HTMLElement) => {
    anchor = to;
    place(card, anchor);
    anchor.setAttribute('aria-expanded', 'true');
    open = { anchor, close, attach };
  };

  document.body.append(card);
  attach(anchor);
  resizing.observe(card);
  card.focus({ preventScroll: true });
}

/** Below the anchor if it fits or has more room there, else above; always within the window. */
function place(card: HTMLElement, anchor: HTMLElement): void {
  const box = anchor.getBoundingClientRect();
  const { clientWidth } = document.documentElement;
  const [above, below] = [box.top, innerHeight - box.bottom];
  const goesBelow = below > card.scrollHeight + 2 * MARGIN_PX || below > above;
  card.style.maxHeight = `${(goesBelow ? below : above) - 2 * MARGIN_PX}px`;
  const start = card.dir === 'rtl' ? box.right - card.offsetWidth : box.left;
  const left = Math.max(MARGIN_PX, Math.min(start, clientWidth - card.offsetWidth - MARGIN_PX));
  const top = goesBelow ? box.bottom + 4 : box.top - card.offsetHeight - 4;
  card.style.left = `${left + scrollX}px`;
  card.style.top = `${top + scrollY}px`;
}
