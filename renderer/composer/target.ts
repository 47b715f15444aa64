import { create } from 'zustand';
import { defaultCard, isCard, type Draft } from '../../electron/contract/model';
import { onChanges, panelState } from '../state/replica';
import { draftOf, isEmpty, putDraft, useDraft } from './drafts';

export const QUEUE = 'queue';

/** By session: the target that the user picked, which holds even while the composer is empty. */
const usePicked = create<Record<string, string | undefined>>(() => ({}));

/** Reports whose reply is on its way to main. What is typed meanwhile is not for them. */
export const beingAnswered = new Set<string>();

/** What Enter will do: a report's id, or `QUEUE`. */
export function targetOf(sessionId: string): string {
  const draft = draftOf(sessionId);
  if (!isEmpty(draft)) return draft.to;
  const cards = panelState().sessions[sessionId]?.cards.filter(({ id }) => !beingAnswered.has(id)) ?? [];
  return usePicked.getState()[sessionId] ?? defaultCard(cards)?.id ?? QUEUE;
}

export function useTarget(sessionId: string): string {
  usePicked((picked) => picked[sessionId]);
  return useDraft(sessionId, () => targetOf(sessionId));
}

export function pickTarget(sessionId: string, to: string): void {
  usePicked.setState({ [sessionId]: to });
  const draft = draftOf(sessionId);
  if (!isEmpty(draft) && draft.to !== to) putDraft(sessionId, { ...draft, to });
}

export function forgetPick(sessionId: string): void {
  usePicked.setState({ [sessionId]: undefined });
}

/** The first edit fixes the target, so a card that arrives later never changes what the words answer. */
export function editDraft(sessionId: string, fields: Partial<Omit<Draft, 'to'>>): void {
  putDraft(sessionId, { ...draftOf(sessionId), to: targetOf(sessionId), ...fields });
}

/** Adds a paragraph to the draft. */
export function appendText(sessionId: string, text: string): void {
  const before = draftOf(sessionId).text;
  editDraft(sessionId, { text: before === '' || before.endsWith('\n') ? before + text : `${before}\n${text}` });
}

onChanges((changes) => {
  for (const change of changes) {
    if (change.kind !== 'message' || change.message.kind !== 'report') continue;
    const { id, sessionId, status } = change.message;
    const picked = usePicked.getState()[sessionId];
    const settled = picked === id && !isCard(change.message);
    if (settled || (picked === QUEUE && status === 'open')) forgetPick(sessionId);
  }
});
