// Every fuse that `@electron/fuses` knows is set, since Electron's defaults change. Electron may
// gain one before that library does, and such a fuse keeps its default, with a warning.
import { join } from 'node:path';
import { FuseV1Options as Fuse, FuseVersion, flipFuses, getCurrentFuseWire } from '@electron/fuses';
import type { AfterPackContext } from 'electron-builder';

export const FUSES: Record<Fuse, boolean> = {
  [Fuse.RunAsNode]: false,
  // Winnow has no cookies, and this would have macOS ask for the keychain.
  [Fuse.EnableCookieEncryption]: false,
  [Fuse.EnableNodeOptionsEnvironmentVariable]: false,
  [Fuse.EnableNodeCliInspectArguments]: false,
  [Fuse.EnableEmbeddedAsarIntegrityValidation]: true,
  [Fuse.OnlyLoadAppFromAsar]: true,
  [Fuse.LoadBrowserProcessSpecificV8Snapshot]: false,
  [Fuse.GrantFileProtocolExtraPrivileges]: false,
  [Fuse.WasmTrapHandlers]: true,
};

const APPLICATIONS: Record<string, string> = { darwin: 'Winnow.app', win32: 'Winnow.exe' };

export async function setFuses({
  appOutDir,
  electronPlatformName,
}: AfterPackContext): Promise<void> {
  const application = join(appOutDir, APPLICATIONS[electronPlatformName] ?? 'winnow-desktop');
  await flipFuses(application, {
    version: FuseVersion.V1,
    resetAdHocDarwinSignature: electronPlatformName === 'darwin',
    ...FUSES,
  });
  const { version: _, ...wire } = await getCurrentFuseWire(application);
  const unknown = Object.keys(wire).filter((index) => !(index in FUSES));
  if (unknown.length > 0)
    console.warn(
      `This Electron has fuses that are left at their defaults, at index ${unknown.join(', ')}. Update @electron/fuses, and set them in scripts/package/fuses.ts.`,
    );
}
