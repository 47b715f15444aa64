// Preloaded into the bridge's bundle. Each SIGUSR2 moves its timers on by FAKE_STEP_SECONDS, and is echoed on stderr.
const realSetTimeout = setTimeout;
const clock = require('@sinonjs/fake-timers').install({
  now: Date.now(),
  toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'],
});

process.on('SIGUSR2', () => {
  clock.tick(Number(process.env.FAKE_STEP_SECONDS) * 1000);
  realSetTimeout(() => process.stderr.write('.'));
});
