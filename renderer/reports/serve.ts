/** The worker's side of `Background`. */
export function serve<Job>(work: (job: Job) => Promise<unknown>): void {
  addEventListener('message', ({ data }: MessageEvent<string>) => {
    work(JSON.parse(data) as Job).then(
      (result) => postMessage(result),
      () => postMessage(null),
    );
  });
}
