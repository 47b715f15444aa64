import { expect, test } from 'vitest';
import { quoteOf, replyOf } from './comment-text';
import { changedSpan, linesOf, rowsOf } from './rows';
import { strings } from './strings';

const hunk = {
  oldStart: 7,
  newStart: 9,
  lines: [' keep\r\n', '-let total = 1;\n', '-gone\n', '+let total = 20;\n', ' ```\n', '+end'],
};
const [lines] = linesOf({ hunks: [hunk], omitted: 0 });

test('side by side, a removed line faces the one that replaces it', () => {
  const rows = rowsOf([lines], true).map((row) =>
    row.kind === 'gap' ? row.heading : row.cells.map((cell) => cell?.text),
  );
  expect(rows).toEqual([
    '@@ −7 +9 @@',
    ['keep', 'keep'],
    ['let total = 1;', 'let total = 20;'],
    ['gone', undefined],
    ['```', '```'],
    [undefined, 'end'],
  ]);
  expect(lines[3].text.slice(...changedSpan(lines[3]))).toBe('20');
});

test('a selection across both sides is numbered as the file is now, and quoted in a fence that it cannot close', () => {
  const comment = { id: 'a', checkpoint: 1, path: 'a.md', remark: 'Why?', ...quoteOf(lines.slice(2, 5)) };
  expect(replyOf([comment], strings.en, '/code/shop')).toBe(
    'Comments on your changes: (Paths are relative to /code/shop.)\n\na.md:10-11\n````\n-gone\n+let total = 20;\n ```\n````\nWhy?',
  );
});
