import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

const AS_USER = process.getuid?.() === 0 ? [] : ['--user', '--map-root-user'];

/** Hands connections to a loopback port on to a socket file, which reaches across namespaces. */
const RELAY = `
const net = require('node:net');
const server = net.createServer((client) => {
  const model = net.connect(process.argv[1]);
  client.on('error', () => model.destroy()).pipe(model).on('error', () => client.destroy()).pipe(client);
}).listen(0, '127.0.0.1', () => process.stdout.write(String(server.address().port)));
process.stdin.resume().on('end', () => process.exit());`;

/** A network that has only loopback, with the model on it. Where the system refuses a namespace, the machine's own. */
export class Network {
  url = '';
  /** Put before a command to run it in this network. */
  prefix: string[] = [];
  readonly socket: string;
  #relay: ChildProcess | undefined;

  constructor(folder: string) {
    this.socket = join(folder, 'model.sock');
  }

  async start(): Promise<void> {
    const isolate = [
      'unshare',
      ...AS_USER,
      '--net',
      'sh',
      '-c',
      'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"',
      'sh',
    ];
    const canIsolate = spawnSync(isolate[0]!, [...isolate.slice(1), 'true']).status === 0;
    if (!canIsolate) console.warn('No network namespace could be made, so this client runs on the real network.');
    const [command, ...args] = [...(canIsolate ? isolate : []), process.execPath, '-e', RELAY, this.socket];
    this.#relay = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.url = `http://127.0.0.1:${String(await once(this.#relay.stdout!, 'data')).trim()}`;
    const asUser = AS_USER.length > 0 ? ['--user', '--preserve-credentials'] : [];
    if (canIsolate) this.prefix = ['nsenter', `--target=${this.#relay.pid}`, ...asUser, '--net'];
  }

  stop(): void {
    this.#relay?.kill();
  }
}
