import { join } from 'node:path';
import type { Configuration } from 'electron-builder';
import which from 'which';
import { APP_ID } from '../electron/contract/home';
import { executableObstacle } from './bridge';
import type { Runtime } from './runtime';
import { OUT, ROOT, TaskFailure } from './shell';
import { needPackages, PACKAGES } from './system-packages';

const SECRETS = ['CSC_LINK', 'CSC_KEY_PASSWORD', 'APPLE_ID', 'APPLE_APP_SPECIFIC_PASSWORD', 'APPLE_TEAM_ID'];

/**
 * Builds these electron-builder targets, or all of this platform's. Only for this machine's architecture,
 * because the bridge's snapshot cannot be cross-built.
 */
export async function packageApp(runtime: Runtime, wanted: string[]): Promise<void> {
  const obstacle = executableObstacle();
  if (obstacle) throw new TaskFailure(obstacle);
  // CI passes a missing secret as an empty one, which electron-builder would try to use.
  for (const name of SECRETS) if (process.env[name] === '') delete process.env[name];

  let targets = wanted;
  if (!runtime.official && !wanted.includes('dir')) {
    console.log("Electron's own download is out of reach, and with it the tools for deb and AppImage.");
    console.log('This builds the tar.gz on the stand-in runtime: test with it, but do not release it.');
    needPackages(PACKAGES.archive);
    process.env.ELECTRON_BUILDER_7ZIP_PATH ??= which.sync('7zz');
    process.env.ELECTRON_BUILDER_COMPRESSION_LEVEL ??= '1';
    targets = wanted.length > 0 ? wanted : ['tar.gz'];
  }
  const { build, Platform } = await import('electron-builder');
  await build({
    projectDir: ROOT,
    targets: Platform.current().createTarget(targets.length > 0 ? targets : undefined),
    publish: 'never',
    config: configuration(runtime, process.platform, process.env),
  });
}

export function configuration(runtime: Runtime, platform: NodeJS.Platform, env: NodeJS.ProcessEnv): Configuration {
  const signed = !!env.CSC_LINK;
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = env;
  return {
    appId: APP_ID,
    artifactName: 'workflow-sync-${version}-${os}-${arch}.${ext}',
    ...(!runtime.official && { electronDist: runtime.folder, electronVersion: runtime.version }),
    electronLanguages: ['en', 'en-US', 'zh-CN', 'zh_CN'],
    directories: { output: 'release' },
    icon: join(OUT, 'icons/app.png'),
    // Everything is bundled.
    files: ['out/{main,renderer,icons}/**', '!out/icons/app.png', '!node_modules'],
    npmRebuild: false,
    extraResources: [{ from: 'out/bin', to: 'bin', filter: ['workflow-sync*'] }],
    // A deb must name a home page; outside CI there is none to name.
    extraMetadata: { homepage: server && repository ? `${server}/${repository}` : 'https://workflow-sync.invalid' },
    publish: null,
    electronFuses: {
      runAsNode: false,
      enableNodeOptionsEnvironmentVariable: false,
      // Playwright drives the packaged app through the inspector. On Linux it gives a process of the same user
      // nothing new; elsewhere it would lend out the app's signed identity.
      enableNodeCliInspectArguments: platform === 'linux',
      enableEmbeddedAsarIntegrityValidation: true,
      onlyLoadAppFromAsar: true,
      grantFileProtocolExtraPrivileges: false,
      resetAdHocDarwinSignature: !signed,
    },
    mac: {
      target: ['dmg', 'zip'],
      category: 'public.app-category.developer-tools',
      // Apple silicon runs nothing unsigned, so without a certificate the signature is ad hoc.
      ...(!signed && { identity: '-' }),
      hardenedRuntime: signed,
      notarize: signed && !!env.APPLE_ID,
    },
    // The installer ends processes with the app's name, so the bridge must not share it.
    win: { target: 'nsis', executableName: 'workflow-sync-app' },
    nsis: { include: 'build/installer.nsh' },
    linux: {
      target: ['AppImage', 'deb', 'tar.gz'],
      executableName: 'workflow-sync-app',
      category: 'Development',
      maintainer: 'The Workflow Sync contributors',
      syncDesktopName: true,
    },
  };
}
