export type Samples = Record<string, number[]>;

export const FRAME_MS = 1000 / 60;

/** What one contestant's median is held to, given everyone's. */
export interface Target {
  text: string;
  check(medians: Record<string, number>): { figure: string; met: boolean };
}

export const faster = (times: number, other: string, who = 'ours'): Target => ({
  text: `${times}× faster than ${other}`,
  check: (m) => ({ figure: `${round(m[other]! / m[who]!)}×`, met: m[other]! / m[who]! >= times }),
});
export const atMost = (times: number, other: string, who = 'ours'): Target => ({
  text: `${who === 'ours' ? '' : `${who} `}≤ ${times}× ${other}`,
  check: (m) => ({ figure: `${round(m[who]! / m[other]!)}×`, met: m[who]! / m[other]! <= times }),
});
export const within = (margin: number, other: string, who = 'ours'): Target => ({
  text: `${who === 'ours' ? '' : `${who} `}≤ ${other} + ${round(margin)}`,
  check: (m) => ({
    figure: `${m[who]! < m[other]! ? '' : '+'}${round(m[who]! - m[other]!)}`,
    met: m[who]! - m[other]! <= margin,
  }),
});
export const below = (limit: number): Target => ({
  text: `≤ ${round(limit)}`,
  check: (m) => ({ figure: round(Math.max(...Object.values(m))), met: Math.max(...Object.values(m)) <= limit }),
});

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))]!;
}

function round(value: number): string {
  return String(Number(Math.abs(value) >= 100 ? value.toFixed(0) : value.toPrecision(3)));
}

export const TABLE_HEAD = '| Measure | Median (95th percentile) | Target | Result |\n| --- | --- | --- | --- |';

/** Prints one row of the Markdown table. */
export function record(measure: string, samples: Samples, ...targets: Target[]): void {
  const entries = Object.entries(samples);
  const medians = Object.fromEntries(entries.map(([name, values]) => [name, quantile(values, 0.5)]));
  const figures = entries.map(
    ([name, values]) =>
      `${name} ${round(medians[name]!)}${values.length > 2 ? ` (${round(quantile(values, 0.95))})` : ''}`,
  );
  const results = targets
    .map((target) => target.check(medians))
    .map(({ figure, met }) => `${figure} ${met ? 'met' : '**missed**'}`);
  console.log(
    `| ${[measure, figures.join(', '), targets.map(({ text }) => text).join('; '), results.join('; ')].join(' | ')} |`,
  );
}

/** Takes turns, starting each round with the next contestant. The first round warms up and is dropped. */
export async function interleave(rounds: number, contestants: Record<string, () => Promise<number>>): Promise<Samples> {
  const names = Object.keys(contestants);
  const samples: Samples = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    for (const index of names.keys()) {
      const name = names[(index + round) % names.length]!;
      const value = await contestants[name]!();
      if (round > 0) samples[name]!.push(value);
    }
  }
  return samples;
}

/** Wall-clock milliseconds with a fraction, comparable with the same sum in a page. */
export function now(): number {
  return performance.timeOrigin + performance.now();
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}
