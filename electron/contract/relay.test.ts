import { EventEmitter } from 'node:events';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Channels } from './relay';

function socket() {
  const written: Buffer[] = [];
  return Object.assign(new EventEmitter(), {
    written,
    write: (chunk: Buffer) => written.push(chunk),
    pause: vi.fn(),
    resume: vi.fn(),
    end: vi.fn(),
    destroy: vi.fn(),
  });
}

test('each channel gets its own bytes in order, after any greeting and however the stream is cut', () => {
  const writes = fc.array(fc.tuple(fc.integer({ min: 0, max: 2 }), fc.uint8Array()));
  const property = fc.property(fc.string(), writes, fc.integer({ min: 1, max: 50 }), (greeting, chunks, size) => {
    let stream = greeting;
    const host = new Channels({ on() {}, write: (line) => Boolean((stream += String(line))) }, () => {});
    const app = new Channels(socket(), () => {});
    const pairs = [0, 1, 2].map((channel) => {
      const pair = { near: socket(), far: socket() };
      host.carry(channel, pair.near);
      app.carry(channel, pair.far);
      return pair;
    });
    for (const [channel, bytes] of chunks) pairs[channel].near.emit('data', Buffer.from(bytes));
    pairs[1].near.emit('close');
    for (let at = 0; at < stream.length; at += size) app.receive(stream.slice(at, at + size));

    for (const [channel, { far }] of pairs.entries()) {
      const sent = chunks.filter(([each]) => each === channel).map(([, bytes]) => bytes);
      expect(Buffer.concat(far.written)).toEqual(Buffer.concat(sent));
      expect(far.end).toHaveBeenCalledTimes(channel === 1 ? 1 : 0);
    }
  });
  fc.assert(property, { seed: 7 });
});

test('a channel waits while the output is full', () => {
  const [output, busy] = [Object.assign(socket(), { write: () => false }), socket()];
  new Channels(output, () => {}).carry(1, busy);
  busy.emit('data', Buffer.from('much'));
  expect([busy.pause.mock.calls.length, busy.resume.mock.calls.length]).toEqual([1, 0]);
  output.emit('drain');
  expect(busy.resume).toHaveBeenCalledOnce();
});

test('a host cannot open channels without end', () => {
  const app = new Channels(socket(), () => {});
  const sockets = Array.from({ length: 1002 }, socket);
  for (const [channel, each] of sockets.entries()) app.carry(channel, each);
  expect(sockets.filter(({ destroy }) => destroy.mock.calls.length > 0)).toHaveLength(2);
});
