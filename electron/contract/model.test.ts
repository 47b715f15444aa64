import { expect, test } from 'vitest';
import { headline } from './model';

test.each([
  ['## Step 7 of **shop** is done.\n\n```ts\nexport const step = 7;\n```\n\nNext?', 'Step 7 of shop is done. Next?'],
  ['Done.\r\n~~~\r\nlog\r\n~~~\r\n**Keep `a.ts`?**', 'Done. Keep a.ts?'],
  ['Done.\n```\ncut short', 'Done.'],
  ['```sh\nrm -r **/dist\n```', 'rm -r **/dist'],
  [
    'Match `**/*.ts` and src/**/a/**/b, as 2**3 and 2 ** 4 in #12',
    'Match **/*.ts and src/**/a/**/b, as 2**3 and 2 ** 4 in #12',
  ],
  ['已完成**购物车**。', '已完成购物车。'],
])('a headline is plain: %j', (summary, expected) => {
  expect(headline({ summary, questions: '', options: [], form: [] }, 90)).toBe(expected);
});
