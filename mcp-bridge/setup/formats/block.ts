import { appendParagraph, lineEnding, removeParagraph, SyntaxProblem } from './format';

const BEGIN = /^\uFEFF?((?:<!--|#) workflow-sync:begin\b.*)/dm;
const END = /^(?:<!--|#) workflow-sync:end\b.*/m;

/** Adds our marked lines to a text file, or brings them up to date where they stand. */
export function putBlock(text: string, body: string, file: string): string {
  const mark = (word: string): string =>
    file.endsWith('.md') ? `<!-- workflow-sync:${word} -->` : `# workflow-sync:${word}`;
  const block = `${mark('begin')}\n${body}\n${mark('end')}`;
  const span = findBlock(text);
  if (!span) return appendParagraph(text, block);
  const eol = lineEnding(text.slice(span.start, span.end));
  return text.slice(0, span.start) + block.replaceAll('\n', eol) + text.slice(span.end);
}

export function removeBlock(text: string): string {
  const span = findBlock(text);
  return span ? removeParagraph(text, span.start, span.end) : text;
}

export function findBlock(text: string): { start: number; end: number } | undefined {
  const start = BEGIN.exec(text)?.indices?.[1]?.[0];
  if (start === undefined) return undefined;
  const end = END.exec(text.slice(start));
  if (!end)
    throw new SyntaxProblem(
      text.slice(0, start).split(/\r\n|[\r\n]/).length,
      'workflow-sync:begin has no workflow-sync:end',
    );
  return { start, end: start + end.index + end[0].length };
}
