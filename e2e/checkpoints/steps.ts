import { until } from '../support/until';
import type { World } from '../support/world';

/** Waits for the app to hold this many checkpoints, baselines included. */
export async function baselineTaken(world: World, count = 1) {
  const taken = async () => (await world.command('checkpoint.usage', {})).projects[0]?.checkpoints === count;
  await until('the baseline is taken', taken, 300_000);
}

/** Waits for the counts of a session's latest report. */
export function summaryOf(world: World, name = 'shop') {
  return until(
    'the step is counted',
    async () => (await world.history(name)).findLast((message) => message.kind === 'report')?.checkpoint,
  );
}
