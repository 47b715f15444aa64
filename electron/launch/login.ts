import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { APP_ID, HIDDEN_FLAG, type Launch } from '../contract/home';

/** Electron has no login items on Linux; the freedesktop autostart folder does the job. */
export function setAutostart(enabled: boolean, { command, args }: Launch, env = process.env): void {
  const folder = join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'autostart');
  const file = join(folder, `${APP_ID}.desktop`);
  if (!enabled) return rmSync(file, { force: true });
  const home = env.WORKFLOW_SYNC_HOME ? ['env', `WORKFLOW_SYNC_HOME=${env.WORKFLOW_SYNC_HOME}`] : [];
  const exec = [...home, command, ...args, HIDDEN_FLAG].map(quoteForDesktopEntry).join(' ');
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, `[Desktop Entry]\nType=Application\nName=Workflow Sync\nExec=${exec}\n`);
}

/** The value is unescaped twice, as a string and then as an argument, so each backslash is doubled again. */
function quoteForDesktopEntry(argument: string): string {
  const escaped = argument.replaceAll(/["`$\\]/g, '\\$&').replaceAll('\\', '\\\\');
  return `"${escaped.replaceAll('%', '%%').replaceAll('\n', '\\n')}"`;
}
