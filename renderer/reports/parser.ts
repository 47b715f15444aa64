import MarkdownIt, { type Env, type StateInline, type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import { head } from './slices';

const MAX_PATH = 260;
const MAX_REFERENCES = 500;
/** Beyond these, a piece is not prose, and building its elements would take several frames. */
const MAX_TOKENS = 4000;
/** A code block, with its scroller and button, costs about as much as this many tokens. */
const FENCE_TOKENS = 100;
const MAX_EMPTY_CELLS = 500;
const MAX_REPEATED_HEADER = 1000;

// Raw HTML is off, so it stays text. Link definitions stay visible too, and `referencesOf` finds them.
const markdown = new MarkdownIt({ linkify: true }).use(cjkFriendly).disable('reference');
// Otherwise file names such as main.rs and README.md would be taken for hosts.
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
// Every link is parsed; which of them can be opened is decided when they are rendered.
markdown.validateLink = () => true;
markdown.inline.ruler.before('escape', 'windows_path', windowsPath);

export interface Piece {
  source: string;
  /** Null when the source is too intricate to show as anything but text. */
  tokens: Token[] | null;
  /** The Markdown that is still to be parsed. */
  rest: string;
  references: Env['references'];
}

/** Markdown is parsed a piece at a time, cut between blocks, so that no report can hold up the page. */
export function firstPiece(text: string): Piece {
  return nextPiece({ rest: text, references: referencesOf(text) });
}

export function nextPiece({ rest: text, references }: Pick<Piece, 'rest' | 'references'>): Piece {
  const start = head(text);
  const piece = (source: string, rest = text.slice(source.length)): Piece => ({
    source,
    tokens: parse(source, references),
    rest,
    references,
  });
  if (start === text) return piece(text);

  const blocks: Token[] = [];
  markdown.block.parse(start.replaceAll('\r\n', '\n'), markdown, { tableCellBudget: MAX_EMPTY_CELLS }, blocks);
  const last = lastBlock(blocks);
  if (!last) return blocks[0]?.type === 'fence' ? { ...wholeFence(text, blocks[0]), references } : piece(start);

  const lines = start.split('\n');
  const source = `${lines.slice(0, lineOf(last)).join('\n')}\n`;
  const header = `${lines[0]}\n${lines[1]}\n`;
  const inTable = last.type === 'tr_open' && header.length < MAX_REPEATED_HEADER;
  return piece(source, (inTable ? header : '') + text.slice(source.length));
}

/** The last of the outermost blocks that can start a piece. It may be incomplete, so it is left for the next one. */
function lastBlock(blocks: Token[]): Token | undefined {
  const firstRow = blocks[0]?.type === 'table_open' ? 2 : 0;
  const starts = blocks.filter((block) => lineOf(block) > firstRow && block.type !== 'inline');
  const outermost = Math.min(...starts.map(({ level }) => level));
  return starts.findLast(({ level }) => level === outermost);
}

function lineOf(block: Token): number {
  return block.map?.[0] ?? 0;
}

/** Code is never cut, so that it is copied whole; it folds by itself. */
function wholeFence(text: string, fence: Token): Omit<Piece, 'references'> {
  const opening = text.indexOf(fence.markup);
  const bodyStart = text.indexOf('\n', opening) + 1;
  if (bodyStart === 0) return { source: text, tokens: null, rest: '' };
  const body = text.slice(bodyStart);
  const closing = new RegExp(`^ {0,3}${fence.markup[0]}{${fence.markup.length},}[ \\t]*$`, 'm').exec(body);
  const code = body.slice(0, closing?.index);
  const indent = opening - text.lastIndexOf('\n', opening) - 1;
  fence.content = indent === 0 ? code : code.replaceAll(new RegExp(`^ {1,${indent}}`, 'gm'), '');
  const end = closing ? bodyStart + closing.index + closing[0].length : text.length;
  return { source: text.slice(0, end), tokens: [fence], rest: text.slice(end) };
}

function parse(source: string, references: Env['references']): Token[] | null {
  const read = (text: string): Token[] => markdown.parse(text, { references, tableCellBudget: MAX_EMPTY_CELLS });
  const asWritten = read(source);
  const mended = protectPipes(source, asWritten);
  const tokens = mended === source ? asWritten : read(mended);
  const count = tokens.reduce(
    (sum, token) => sum + (token.type === 'fence' ? FENCE_TOKENS : 1 + (token.children?.length ?? 0)),
    0,
  );
  // What lies deeper than the parser's limit would be dropped.
  const tooDeep = tokens.some(({ level }) => level >= markdown.options.maxNesting - 1);
  return count > MAX_TOKENS || tooDeep ? null : tokens;
}

/** Agents put code such as `string | null` in tables. Left alone, its pipe would push the row's last cell out. */
function protectPipes(source: string, tokens: Token[]): string {
  const tables = tokens.filter(({ type }) => type === 'table_open');
  if (tables.length === 0) return source;
  const lines = source.split('\n');
  const cells = (line = ''): number => line.split(/(?<!\\)\|/).length;
  for (const { map } of tables) {
    const [first, end] = map ?? [0, 0];
    for (const [offset, row] of lines.slice(first, end).entries()) {
      if (cells(row) <= cells(lines[first])) continue;
      lines[first + offset] = row.replaceAll(/`[^`]*`/g, (code) => code.replaceAll(/(?<!\\)\|/g, '\\|'));
    }
  }
  return lines.join('\n');
}

/** Looked for in the whole text, since definitions come last and their links may be in any piece. */
function referencesOf(text: string): Env['references'] {
  const references: NonNullable<Env['references']> = Object.create(null);
  let count = 0;
  for (const [, label = '', url = ''] of text.matchAll(
    /^ {0,3}\[([^\]\n]{1,200})\]: {0,9}<?(https?:[^\s>]{1,2000})/gm,
  )) {
    references[markdown.utils.normalizeReference(label)] ??= { href: url, title: '' };
    if (++count === MAX_REFERENCES) break;
  }
  return count > 0 ? references : undefined;
}

/** In a path such as C:\Users\me\.ssh or \\host\share, a backslash separates names and escapes nothing. */
function windowsPath(state: StateInline, silent: boolean): boolean {
  const { src, pos, posMax } = state;
  if (src[pos] !== '\\') return false;
  const before = src.slice(Math.max(0, pos - MAX_PATH), pos);
  const [name = ''] = /^[\p{L}\p{N}_\\.$@-]*/u.exec(src.slice(pos, Math.min(posMax, pos + MAX_PATH))) ?? [];
  const afterRoot = /(?:\b[a-z]:(?:\\[^\n"<>|*?:]*)?|(?:^|\s)(?:\.\.?|~)|%\w+%)$/i.test(before);
  const looksLikePath = /\\[\p{L}\p{N}]|^\\\.\p{L}/u.test(name);
  if (!afterRoot && !looksLikePath) return false;
  if (!silent) state.pending += name;
  state.pos += name.length;
  return true;
}
