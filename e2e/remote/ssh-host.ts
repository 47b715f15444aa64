import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { freePort } from '../browser/chromium';
import { Agent } from '../support/agent';
import { test as base } from '../support/test';
import { until } from '../support/until';
import { isRunning } from '../support/processes';
import { type World } from '../support/world';

/** All that the host has, so this machine's Node and clients are not found there. */
const TOOLS = 'sh cat chmod env grep mkdir mv rm sed tail uname wc'.split(' ');

export const test = base.extend<{ host: SshHost }>({
  host: async ({ world }, provide) => {
    base.skip(process.platform !== 'linux', 'Needs an OpenSSH server');
    const host = new SshHost(world);
    await host.start();
    await provide(host);
    await host.dispose();
  },
});

/** A real OpenSSH server on loopback, with a port, keys and a HOME of its own. The world knows it as `devbox`. */
export class SshHost {
  readonly #folder = realpathSync(mkdtempSync(join(tmpdir(), 'ws-ssh-')));
  readonly userHome = this.file('my home');
  readonly home = join(this.userHome, '.workflow-sync');
  readonly bridge = join(this.home, 'bin/workflow-sync');
  readonly #path = `${this.file('host-bin')}:${this.file('host-tools')}`;
  readonly #world: World;
  readonly #agents: Agent[] = [];
  #port = 0;
  #server: ChildProcess | undefined;

  constructor(world: World) {
    this.#world = world;
    for (const folder of ['my home', 'host-bin', 'host-tools', 'desktop-bin']) mkdirSync(this.file(folder));
    for (const tool of TOOLS) symlinkSync(which.sync(tool), this.file(`host-tools/${tool}`));
    for (const key of ['host-key', 'user-key']) {
      execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', this.file(key)]);
    }
    // ssh finds its configuration through the password database, not HOME.
    const wrapper = `echo "$$ $*" >>${this.file('ssh.log')}\nexec ${which.sync('ssh')} -F ${this.file('ssh_config')} "$@"`;
    writeFileSync(this.file('desktop-bin/ssh'), `#!/bin/sh\n${wrapper}\n`, { mode: 0o755 });
    world.env.PATH = `${this.file('desktop-bin')}:${world.env.PATH}`;
    // As many hosts do, this one greets every login.
    writeFileSync(join(this.userHome, '.bashrc'), 'printf "Welcome to devbox"\n');
    writeFileSync(join(this.userHome, '.profile'), `PATH=${this.#path}\n`);
  }

  file(name: string): string {
    return join(this.#folder, name);
  }

  async start(): Promise<void> {
    if (!this.#port) this.#configure((this.#port = await freePort()));
    // Run as root, sshd needs the empty folder that its service would have made.
    if (process.getuid?.() === 0) mkdirSync('/run/sshd', { recursive: true });
    const server = (this.#server = spawn('/usr/sbin/sshd', ['-D', '-e', '-f', this.file('sshd_config')], { env: {} }));
    let log = '';
    server.stderr.on('data', (text) => (log += text));
    await until('sshd listens', () => log.includes('Server listening'));
  }

  /** Takes the server down and kills the tunnel. */
  async cut(): Promise<void> {
    const server = this.#server!;
    server.kill();
    await until('sshd has gone', () => !isRunning(server.pid!));
    for (const pid of this.sshPids()) process.kill(pid, 'SIGKILL');
  }

  /** The ssh processes that this world started and that still run. */
  sshPids(): number[] {
    return [...this.commandLines().matchAll(/^\d+/gm)].map(Number).filter(isRunning);
  }

  commandLines(): string {
    return existsSync(this.file('ssh.log')) ? readFileSync(this.file('ssh.log'), 'utf8') : '';
  }

  /** Puts a shell script first on the host's PATH; without `script`, takes it away. */
  provide(name: string, script?: string): void {
    if (script) writeFileSync(this.file(`host-bin/${name}`), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    else rmSync(this.file(`host-bin/${name}`));
  }

  /** An agent on the host, running the bridge that was put there. */
  async agent(project = 'api', env = {}): Promise<Agent> {
    const cwd = join(this.userHome, project);
    mkdirSync(cwd, { recursive: true });
    const agent = new Agent('copilot-cli', {
      command: this.bridge,
      args: ['mcp'],
      cwd,
      env: { HOME: this.userHome, ...env },
    });
    this.#agents.push(agent);
    await agent.client.connect(agent.transport);
    return agent;
  }

  async dispose(): Promise<void> {
    await Promise.all(this.#agents.map((agent) => agent.close()));
    await this.#world.killApp();
    await this.cut();
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 20 });
  }

  #configure(port: number): void {
    const write = (name: string, ...lines: string[]) => writeFileSync(this.file(name), `${lines.join('\n')}\n`);
    write(
      'sshd_config',
      `ListenAddress 127.0.0.1:${port}`,
      `HostKey ${this.file('host-key')}`,
      `AuthorizedKeysFile ${this.file('user-key.pub')}`,
      `SetEnv "HOME=${this.userHome}" PATH=${this.#path}`,
      'PidFile none',
      'StrictModes no',
      'PermitUserRC no',
      'PasswordAuthentication no',
      'KbdInteractiveAuthentication no',
      'DisableForwarding yes',
    );
    write('known_hosts', `[127.0.0.1]:${port} ${readFileSync(this.file('host-key.pub'), 'utf8')}`);
    write(
      'ssh_config',
      'Host unknown-key',
      '  UserKnownHostsFile /dev/null',
      'Host wrong-key',
      '  PubkeyAuthentication no',
      'Host *',
      '  HostName 127.0.0.1',
      `  Port ${port}`,
      `  User ${userInfo().username}`,
      `  IdentityFile ${this.file('user-key')}`,
      '  IdentitiesOnly yes',
      '  IdentityAgent none',
      `  UserKnownHostsFile ${this.file('known_hosts')}`,
      '  GlobalKnownHostsFile /dev/null',
      // Settings for the user's own logins, which would break a tunnel that obeyed them.
      '  RemoteCommand tmux attach',
      '  RequestTTY force',
    );
  }
}
