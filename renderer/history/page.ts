import type { HistoryPage } from '../../electron/contract/commands/history';
import type { Message } from '../../electron/contract/model';

/** No more of a history than this is held at once. */
export const MAX_MESSAGES = 200;
/** What remains when one end is dropped. */
export const KEPT_MESSAGES = 120;

/**
 * Brings a stretch of history up to date with a message that is new, changed, or back in the queue. When the stretch
 * is full it drops its oldest messages if the user is `following`, and otherwise stops growing.
 */
export function withMessage(page: HistoryPage, message: Message, following: boolean): HistoryPage {
  const { seq } = message;
  const others = page.messages.filter(({ id }) => id !== message.id);
  const known = others.length < page.messages.length;
  const outside =
    seq === null ||
    (page.hasOlder && seq < seqOf(page.messages[0])) ||
    (page.hasNewer && seq > seqOf(page.messages.at(-1)));
  if (outside) return known ? { ...page, messages: others } : page;

  const messages = others.toSpliced(others.findLastIndex((other) => seqOf(other) < seq) + 1, 0, message);
  const grown = { ...page, messages };
  if (messages.length <= MAX_MESSAGES) return grown;
  return following ? keepNewest(grown) : { ...page, messages: messages.slice(0, MAX_MESSAGES), hasNewer: true };
}

export function keepNewest(page: HistoryPage): HistoryPage {
  if (page.messages.length <= KEPT_MESSAGES) return page;
  return { ...page, messages: page.messages.slice(-KEPT_MESSAGES), hasOlder: true };
}

export function keepOldest(page: HistoryPage): HistoryPage {
  if (page.messages.length <= KEPT_MESSAGES) return page;
  return { ...page, messages: page.messages.slice(0, KEPT_MESSAGES), hasNewer: true };
}

export function seqOf(message: Message | undefined): number {
  return message?.seq ?? 0;
}
