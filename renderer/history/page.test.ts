import { expect, test } from 'vitest';
import type { HistoryPage } from '../../electron/contract/commands/history';
import type { Message } from '../../electron/contract/model';
import { MAX_MESSAGES, withMessage } from './page';

const message = (id: number, seq: number | null = id) => ({ id: `m${id}`, seq }) as Message;
const seqs = (page: HistoryPage) => page.messages.map(({ seq }) => seq);

function afterRounds(following: boolean) {
  let page: HistoryPage = { messages: [], hasOlder: false, hasNewer: false };
  let most = 0;
  for (let seq = 1; seq <= 20_000; seq++) {
    page = withMessage(page, message(seq), following);
    most = Math.max(most, page.messages.length);
  }
  expect(most).toBe(MAX_MESSAGES);
  return page;
}

test('10,000 rounds keep the newest messages for a user who follows', () => {
  const page = afterRounds(true);
  expect(page).toMatchObject({ hasOlder: true, hasNewer: false });
  expect(seqs(page).at(-1)).toBe(20_000);
});

test('10,000 rounds keep the place of a user who has scrolled up', () => {
  const page = afterRounds(false);
  expect(page).toMatchObject({ hasOlder: false, hasNewer: true });
  expect(seqs(page)[0]).toBe(1);
});

test('a change lands in its place, and never leaves a gap', () => {
  const page = { messages: [message(5), message(6), message(7)], hasOlder: true, hasNewer: true };
  expect(seqs(withMessage(page, message(6), true))).toEqual([5, 6, 7]);
  expect(seqs(withMessage(page, message(6, null), true))).toEqual([5, 7]);
  expect(withMessage(page, message(2), true)).toBe(page);
  expect(withMessage(page, message(9), true)).toBe(page);
});
