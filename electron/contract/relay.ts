import type { Key } from './home';

/**
 * On an SSH host, `workflow-sync relay` listens on a socket and carries its connections over ssh's standard streams.
 * Unlike `ssh -R`, that reaches a Windows named pipe, needs no forwarding rights, and leaves the user's own forwards alone.
 */
export const RELAY_COMMAND = 'relay';

/** The relay's exit code when another relay has taken over the home. */
export const RELAY_REPLACED = 87;

/** A host does not always notice that the other end has gone, and its agents would wait on a dead tunnel. */
export const RELAY_HEARTBEAT = { everyMs: 15_000, silenceMs: 60_000 } as const;

/** One line of JSON each. `data` is base64; a channel is one connection to the relay's socket. */
export type RelayMessage =
  | { type: 'key'; hostId: string; secrets: Omit<Key, 'address'> }
  | { type: 'ready' | 'heartbeat' }
  | { type: 'open' | 'close'; channel: number }
  | { type: 'data'; channel: number; data: string };

/** Far above what one read from a socket makes. */
const MAX_LINE = 1_000_000;
const MAX_CHANNELS = 1000;

/** What this needs of Node's streams, which the contract does not import. */
interface Output {
  on(event: string, listener: (chunk: Buffer) => void): unknown;
  write(chunk: string | Buffer): boolean;
}
type Pipe = Output & Record<'pause' | 'resume' | 'end' | 'destroy', () => unknown>;

/** Either end of a relay. */
export class Channels {
  readonly #output: Output;
  readonly #onMessage: (message: RelayMessage) => void;
  readonly #open = new Map<number, Pipe>();
  #partial = '';

  /** `onMessage` gets all but a channel's data and its closing. */
  constructor(output: Output, onMessage: (message: RelayMessage) => void) {
    this.#output = output;
    this.#onMessage = onMessage;
    output.on('drain', () => this.#open.forEach((socket) => socket.resume()));
  }

  /** False when the output is full. */
  send(message: RelayMessage): boolean {
    return this.#output.write(`\n${JSON.stringify(message)}\n`);
  }

  receive(text: string): void {
    const lines = (this.#partial + text).split('\n');
    this.#partial = lines.pop()?.slice(0, MAX_LINE) ?? '';
    for (const line of lines) {
      try {
        if (line !== '') this.#handle(JSON.parse(line) as RelayMessage);
      } catch {
        // A host's shell may print a greeting first.
      }
    }
  }

  carry(channel: number, socket: Pipe): void {
    socket.on('error', () => undefined);
    // Pausing makes the channels take turns, so one agent's large attachment does not hold up the others.
    socket.on(
      'data',
      (chunk) => this.send({ type: 'data', channel, data: chunk.toString('base64') }) || socket.pause(),
    );
    socket.on('close', () => this.#open.delete(channel) && this.send({ type: 'close', channel }));
    if (this.#open.has(channel) || this.#open.size >= MAX_CHANNELS) {
      socket.destroy();
      this.send({ type: 'close', channel });
    } else this.#open.set(channel, socket);
  }

  closeAll(): void {
    for (const socket of this.#open.values()) socket.destroy();
    this.#open.clear();
  }

  #handle(message: RelayMessage): void {
    if (message.type === 'close') this.#open.get(message.channel)?.end();
    else if (message.type !== 'data') this.#onMessage(message);
    else if (typeof message.data === 'string')
      this.#open.get(message.channel)?.write(Buffer.from(message.data, 'base64'));
  }
}
