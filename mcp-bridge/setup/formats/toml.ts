import { parse, patch, stringify } from '@decimalturn/toml-patch';
import type { Json, JsonObject } from '../../clients/edits';
import { appendParagraph, isObject, SyntaxProblem, valueAt, type Format, type Path } from './format';

export const toml: Format = {
  parse(text) {
    try {
      return structuredClone(parse(text) as JsonObject);
    } catch (error) {
      const { line = 1, message } = error as Error & { line?: number };
      throw new SyntaxProblem(line, message.trim().split('\n').at(-1) ?? '');
    }
  },

  put: (text, path, value) => withTable(text, path, value) ?? patched(text, path, value),
  remove(text, path) {
    const rest = withoutTable(text, path);
    return valueAt(toml.parse(rest), path) === undefined ? rest : patched(rest, path, undefined);
  },

  isHollow(text, path) {
    const value = valueAt(toml.parse(text), path);
    return isObject(value) && Object.keys(value).length === 0;
  },
};

/** A new table goes at the end under its own header, as people write it; `patch` would make one long dotted line. */
function withTable(text: string, path: Path, value: Json): string | undefined {
  if (!isObject(value)) return undefined;
  const [entry, ...others] = Object.entries(value);
  if (entry && others.length === 0 && isObject(entry[1])) return withTable(text, [...path, entry[0]], entry[1]);
  const body = stringify(value, { bracketSpacing: false }).trimEnd();
  const result = appendParagraph(text, `[${path.join('.')}]\n${body}`);
  try {
    parse(result);
    return result;
  } catch {
    // Its parent is an inline table, which a header cannot extend.
    return undefined;
  }
}

/** Drops a table's own lines and those of its subtables. `patch` would also take the comments above the next table. */
function withoutTable(text: string, path: Path): string {
  const kept: string[] = [];
  let inside = false;
  for (const line of text.split(/(?<=\n)/)) {
    const header = /^\s*\[([^=#]+)\]\s*(#.*\s*)?$/.exec(line)?.[1];
    if (header) inside = `${header.replaceAll(/["'\s]/g, '')}.`.startsWith(`${path.join('.')}.`);
    if (!inside || /^\s*(#|$)/.test(line)) kept.push(line);
    else if (header && kept.at(-1)?.trim() === '') kept.pop();
  }
  return kept.join('');
}

function patched(text: string, path: Path, value: Json | undefined): string {
  const root = parse(text) as JsonObject;
  const parent = valueAt(root, path.slice(0, -1)) as JsonObject;
  if (value === undefined) delete parent[path.at(-1)!];
  else parent[path.at(-1)!] = value;
  return patch(text, root);
}
