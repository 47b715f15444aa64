import { create } from 'zustand';
import type { Draft } from '../../electron/contract/model';
import { run } from '../state/commands';
import { onChanges, panelState, usePanel, useReplica } from '../state/replica';

/** Short, because a crash loses what was typed since the last save. */
export const SAVE_MS = 200;

export const EMPTY_DRAFT: Draft = { text: '', attachments: [], to: 'queue' };

/** What was typed here. It hides main's copy until it is saved and main's copy changes again. */
const useEdits = create<Record<string, Draft | undefined>>(() => ({}));
const saved = new WeakSet<Draft>();
const timers = new Map<string, number>();

export function isEmpty(draft: Draft): boolean {
  return draft.text === '' && draft.attachments.length === 0;
}

export function draftOf(sessionId: string): Draft {
  return useEdits.getState()[sessionId] ?? panelState().sessions[sessionId]?.draft ?? EMPTY_DRAFT;
}

/** Renders again only when the selected value changes. */
export function useDraft<Value>(sessionId: string, select: (draft: Draft) => Value): Value {
  const read = (): Value => select(draftOf(sessionId));
  useEdits(read);
  return usePanel(read);
}

export function putDraft(sessionId: string, draft: Draft): void {
  useEdits.setState({ [sessionId]: draft });
  if (!timers.has(sessionId)) timers.set(sessionId, window.setTimeout(save, SAVE_MS, sessionId));
}

/** Empties the composer while `sending` drops main's copy in the same commit as the reply. */
export function clearDraft(sessionId: string, sending: Promise<unknown>): void {
  cancelSave(sessionId);
  commit(sessionId, { ...EMPTY_DRAFT }, sending);
}

function save(sessionId: string): void {
  cancelSave(sessionId);
  const draft = useEdits.getState()[sessionId];
  if (!draft || saved.has(draft)) return;
  const attachments = draft.attachments.map(({ id }) => id);
  commit(sessionId, draft, run('draft.save', { sessionId, text: draft.text, to: draft.to, attachments }));
}

/** A draft that cannot be saved stays here, and the next key or reconnect tries again. */
function commit(sessionId: string, draft: Draft, request: Promise<unknown>): void {
  useEdits.setState({ [sessionId]: draft });
  request.then(
    () => saved.add(draft),
    () => {},
  );
}

function cancelSave(sessionId: string): void {
  clearTimeout(timers.get(sessionId));
  timers.delete(sessionId);
}

function followMain(sessionId: string): void {
  const draft = useEdits.getState()[sessionId];
  if (draft && saved.has(draft)) useEdits.setState({ [sessionId]: undefined });
}

onChanges((changes) => {
  for (const change of changes) if (change.kind === 'draft') followMain(change.sessionId);
});

useReplica.subscribe(({ epoch }, before) => {
  if (epoch === before.epoch) return;
  for (const sessionId of Object.keys(useEdits.getState())) {
    followMain(sessionId);
    save(sessionId);
  }
});

// A phone may freeze or discard a tab as soon as it is out of sight.
document.addEventListener('visibilitychange', () => timers.forEach((_timer, sessionId) => save(sessionId)));
