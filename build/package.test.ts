import { validateConfiguration } from 'app-builder-lib/out/util/config/config';
import { expect, test } from 'vitest';
import { configuration } from './package';

const official = { official: true, executable: '', folder: '', version: '45.0.0' };

test.each(['darwin', 'win32', 'linux'])(
  "the configuration for %s passes electron-builder's schema",
  async (platform) => {
    const config = configuration(official, platform, {});
    await validateConfiguration(config, { isEnabled: false });
    expect(config.electronDist).toBeUndefined();
    expect(config.electronFuses).toMatchObject({
      runAsNode: false,
      enableNodeCliInspectArguments: platform === 'linux',
    });
  },
);

test('signing and notarisation follow their secrets', () => {
  const mac = (env) => configuration(official, 'darwin', env).mac;
  expect(mac({})).toMatchObject({ identity: '-', notarize: false });
  expect(mac({ CSC_LINK: 'x' })).toMatchObject({ hardenedRuntime: true, notarize: false });
  expect(mac({ CSC_LINK: 'x' }).identity).toBeUndefined();
  expect(mac({ CSC_LINK: 'x', APPLE_ID: 'y' }).notarize).toBe(true);
});
