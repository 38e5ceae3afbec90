// Verifies whatever a path names: an export, a signed record or a folder of them.

import { basename, dirname, join } from 'node:path';
import type { RequestOf } from '#shared/contract.ts';
import { WinnowError } from '#shared/errors.ts';
import type { Verified } from '#shared/verification.ts';
import { MANIFEST, type ManifestRow, readManifest, SIGNATURE } from '../export/manifest.ts';
import { verifyExport } from '../export/verify.ts';
import { FAMILY_OPERATIONS } from '../families/operations.ts';
import { realPath, statIfPresent } from '../files/paths.ts';
import { ScratchSequence } from '../files/scratch.ts';
import type { Job } from '../job.ts';
import { verdictOf } from '../signing/signatures.ts';
import { readTrust, type Trust } from '../signing/trust.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { outdatedIn } from './outdated-rows.ts';

/** Whoever changes the rows can also write a new manifest, and delete the signature. */
const NO_SIGNATURE =
  'Signers were given, and this export has no signature, so nothing vouches for its rows.';

async function verifyFolder(
  folder: string,
  { trust, mustBeSigned }: { trust: Trust; mustBeSigned: boolean },
  job: Job,
  workspace?: Workspace,
): Promise<Verified | undefined> {
  using rows = new ScratchSequence<ManifestRow>();
  const manifest = await readManifest(folder, workspace && ((row) => rows.add(row)), job);
  if (!manifest) {
    const has = (name: string) => statIfPresent(join(folder, name));
    const problem = `${MANIFEST} is ${has(MANIFEST) ? 'damaged' : 'missing'}, so nothing can be checked.`;
    const looksExported = has('excluded.jsonl') || has(SIGNATURE);
    return looksExported && { ...verdictOf('invalid', problem), path: basename(folder), ok: false };
  }
  const verification = await verifyExport(folder, manifest, trust, job);
  const isUnsigned = verification.state === 'unsigned';
  const ok = verification.state === 'trusted' || (isUnsigned && !mustBeSigned);
  return {
    ...verification,
    problems: isUnsigned && !ok ? [NO_SIGNATURE] : verification.problems,
    ok,
    path: basename(folder),
    rows: workspace && (await outdatedIn(workspace, manifest, rows, job)),
  };
}

export async function verifyPath(
  workspace: Workspace | undefined,
  { path, root, ...files }: RequestOf<'verifyPath'>,
  { job }: Pick<Caller, 'job'>,
): Promise<Verified[]> {
  const real = realPath(path);
  const trust = readTrust(files);
  const isFolder = statIfPresent(real)?.isDirectory();
  const folder = isFolder ? real : [MANIFEST, SIGNATURE].includes(basename(real)) && dirname(real);
  const signers = { trust, mustBeSigned: files.signers !== undefined };
  const asExport = folder && (await verifyFolder(folder, signers, job, workspace));
  if (asExport) return [asExport];
  for (const family of FAMILY_OPERATIONS) {
    const results = (await family.verify?.({ path: real, root }, { trust, job, workspace })) ?? [];
    if (results.length > 0) return results;
  }
  throw new WinnowError('refused', `"${real}" is no export, and holds nothing that is signed.`);
}
