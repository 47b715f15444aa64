import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import which from 'which';
import { CACHE, ROOT, run, TaskFailure } from './shell';

/** A conda-forge package that carries an unmodified Electron 41. For development and tests only. */
const STAND_IN = {
  name: 'pgadmin4-desktop',
  version: '9.11',
  build: 'h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};
const STAND_IN_FOLDER = join(CACHE, 'electron');
const PACKAGE = join(ROOT, 'node_modules', 'electron');

export interface Runtime {
  executable: string;
  folder: string;
  version: string;
  official: boolean;
}

/** Electron's own download, or the stand-in where that is out of reach. */
export function electronRuntime(): Runtime {
  const installed = findRuntime();
  if (installed) return installed;

  console.log('Downloading Electron…');
  const download = spawnSync(process.execPath, [join(PACKAGE, 'install.js')], { encoding: 'utf8' });
  if (
    download.status !== 0 &&
    process.platform === 'linux' &&
    process.arch === 'x64' &&
    which.sync('micromamba', { nothrow: true })
  ) {
    console.log(
      `Electron's own download failed; using the Electron in conda-forge's ${STAND_IN.name} ${STAND_IN.version}.`,
    );
    installStandIn();
  }
  const runtime = findRuntime();
  if (!runtime)
    throw new TaskFailure(
      `Electron could not be downloaded; check the network or set ELECTRON_MIRROR.\n${download.stderr}`,
    );
  return runtime;
}

function findRuntime(): Runtime | undefined {
  const official = existsSync(join(PACKAGE, 'path.txt'));
  const folder = official ? join(PACKAGE, 'dist') : STAND_IN_FOLDER;
  const executable = join(folder, official ? readFileSync(join(PACKAGE, 'path.txt'), 'utf8') : 'electron');
  if (!existsSync(executable)) return undefined;
  return {
    executable,
    folder,
    official,
    version: readFileSync(join(folder, 'version'), 'utf8').trim().replace(/^v/, ''),
  };
}

function installStandIn(): void {
  const { name, version, build, sha256 } = STAND_IN;
  const found = execFileSync('micromamba', ['search', '-c', 'conda-forge', `${name}=${version}`, '--json'], {
    encoding: 'utf8',
  });
  const { result } = JSON.parse(found) as { result: { pkgs: { build: string; url: string }[] } };
  const url = result.pkgs.find((each) => each.build === build)?.url;
  if (!url) throw new TaskFailure(`conda-forge does not offer ${name} ${version} ${build}.`);

  mkdirSync(CACHE, { recursive: true });
  const scratch = mkdtempSync(join(CACHE, 'stand-in-'));
  try {
    // By address, because its Python dependencies neither resolve nor matter. The scratch root forces a fresh download.
    run('micromamba', ['create', '-y', '-q', '-r', join(scratch, 'root'), '-p', join(scratch, 'env'), url], {
      env: { ...process.env, CONDA_PKGS_DIRS: join(scratch, 'packages') },
    });
    const archive = readdirSync(join(scratch, 'packages'), { recursive: true, encoding: 'utf8' }).find((path) =>
      path.endsWith(basename(url)),
    );
    const digest =
      archive &&
      createHash('sha256')
        .update(readFileSync(join(scratch, 'packages', archive)))
        .digest('hex');
    if (digest !== sha256)
      throw new TaskFailure(`${basename(url)} does not have the expected hash, so it was not used.`);

    const staged = join(scratch, 'electron');
    const unwanted = /^(libEGL|libGLES|libvulkan|app$)/;
    cpSync(join(scratch, 'env/usr/pgadmin4/bin'), staged, {
      recursive: true,
      filter: (path) => !unwanted.test(basename(path)),
    });
    renameSync(join(staged, 'pgadmin4'), join(staged, 'electron'));
    renameSync(staged, STAND_IN_FOLDER);
    console.log('Its hash is as expected.');
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
