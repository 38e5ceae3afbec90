// Compares a signed manifest's held files with the hashes that it lists.
import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { valueAt } from '#shared/json/pointer.ts';
import { quote } from '#shared/wording.ts';
import { hashedFile, learnDigests, sha256Of } from '../../../files/digests.ts';
import { CHECK_OUT_AGAIN } from '../../../files/git-attributes.ts';
import { type Address, locateEither, spellingsOf } from '../../../files/paths.ts';
import { errorCode } from '../../../files/system-errors.ts';
import { MAX_RECORD_BYTES } from '../../../limits.ts';
import { hashedRefs } from '../refs.ts';
import type { Document } from './documents.ts';
import type { Verifying } from './uncovered.ts';

function mayExist(path: string): boolean {
  try {
    statSync(path);
    return true;
  } catch (error) {
    // A folder that cannot be entered may well hold the file.
    return ['EACCES', 'EPERM'].includes(errorCode(error));
  }
}

/** Nothing outside the root is read. This only asks whether something is there. */
function isOnDisk(root: string, address: Address): boolean {
  return (
    spellingsOf(address)
      .map((ref) => ref.replaceAll('\\', '/'))
      // On Windows, looking at such a path would contact another machine.
      .filter((ref) => !/^\/[/?]/.test(ref))
      .some((ref) => mayExist(resolve(root, ref)))
  );
}

function differsInLineEndings(root: string, address: Address, listed: unknown): boolean {
  const located = locateEither(root, address);
  if (located.state !== 'file') return false;
  const file = join(root, located.path);
  if (statSync(file).size > MAX_RECORD_BYTES) return false;
  const text = readFileSync(file, 'latin1');
  return ['\n', '\r\n'].some(
    (ending) => sha256Of(Buffer.from(text.replace(/\r?\n/g, ending), 'latin1')) === listed,
  );
}

/** A bundle leaves the held files out, so one that is not at hand is only remarked on. */
export async function checkHeldFiles(
  manifest: Document,
  { digests, job }: Verifying,
): Promise<{ problems: string[]; remarks: string[] }> {
  const { root } = manifest;
  const refs = hashedRefs(manifest);
  await learnDigests(root, refs, digests, job);
  const problems: string[] = [];
  const remarks: string[] = [];
  for (const ref of refs) {
    const file = hashedFile(root, ref, digests);
    const listed = valueAt(manifest.value, ref.pointer.replace(/location$/, 'hash'));
    const name = `The held file ${quote(ref.target)}`;
    if (file.state === 'hashed') {
      if (file.sha256 === listed) continue;
      const problem = differsInLineEndings(root, ref, listed)
        ? `differs from the one that was signed in its line endings alone. ${CHECK_OUT_AGAIN}`
        : 'is not the one that was signed.';
      problems.push(`${name} ${problem}`);
    } else if (!isOnDisk(root, ref) && ['absent', 'outside'].includes(file.state))
      remarks.push(`${name} is not here, and was not checked.`);
    else if (file.state === 'outside')
      problems.push(
        `${name} leads outside the root ${root}, and was not checked. Put the file inside it, or name a wider root with --root.`,
      );
    else problems.push(`${name} could not be read to check its hash.`);
  }
  return { problems, remarks };
}
