import { writeFileSync } from 'atomically';
import { app } from 'electron';
import isNewer from 'semver/functions/gt';
import * as z from 'zod';
import { DESKTOP_VARIABLES, HIDDEN_FLAG, launchSchema, type Launch } from '../contract/home';
import type { Home } from '../home';

const newcomerSchema = z.object({ version: z.string(), hidden: z.boolean(), launch: launchSchema });

export function startedHidden(): boolean {
  return (
    process.argv.includes(HIDDEN_FLAG) || (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin)
  );
}

/** How to start this same app again. An AppImage is mounted somewhere new each time, so its file is named. */
export function ownLaunch(): Launch {
  const env = Object.fromEntries(
    DESKTOP_VARIABLES.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])),
  );
  const ownImage =
    process.env.APPDIR && process.execPath.startsWith(process.env.APPDIR) ? process.env.APPIMAGE : undefined;
  const args = [
    ...(app.isPackaged ? [] : [app.getAppPath()]),
    ...(app.commandLine.hasSwitch('no-sandbox') && process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  return { command: ownImage ?? process.execPath, args, env };
}

/** False when this home has an app already; that one is told of this one. */
export function claimHome(home: Home): boolean {
  app.setPath('userData', home.userData);
  return app.requestSingleInstanceLock({
    version: app.getVersion(),
    hidden: process.argv.includes(HIDDEN_FLAG),
    launch: ownLaunch(),
  });
}

export function recordLaunch(home: Home, launch: Launch): void {
  writeFileSync(home.launch, JSON.stringify(launch), { fsync: false });
}

/** Starting the app again shows the window. Starting a newer build hands over to it, while calls keep waiting. */
export function meetNewcomers(home: Home, actions: { show(): void; exit(): void }): void {
  app.on('second-instance', (_event, _argv, _cwd, data) => {
    const newcomer = newcomerSchema.safeParse(data).data;
    if (newcomer && isNewer(newcomer.version, app.getVersion())) {
      const { launch, hidden } = newcomer;
      recordLaunch(home, launch);
      // Keeps bridges from starting the build that they came with in the meantime.
      writeFileSync(home.launching, '', { fsync: false });
      app.relaunch({ execPath: launch.command, args: [...launch.args, ...(hidden ? [HIDDEN_FLAG] : [])] });
      actions.exit();
    } else if (!newcomer?.hidden) actions.show();
  });
  app.on('activate', () => actions.show());
}
