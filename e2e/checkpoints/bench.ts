import { execFile } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Desktop } from '../support/desktop';
import { seededRandom } from '../support/random';
import { World, type Build } from '../support/world';
import { Repo } from './repo';
import { baselineTaken, summaryOf } from './steps';

const SIZES = [1000, 50_000];
const CHANGED = 10;
const WARM_UP_ROUNDS = 3;
const ROUNDS = 25;
const WORDS = ['order', 'total', 'cart', 'price', 'user', 'token', 'retry', '订单', '认证', 'render', 'queue', 'item'];

/**
 * Call to queued reply through the real app, beside `git status` on the same changes, in milliseconds.
 * Each round has two steps of ten changes: one only edits files, and the other also makes one and deletes one.
 */
export async function benchCheckpoints(
  desktop: Desktop,
  build: Build,
  seed: number,
): Promise<{ name: string; samples: Record<string, number[]> }[]> {
  const results = [];
  for (const size of SIZES) {
    const world = new World(desktop, build);
    try {
      const samples = await measure(world, size, seededRandom(seed));
      results.push({ name: `Checkpoint of ${size.toLocaleString('en')} files, ${CHANGED} changed`, samples });
    } finally {
      await world.dispose();
    }
  }
  return results;
}

async function measure(world: World, size: number, random: () => number): Promise<Record<string, number[]>> {
  const below = (limit: number): number => Math.floor(random() * limit);
  const line = (): string => `${Array.from({ length: 3 + below(6) }, () => WORDS[below(WORDS.length)]).join(' ')};\n`;
  const text = (): string => Array.from({ length: 5 + below(60) }, line).join('');
  const paths = Array.from(
    { length: size },
    (_, n) => `packages/p${Math.floor(n / 400)}/m${Math.floor(n / 20)}/f${n}.ts`,
  );
  const files = { '.gitignore': 'dist/\n*.log\n', ...Object.fromEntries(paths.map((path) => [path, text()])) };
  const repo = Repo.create(world.project('shop'), world.userHome, files);
  const edited = Array.from({ length: CHANGED }, (_, n) => paths[Math.floor(((n + random()) * size) / CHANGED)]!);

  await world.startApp();
  const agent = await world.agent();
  await baselineTaken(world);
  const first = agent.sync('Ready');
  await world.waiting();
  await world.reply('shop', 'Go');
  await first;
  // Lets git refresh the index, as it would have in a repository in use.
  repo.git('status');

  const samples: Record<string, number[]> = { 'git status': [], checkpoint: [], 'checkpoint, with a new file': [] };
  let made = 'none';
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    const time = async (name: string, work: () => Promise<unknown>): Promise<void> => {
      // What the last measurement left running in the background is no part of this one.
      await delay(50);
      const began = performance.now();
      await work();
      if (round >= 0) samples[name]!.push(performance.now() - began);
    };
    const step = async (name: string): Promise<void> => {
      await world.reply('shop', 'Continue', 'queue');
      await time(name, () => agent.sync(`Step ${round}`));
      const summary = await summaryOf(world);
      if (summary.files < CHANGED - 1) throw new Error(`A checkpoint missed changes: ${JSON.stringify(summary)}`);
    };

    for (const path of edited) appendFileSync(repo.path(path), line());
    await time('git status', () => promisify(execFile)('git', ['status'], { cwd: repo.root, env: repo.env }));
    await step('checkpoint');

    for (const path of edited.slice(2)) appendFileSync(repo.path(path), line());
    const next = edited[0]!.replace('.ts', `.${round}.ts`);
    repo.write({ [made]: null, [next]: text() });
    made = next;
    await step('checkpoint, with a new file');
  }
  return samples;
}
