import { matchKeyBindingPress, parseKeybinding } from 'tinykeys';
import { useActionLists, type Action } from '../state/actions';
import { isComposing } from '../ui/keys';

/** These act on what a dialog covers, so they wait until it closes. */
const COVERED_GROUPS = new Set<Action['group']>(['sessions', 'reply', 'queue']);
const TAKES_TEXT = 'input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable], [role=menu]';

/** Runs the action that these keys belong to, unless a component has dealt with them. */
export function runShortcut(event: KeyboardEvent): void {
  // AltGr types a character, though Windows reports it as Ctrl+Alt.
  if (event.defaultPrevented || isComposing(event) || event.getModifierState('AltGraph')) return;
  const plain = !event.ctrlKey && !event.metaKey && !event.altKey;
  if (plain && event.target instanceof Element && event.target.closest(TAKES_TEXT)) return;
  const covered = document.querySelector('[role=dialog], [role=alertdialog]') !== null;
  if (plain && covered) return;

  const action = Object.values(useActionLists.getState())
    .flat()
    .find((each) => each.run && matches(event, each.keys) && !(covered && COVERED_GROUPS.has(each.group)));
  if (!action) return;
  event.preventDefault();
  // A held key may walk through the sessions, but must not answer one call after another.
  if (!event.repeat || action.group === 'sessions') action.run?.();
}

function matches(event: KeyboardEvent, keys: string | undefined): boolean {
  const [press] = keys ? parseKeybinding(keys) : [];
  return press !== undefined && matchKeyBindingPress(event, press);
}
