import { existsSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { homePath, isLinked } from '../home';
import { installSelf } from '../install';
import { ownCommand } from '../self';
import { insideWsl, windowsLauncher } from './wsl';

/**
 * The program that set-up registers with clients: always `<home>/bin/workflow-sync`. Inside WSL it runs the Windows
 * bridge, unless the distribution has a tunnel, or an app of its own.
 */
export async function commandToRegister(): Promise<string> {
  if (!insideWsl() || isLinked() || existsSync(homePath('launch'))) return installSelf();
  const launcher = windowsLauncher(ownCommand());
  const file = join(homePath('bin'), 'workflow-sync');
  await mkdir(homePath('bin'), { recursive: true, mode: 0o700 });
  await writeFile(`${file}.new`, launcher, { mode: 0o700 });
  await rename(`${file}.new`, file);
  return file;
}
