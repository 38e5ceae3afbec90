// Checks an export's files against its manifest, and the manifest against its signature.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Verification } from '#shared/signing.ts';
import { filePieces, hashFile } from '../files/digests.ts';
import { isLitter } from '../files/litter.ts';
import { locateRef, rootRelative, statIfPresent } from '../files/paths.ts';
import { unavailable } from '../files/system-errors.ts';
import type { Job } from '../job.ts';
import { judgeSignature, verdictOf, withChanges } from '../signing/signatures.ts';
import type { Trust } from '../signing/trust.ts';
import { MANIFEST, MANIFEST_FORMAT, type Manifest, SIGNATURE } from './manifest.ts';

/** Git and a download from the Hub leave these in a folder, and the Hub edits `.gitattributes`. */
const OF_VERSION_CONTROL = /^(\.git|\.cache\/huggingface)\/|(^|\/)\.git(attributes|ignore)$/;

/** Each way in which the folder is not what its manifest lists. */
async function differencesIn(folder: string, { files }: Manifest, job?: Job): Promise<string[]> {
  const problems: string[] = [];
  for (const [path, { sha256 }] of Object.entries(files)) {
    const located = locateRef(folder, path);
    if (located.state !== 'file') {
      problems.push(`${path} is missing.`);
      continue;
    }
    const actual = await hashFile(join(folder, located.path), job).catch((error) => {
      throw unavailable(`"${path}" cannot be read`, error);
    });
    if (actual !== sha256) problems.push(`${path} has changed since it was exported.`);
  }
  const present = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => rootRelative(folder, join(entry.parentPath, entry.name)));
  const extra = present.filter(
    (path) =>
      !Object.hasOwn(files, path) &&
      ![MANIFEST, SIGNATURE, 'allowed_signers'].includes(path) &&
      !OF_VERSION_CONTROL.test(path) &&
      !isLitter(path),
  );
  return [...problems, ...extra.sort().map((path) => `${path} is not part of the export.`)];
}

export async function verifyExport(
  folder: string,
  manifest: Manifest,
  trust: Trust,
  job: Job,
): Promise<Verification> {
  const differences = await differencesIn(folder, manifest, job);
  const { signer, signedAt = '' } = manifest;
  const signaturePath = join(folder, SIGNATURE);
  const withDifferences = (verification: Verification): Verification => ({
    ...verification,
    problems: [...differences, ...verification.problems],
  });
  if (!statIfPresent(signaturePath)?.isFile()) {
    if (signer !== undefined)
      return withDifferences(
        verdictOf('invalid', `The manifest says that it is signed, but ${SIGNATURE} is missing.`),
      );
    const state = differences.length > 0 ? 'changed' : 'unsigned';
    return { state, signer: null, problems: differences, changes: [] };
  }
  const armour = readFileSync(signaturePath, 'latin1');
  const message = filePieces(join(folder, MANIFEST));
  const verification = judgeSignature(
    { message, armour, namespace: MANIFEST_FORMAT, signer: signer ?? '', signedAt },
    trust,
  );
  const judged = withChanges(verification, [], differences);
  return judged === verification ? withDifferences(verification) : judged;
}
