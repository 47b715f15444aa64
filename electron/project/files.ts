import { existsSync, readdirSync, readFileSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import fuzzysort, { type Snapshot } from 'fuzzysort';
import { fields, listPaths } from '../git/git';
import { IgnoreRules } from '../git/ignore-rules';
import { giveWay, sliceIsOver } from './pace';

const MATCHES = 50;
/** Outside git the folder may be a whole home, so the walk, shallowest first, stops here. */
const MOST_WALKED = 100_000;
/** A list serves the keystrokes of one completion. */
const LIST_LIFE_MS = 5000;

interface Index {
  shallowestFirst: string[];
  targets: Snapshot;
}

let latest: { key: string; index: Promise<Index>; expiry: NodeJS.Timeout } | undefined;

export interface FileQuery {
  cwd: string;
  inGit: boolean;
  query: string;
  /** Differs once the agent has reported again, and may have made files. */
  generation: number;
}

/** Best matches first, relative to `cwd`. */
export async function findFiles({ cwd, inGit, query, generation }: FileQuery): Promise<string[]> {
  const key = `${generation} ${cwd}`;
  // A bare `@` begins a completion.
  if (latest?.key !== key || query === '') {
    clearTimeout(latest?.expiry);
    latest = { key, index: indexOf(cwd, inGit), expiry: setTimeout(() => (latest = undefined), LIST_LIFE_MS).unref() };
  }
  latest.expiry.refresh();
  const { shallowestFirst, targets } = await latest.index;
  const wanted = query.replaceAll('\\', '/').replace(/^\.\//, '').trim();
  const best = wanted
    ? fuzzysort.go(wanted, targets, { limit: MATCHES * 2, threshold: 0 }).map(({ target }) => target)
    : shallowestFirst.slice(0, MATCHES * 2);
  // Git also lists tracked files that have been deleted.
  return best.filter((path) => existsSync(join(cwd, path))).slice(0, MATCHES);
}

async function indexOf(cwd: string, inGit: boolean): Promise<Index> {
  const paths = await (inGit ? listWithGit(cwd) : walk(cwd));
  const byDepth = Map.groupBy(paths, (path) => path.split('/').length);
  const shallowestFirst = [...byDepth].toSorted(([a], [b]) => a - b).flatMap(([, group]) => group);
  await giveWay();
  return { shallowestFirst, targets: fuzzysort.snapshot(shallowestFirst) };
}

async function listWithGit(folder: string): Promise<string[]> {
  const paths = new Set(fields(await listPaths(folder)));
  const lists: string[][] = [];
  for (const path of paths) {
    if (sliceIsOver()) await giveWay();
    // Git names a submodule or a nested repository, but not what is in it.
    if (!existsSync(join(folder, path, '.git'))) lists.push([path]);
    else lists.push((await listWithGit(join(folder, path)).catch(() => [])).map((inner) => under(path, inner)));
  }
  return lists.flat();
}

function under(folder: string, path: string): string {
  return folder.endsWith('/') ? folder + path : `${folder}/${path}`;
}

async function walk(top: string): Promise<string[]> {
  const texts = new Map<string, string>();
  const rules = new IgnoreRules((path) => texts.get(path), '.git\nnode_modules/');
  const files: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    let entries: Dirent[];
    try {
      entries = readdirSync(join(top, folder), { withFileTypes: true });
      if (entries.some((entry) => entry.name === '.gitignore' && entry.isFile())) {
        texts.set(`${folder}.gitignore`, readFileSync(join(top, folder, '.gitignore'), 'utf8'));
      }
    } catch {
      continue;
    }
    for (const entry of entries) {
      if (sliceIsOver()) await giveWay();
      if (files.length + folders.length > MOST_WALKED) return files;
      const path = folder + entry.name + (entry.isDirectory() ? '/' : '');
      if (!rules.ignores(path)) (entry.isDirectory() ? folders : files).push(path);
    }
  }
  return files;
}
