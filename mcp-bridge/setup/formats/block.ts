import { appendParagraph, lineEnding, SyntaxProblem } from './format';

const BEGIN = /^\uFEFF?((?:<!--|#) workflow-sync:begin\b.*)/dm;
const END = /^(?:<!--|#) workflow-sync:end\b.*/m;

/** Adds our marked lines to a text file, or brings them up to date where they stand. */
export function putBlock(text: string, body: string, file: string): string {
  const mark = (word: string): string =>
    file.endsWith('.md') ? `<!-- workflow-sync:${word} -->` : `# workflow-sync:${word}`;
  const block = `${mark('begin')}\n${body}\n${mark('end')}`;
  const span = findBlock(text);
  if (!span) return appendParagraph(text, block);
  return text.slice(0, span.start) + block.replaceAll('\n', lineEnding(text)) + text.slice(span.end);
}

export function removeBlock(text: string): string {
  const span = findBlock(text);
  if (!span) return text;
  const after = text.slice(span.end).replace(/^\r?\n/, '');
  const before = text.slice(0, span.start);
  // The blank line in front is ours, unless it now has to part two paragraphs of the user's.
  return (/^[^\r\n]/.test(after) ? before : before.replace(/(?<=\n)\r?\n$/, '')) + after;
}

export function findBlock(text: string): { start: number; end: number } | undefined {
  const start = BEGIN.exec(text)?.indices?.[1]?.[0];
  if (start === undefined) return undefined;
  const end = END.exec(text.slice(start));
  if (!end)
    throw new SyntaxProblem(text.slice(0, start).split('\n').length, 'workflow-sync:begin has no workflow-sync:end');
  return { start, end: start + end.index + end[0].length };
}
