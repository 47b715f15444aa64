import fc from 'fast-check';
import { renderToStaticMarkup } from 'react-dom/server';
import { describe, expect, test, vi } from 'vitest';
import { elementsOf } from './elements';
import { firstPiece, nextPiece } from './parser';
import { nextSlice } from './slices';

vi.mock('../state/language', () => ({ useStrings: (strings) => strings.en }));
vi.mock('./CodeBlock', () => ({ CodeBlock: ({ code }) => <pre>{code}</pre> }));

function piecesOf(text: string) {
  const pieces = [firstPiece(text)];
  while (pieces.at(-1).rest) pieces.push(nextPiece(pieces.at(-1)));
  return pieces;
}
const html = (text: string) =>
  piecesOf(text)
    .map(({ tokens, source }) => renderToStaticMarkup(tokens ? elementsOf(tokens) : source))
    .join('');
const count = (text: string, part: string) => text.split(part).length - 1;

describe('inline text', () => {
  test.each([
    String.raw`C:\Users\me\.ssh\config`,
    String.raw`C:\Program Files\_build\__init__.py`,
    String.raw`C:\_a\(x86)\#1`,
    String.raw`\\host\share\.git`,
    String.raw`..\..\src\*.ts`,
    String.raw`src\.env`,
    String.raw`%APPDATA%\_cache`,
    'D:\\项目\\.配置\\',
    'main.rs and README.md',
  ])('%s stays as written', (path) => {
    expect(html(`In ${path}\nnext`)).toBe(`<p>In ${path}<br/>next</p>`);
  });

  test.each([
    [String.raw`snake\_case \*star\* 1\. one`, 'snake_case *star* 1. one'],
    ['List<String> <b>x</b> <!-- c -->', 'List&lt;String&gt; &lt;b&gt;x&lt;/b&gt; &lt;!-- c --&gt;'],
    ['这是**“重点”**内容，**注意：**不要', '这是<strong>“重点”</strong>内容，<strong>注意：</strong>不要'],
    ['[x](vbscript:run)', '<span title="vbscript:run">x</span>'],
    ['[^1]: word', '[^1]: word'],
  ])('%s', (text, expected) => expect(html(text)).toBe(`<p>${expected}</p>`));

  test.each(['见https://example.com/a，然后继续', '见 https://example.com/a。然后', '（https://example.com/a）'])(
    'the address in %s ends before the punctuation',
    (text) => expect(html(text)).toContain('href="https://example.com/a"'),
  );
});

describe('long reports', () => {
  const numbered = (line: (index: number) => string) =>
    Array.from({ length: 700 }, (_, index) => line(index)).join('\n');

  test('code stays whole', () => {
    const code = numbered((index) => `# line ${index}\n`);
    expect(html(`Before\n\`\`\`py\n${code}\n\`\`\`\n# After`)).toBe(`<p>Before</p><pre>${code}</pre><h1>After</h1>`);
  });

  test('code in a list does not swallow what follows', () => {
    expect(html(`1. Run\n   \`\`\`\n${numbered(() => '   x')}\n   \`\`\`\n\n# After`)).toMatch(
      /x<\/pre><h1>After<\/h1>$/,
    );
  });

  test('a table keeps every row, and a list its numbers', () => {
    expect(count(html(`|a|b|\n|-|-|\n${numbered((index) => `|${index}|x|`)}`), '<td')).toBe(1400);
    expect(html(numbered((index) => `${index + 1}. item`))).toContain('<ol start="150">');
  });

  test('a link finds a definition in another piece', () => {
    expect(html(`[docs][1]\n\n${numbered(() => 'text\n')}\n[1]: https://example.com/`)).toMatch(/^<p><a href="https:/);
  });

  test('CRLF gives the same result', () => {
    const text = `${numbered((index) => `- item ${index}`)}\n\n|a|b|\n|-|-|\n${numbered(() => '|`x|y`|z|')}`;
    expect(html(text.replaceAll('\n', '\r\n'))).toBe(html(text));
  });

  test('pieces stay small, and no word is lost', () => {
    const starts = fc.constantFrom(
      '',
      '\n',
      '- ',
      '  - ',
      '> ',
      '> '.repeat(120),
      '# ',
      '    ',
      '```\n',
      '*a **',
      '[',
      '😀'.repeat(70),
    );
    const runs = fc.array(fc.tuple(starts, fc.constantFrom(' ', '\n', '\n\n'), fc.nat(300)), { maxLength: 6 });
    fc.assert(
      fc.property(runs, (parts) => {
        const text = parts.map(([start, end, times]) => `\n${`${start}字${end}`.repeat(times)}`).join('');
        for (const { source, tokens } of piecesOf(text)) {
          if (tokens?.[0]?.type !== 'fence') expect(source.length).toBeLessThanOrEqual(6000);
          expect(source.isWellFormed()).toBe(true);
        }
        expect(count(html(text), '字')).toBe(count(text, '字'));
      }),
      { seed: 4, numRuns: 60 },
    );
  });

  test('slices of plain text add up to it', () => {
    const text = `a${'😀'.repeat(9000)}\r\n${'b\n'.repeat(400)}`;
    const slices = [nextSlice({ rest: text })];
    while (slices.at(-1).rest) slices.push(nextSlice(slices.at(-1)));
    expect(slices.map(({ source }) => source.toWellFormed()).join('')).toBe(text);
  });
});
