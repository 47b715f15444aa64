import { useEffect, useState } from 'react';

const CACHED_RESULTS = 60;
const CACHED_JOB_LENGTH = 20_000;
/** A grammar or a layout can be led into work without end. */
const JOB_LIMIT_MS = 20_000;
const IDLE_MS = 20_000;

/** Runs jobs one at a time in a worker that lives only while there is work. A job that fails gives null. */
export class Background<Job, Result> {
  readonly #start: () => Worker;
  readonly #recent = new Map<string, Result | null>();
  #worker: Worker | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(start: () => Worker) {
    this.#start = start;
  }

  /** Jobs travel as JSON, which is also their key. */
  known(json: string): Result | null | undefined {
    return this.#recent.get(json);
  }

  run(job: Job, unwanted?: AbortSignal): Promise<Result | null> {
    const result = this.#queue.then(() => (unwanted?.aborted ? null : this.#resultOf(JSON.stringify(job))));
    this.#queue = result;
    return result;
  }

  async #resultOf(json: string): Promise<Result | null> {
    const known = this.known(json);
    if (known !== undefined) return known;
    const worker = (this.#worker ??= this.#start());
    const result = await new Promise<Result | null>((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<Result | null>) => resolve(data);
      worker.onerror = () => this.#stopAfter(0, resolve);
      this.#stopAfter(JOB_LIMIT_MS, resolve);
      worker.postMessage(json);
    });
    this.#stopAfter(IDLE_MS);
    if (json.length <= CACHED_JOB_LENGTH) this.#recent.set(json, result);
    for (const key of [...this.#recent.keys()].slice(0, -CACHED_RESULTS)) this.#recent.delete(key);
    return result;
  }

  #stopAfter(delay: number, giveUp?: (result: null) => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#worker?.terminate();
      this.#worker = undefined;
      giveUp?.(null);
    }, delay);
  }
}

/** Undefined until the job is done, and when there is none. */
export function useResult<Job, Result>(
  background: Background<Job, Result>,
  job: Job | null,
): Result | null | undefined {
  const json = job === null ? '' : JSON.stringify(job);
  const [done, setDone] = useState<{ json: string; result: Result | null }>();
  useEffect(() => {
    if (json === '') return undefined;
    const unwanted = new AbortController();
    void background
      .run(JSON.parse(json) as Job, unwanted.signal)
      .then((result) => unwanted.signal.aborted || setDone({ json, result }));
    return () => unwanted.abort();
  }, [background, json]);
  return done?.json === json ? done.result : background.known(json);
}
