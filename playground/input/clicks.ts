// What a click on a control means beyond the click itself: for the keys that follow, and for a second click.

let clicked: EventTarget | null = null;

/** Whether a pointer gave this control the focus. The person's next key is then seldom meant for it. */
export const wasClicked = (control: EventTarget | null): boolean => control === clicked;

function trackFocus(): void {
  let isPressing = false;
  function onPress({ target }: Event): void {
    isPressing = true;
    if (document.activeElement?.contains(target as Node)) clicked = document.activeElement;
  }
  addEventListener('pointerdown', onPress, true);
  addEventListener('focusin', ({ target }) => (clicked = isPressing || target === clicked ? target : null), true);
  addEventListener('keydown', () => (isPressing = false), true);
  // A click's own handlers, and the render that they cause, may move the focus too.
  for (const type of ['click', 'auxclick', 'pointercancel']) {
    addEventListener(type, () => setTimeout(() => (isPressing = false)), true);
  }
}

/**
 * A double click on a button presses it once, unless the button is marked `data-repeats`. The second click would
 * land on whatever the first brought under the pointer, such as the next rule's Remove.
 */
function dropSecondClicks(): void {
  let isSpent = false;
  function guard(event: MouseEvent): void {
    if (event.detail <= 1) isSpent = (event.target as Element).closest?.('button:not([data-repeats])') != null;
    else if (isSpent) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  addEventListener('mousedown', guard, true);
  addEventListener('click', guard, true);
}

export function watchClicks(): void {
  trackFocus();
  dropSecondClicks();
}
