import { execFileSync } from 'node:child_process';
import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const IDENTITY = ['user.name=Test', 'user.email=test@example.invalid', 'protocol.file.allow=always', 'gc.auto=0'];

/** A real repository, driven by a git that reads no configuration but that of `home`. */
export class Repo {
  readonly root: string;
  readonly env: Record<string, string>;

  constructor(root: string, home: string) {
    this.root = root;
    this.env = { PATH: process.env.PATH!, HOME: home, GIT_CONFIG_NOSYSTEM: '1' };
  }

  /** Commits `files`, if any are given. */
  static create(root: string, home: string, files?: Record<string, string | Buffer>): Repo {
    mkdirSync(root, { recursive: true });
    const repo = new Repo(root, home);
    repo.git('init', '--quiet', '--initial-branch=main');
    if (files) repo.write(files).commit();
    return repo;
  }

  git(...args: string[]): string {
    const settings = IDENTITY.flatMap((setting) => ['-c', setting]);
    const options = { cwd: this.root, env: this.env, encoding: 'utf8', stdio: 'pipe' } as const;
    return execFileSync('git', [...settings, ...args], options).trim();
  }

  commit(): this {
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', 'Work');
    return this;
  }

  path(path: string): string {
    return join(this.root, path);
  }

  /** Null deletes. */
  write(files: Record<string, string | Buffer | null>): this {
    for (const [path, content] of Object.entries(files)) {
      if (content === null) rmSync(this.path(path), { recursive: true, force: true });
      else {
        mkdirSync(dirname(this.path(path)), { recursive: true });
        writeFileSync(this.path(path), content);
      }
    }
    return this;
  }

  read(path: string): string {
    return readFileSync(this.path(path), 'utf8');
  }

  /** The mode and bytes of every file and link outside `.git`. */
  files(): Record<string, string> {
    return picture(this.root, '', (name) => name !== '.git');
  }

  gitFiles(): Record<string, string> {
    return picture(this.path('.git'), '', () => true);
  }
}

function picture(top: string, folder: string, wanted: (name: string) => boolean): Record<string, string> {
  const found: Record<string, string> = {};
  for (const name of readdirSync(join(top, folder)).filter(wanted)) {
    const [path, file] = [folder + name, join(top, folder, name)];
    const stats = lstatSync(file);
    if (stats.isDirectory()) Object.assign(found, picture(top, `${path}/`, wanted));
    else if (stats.isSymbolicLink()) found[path] = `link ${readlinkSync(file)}`;
    else found[path] = `${stats.mode.toString(8)} ${stats.isFile() ? readFileSync(file, 'latin1') : ''}`;
  }
  return found;
}
