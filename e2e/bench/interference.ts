import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { LIMITS } from '../../electron/contract/limits';
import { until } from '../support/until';
import type { Ours } from './apps';
import type { Content } from './content';
import { watchEvent, type DevToolsPage } from './page';
import { below, FRAME_MS, now, quantile, record, timed } from './results';

const REPEATS = 5;
const AFTERMATH_MS = 500;

/** Runs heavy work while another agent calls and a key is pressed again and again, and records the worst delay of each. */
export async function benchInterference({ world }: Ours, page: DevToolsPage, content: Content): Promise<void> {
  const project = world.project('big');
  for (let index = 0; index < 50_000; index++) {
    if (index % 100 === 0) mkdirSync(join(project, `part${index / 100}`));
    writeFileSync(join(project, `part${Math.floor(index / 100)}`, `${content.word()}-${index}.ts`), content.codeLine());
  }
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@localhost', '-c', 'gc.auto=0', ...args], {
      cwd: project,
      env: world.env,
    });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'Start');

  const [big, other] = [await world.agent({ project: 'big' }), await world.agent({ project: 'other' })];
  const open = async (agent: typeof big, name: string, report = content.report()) => {
    void agent.sync(report);
    return (await world.waiting(name)).id;
  };
  const [sessionId, otherId] = [await open(big, 'big'), await open(other, 'other')];
  const send = (id: string, to: string) =>
    world.command('reply.send', { id: randomUUID(), sessionId: id, to, text: content.reply() });
  await Promise.all([send(sessionId, 'default'), send(otherId, 'default')]);
  await page.clickTab('big');
  const onPage = (selector: string) =>
    until(selector, () => page.evaluate(`!!document.querySelector('${selector}')`), 120_000);
  const type = (text: string) => page.send('Input.insertText', { text });
  const escape = () => page.press('Escape');

  const probes = {
    call: async (): Promise<number> => {
      const report = content.report();
      // The instruction's own wait counts too: main may be blocked then.
      return timed(async () => (await send(otherId, 'queue'), other.sync(report)));
    },
    keystroke: async (): Promise<number> => {
      const began = now();
      const painted = await watchEvent(page, 'keydown');
      await page.press('Shift');
      return (await painted()) - began;
    },
  };
  const probeDuring = (work: Promise<unknown>): Promise<number[][]> => {
    const over = new AbortController();
    void work.then(() => delay(AFTERMATH_MS)).finally(() => over.abort());
    return Promise.all(
      Object.values(probes).map(async (probe) => {
        const times: number[] = [];
        while (!over.signal.aborted) times.push(await probe().finally(() => delay(25)));
        return times;
      }),
    );
  };
  await delay(5000);
  const usual = (await probeDuring(delay(3000))).map((times) => quantile(times, 0.5));

  const measure = async (
    name: string,
    steps: { before?(): unknown; work(): Promise<unknown>; after?(): unknown },
  ): Promise<void> => {
    const samples = { call: [] as number[], keystroke: [] as number[] };
    const durations: number[] = [];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      await steps.before?.();
      await delay(1000);
      const [calls, keys] = await probeDuring(timed(() => steps.work()).then((elapsed) => durations.push(elapsed)));
      samples.call.push(Math.max(...calls!) - usual[0]!);
      samples.keystroke.push(Math.max(...keys!) - usual[1]!);
      await steps.after?.();
    }
    record(
      `Worst added delay, ms, during ${name} (which took ${Math.round(quantile(durations, 0.5))} ms)`,
      samples,
      below(3 * FRAME_MS),
    );
  };

  await measure('nothing', { work: () => delay(500) });
  const search = (query: () => string) => ({
    before: () => page.press('f', { control: true }).then(() => onPage('[role=dialog] input')),
    work: () => type(query()).then(() => onPage('[role=dialog] mark')),
    after: escape,
  });
  await measure(
    'an English search of 1,000,000 messages',
    search(() => `${content.word()} ${content.word()}`),
  );
  await measure(
    'a two-character Chinese search',
    search(() => '认证'),
  );
  await measure('a search with no hit', { work: () => world.command('history.search', { query: randomUUID() }) });

  let report = '';
  await measure('a 1 MiB report', {
    before: () => (report = content.longReport(LIMITS.reportBytes)),
    work: () => (void big.sync(report), onPage('[data-card]')),
    after: () => send(sessionId, 'default'),
  });

  const queued = async () => (await world.session('big')).queue.map(({ id }) => id);
  for (let count = 0; count < LIMITS.queueItems; count++) await send(sessionId, 'queue');
  let replyIds: string[] = [];
  await measure('showing, reordering, clearing and restoring a 1,000-item queue', {
    before: async () => ((replyIds = await queued()), page.clickTab('docs')),
    work: async () => {
      await page.clickTab('big');
      await world.command('queue.reorder', { sessionId, replyIds: replyIds.slice(0, 1), beforeId: null });
      await delay(200);
      await world.command('queue.remove', { replyIds });
      await delay(200);
      await world.command('queue.restore', { replyIds });
    },
  });
  await world.command('queue.remove', { replyIds });

  let files = 0;
  await measure('a 5,000-line diff', {
    before: async () => {
      writeFileSync(
        join(project, `new${++files}.ts`),
        Array.from({ length: 5000 }, () => content.codeLine()).join('\n'),
      );
      await open(big, 'big');
      await onPage('[data-card] [data-checkpoint]');
    },
    work: async () => {
      await page.evaluate(`document.querySelector('[data-card] [data-checkpoint]').click()`);
      await until('the diff shows', () =>
        page.evaluate(`document.querySelector('[role=dialog]')?.textContent.includes('Result = await')`),
      );
    },
    after: () => escape().then(() => send(sessionId, 'default')),
  });

  await measure('`@` in 50,000 files', {
    before: () => page.evaluate(`document.querySelector('textarea').focus()`),
    work: () => type(` @${content.word()}`).then(() => onPage('[role=option]')),
    after: escape,
  });
}
