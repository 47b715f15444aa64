import { join } from 'node:path';
import type { Configuration } from 'electron-builder';
import which from 'which';
import { APP_ID } from '../electron/contract/home';
import { executableObstacle } from './bridge';
import type { Runtime } from './runtime';
import { OUT, ROOT, TaskFailure } from './shell';
import { needPackages, PACKAGES } from './system-packages';

/** Builds the given electron-builder targets for this platform and architecture, or all of them. */
export async function packageApp(runtime: Runtime, targets: string[]): Promise<void> {
  const obstacle = executableObstacle();
  if (obstacle) throw new TaskFailure(obstacle);
  if (!runtime.official && !targets.includes('dir')) {
    // Where Electron's download is out of reach, so are electron-builder's tools.
    needPackages(PACKAGES.archive);
    process.env.ELECTRON_BUILDER_7ZIP_PATH ??= which.sync('7zz');
  }
  const { build, Platform } = await import('electron-builder');
  await build({
    projectDir: ROOT,
    targets: Platform.current().createTarget(targets.length > 0 ? targets : undefined),
    publish: 'never',
    config: configuration(runtime),
  });
}

function configuration(runtime: Runtime): Configuration {
  return {
    appId: APP_ID,
    electronDist: runtime.folder,
    electronVersion: runtime.version,
    electronLanguages: ['en', 'en-US', 'zh-CN', 'zh_CN'],
    directories: { output: 'release', buildResources: 'build/resources' },
    icon: join(OUT, 'icons/app.png'),
    // Everything is bundled.
    files: ['out/{main,renderer,icons}/**', '!out/icons/app.png', '!node_modules'],
    npmRebuild: false,
    extraResources: [{ from: 'out/bin', to: 'bin', filter: ['workflow-sync*'] }],
    linux: { executableName: 'workflow-sync-app', category: 'Development' },
  };
}
