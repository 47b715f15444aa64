/** A `/name` or `@path` that ends at the cursor. */
export interface Token {
  sign: '/' | '@';
  query: string;
  start: number;
  end: number;
}

const LONGEST = 200;
/** Not inside a path, a URL or an e-mail address. Chinese puts no space before a word. */
const TOKEN = /(?<![!-'*-~])(?:\/[^\s/]*|@[^\s@]*)$/;

export function tokenBefore(text: string, cursor: number): Token | undefined {
  const [typed] = TOKEN.exec(text.slice(Math.max(0, cursor - LONGEST), cursor)) ?? [];
  if (!typed) return undefined;
  const start = cursor - typed.length;
  const sign = typed.startsWith('/') ? '/' : '@';
  // Chinese uses a slash for "or", with no space around it.
  if (sign === '/' && start > 0 && !/\s/.test(text.charAt(start - 1))) return undefined;
  return { sign, query: typed.slice(1), start, end: cursor };
}
