// Writes a signed creation record as a folder that a stranger can verify with ssh-keygen.

import { join, resolve } from 'node:path';
import type { RequestOf, ResponseOf } from '#shared/contract.ts';
import { refuse } from '#shared/errors.ts';
import type { Verification } from '#shared/signing.ts';
import { createFile } from '../../../files/atomic.ts';
import { digestsInMemory } from '../../../files/digests.ts';
import { GIT_ATTRIBUTES, keepFolderBytes } from '../../../files/git-attributes.ts';
import { createFolder } from '../../../files/new-folder.ts';
import { normaliseRef } from '../../../files/paths.ts';
import { findingsOf } from '../../../operations/edit-source.ts';
import { recordAt } from '../../../operations/find-record.ts';
import { loadLatest } from '../../../records/stored-links.ts';
import { signerLine } from '../../../signing/allowed-signers.ts';
import { type Check, hashCheck, signatureCheck } from '../../../signing/check-commands.ts';
import { parsePublicKey } from '../../../signing/public-key.ts';
import { isSound } from '../../../signing/signatures.ts';
import { readTrust, type Trust } from '../../../signing/trust.ts';
import type { Caller, Workspace } from '../../../workspace.ts';
import { classOf, lacksConsent } from '../format.ts';
import { BUNDLE_README, BUNDLE_SIGNERS } from '../signing/bundle-folder.ts';
import { bundleReadme } from '../signing/bundle-readme.ts';
import {
  CANONICAL_SUFFIX,
  judgeManifest,
  signatureFault,
  signedPartOf,
} from '../signing/manifest-signature.ts';
import {
  type DocumentRole,
  linkPaths,
  ROLES,
  type SignedStatement,
  statementPath,
} from '../signing/statement.ts';
import { type Link, readChain } from './chain.ts';
import { archivePath, type Document, type Location } from './documents.ts';
import { locateRecord } from './signed-files.ts';
import { currentDocuments, signedCopy, verifyCreation } from './verify.ts';

type Files = [path: string, content: Buffer | string][];

/** Consent and official standing can both be withdrawn, so today's charter has a say too. */
function checkSharing(
  { charter: signed, creation }: Record<DocumentRole, Document>,
  current: Document | undefined,
  workspace: Workspace | undefined,
): void {
  if (!current || !classOf(current.value))
    refuse('Nothing was exported, because the charter as it is now cannot be read.');
  const stored = workspace && recordAt(workspace, join(current.root, current.path));
  const charters = [signed.value, current.value];
  if (stored) charters.push(loadLatest(workspace.store, stored).value);
  if (charters.some(lacksConsent))
    refuse(
      'This counselor simulates a living person, and its charter names no consent. It must not be shared. [GH-12]',
    );
  if (charters.some((charter) => classOf(charter) !== classOf(creation.value)))
    refuse(
      `It was created as "${classOf(creation.value)}", and is no longer of that class, so that record must not be shared. [GH-03]`,
    );
  const lapsed = stored && findingsOf(workspace.store, stored).find(({ rule }) => rule === 'GH-03');
  if (lapsed) refuse('It must not be shared as official. [GH-03]', [lapsed.message]);
}

function signedDocuments(
  location: Location,
  statement: SignedStatement,
  current: Record<DocumentRole, Document | undefined>,
): Record<DocumentRole, Document> {
  const copyOf = (role: DocumentRole): Document => {
    const { path, sha256 } = statement.files[role];
    // A line break in a name could end the block of commands in the README.
    if (normaliseRef(path) !== path || /\p{Cc}/u.test(path))
      refuse(`The statement names ${JSON.stringify(path)}, which is no path inside a bundle.`);
    const copy = signedCopy(location, sha256, current[role]);
    if (copy) return { ...copy, path };
    refuse(`${path} has changed, and no copy of it as it was signed is at hand. Sign it again.`);
  };
  return { creation: copyOf('creation'), charter: copyOf('charter'), manifest: copyOf('manifest') };
}

/** Some signatures, with the files and commands that ssh-keygen needs to verify them. */
interface SignedPart {
  files: Files;
  checks: Check[];
  signatures: Verification[];
}

function manifestPart({ path, value }: Document, trust: Trust): SignedPart {
  const verification = judgeManifest(value, trust);
  if (['invalid', 'revoked'].includes(verification.state))
    refuse(
      `Nothing was exported, because the signature of ${path} would fail in the bundle. Sign the manifest again, and then the creation record.`,
      [signatureFault(value) ?? verification.problems].flat(),
    );
  const signed = signedPartOf(value);
  if (!signed || !isSound(verification)) return { files: [], checks: [], signatures: [] };
  const name = `${path}${CANONICAL_SUFFIX}`;
  return {
    files: [
      [name, Buffer.from(signed.message)],
      [`${name}.sig`, signed.armour],
    ],
    checks: [signatureCheck(signed, name)],
    signatures: [verification],
  };
}

function chainPart(record: string, links: Link[]): SignedPart {
  const files: Files = [];
  const checks: Check[] = [];
  for (const { number, statement, bytes, signature } of links) {
    const [path, signaturePath] = linkPaths(record, number);
    files.push([path, bytes], [signaturePath, signature]);
    checks.push(signatureCheck({ ...statement, namespace: statement.type }, path));
    if (!('previous' in statement)) continue;
    const previous = { path: statementPath(record, number - 1), sha256: statement.previous };
    checks.push(hashCheck(previous, path));
  }
  return { files, checks, signatures: links.map(({ verification }) => verification) };
}

/** These are the records as earlier links signed them, where a copy is at hand. */
function earlierVersions(location: Location, links: Link[], last: SignedStatement): Files {
  const hashesIn = ({ files }: SignedStatement): string[] =>
    ROLES.map((role) => files[role].sha256);
  const all = new Set(links.flatMap(({ statement }) => hashesIn(statement)));
  return [...all.difference(new Set(hashesIn(last)))].flatMap((sha256): Files => {
    const copy = signedCopy(location, sha256);
    return copy ? [[archivePath(last.files.creation.path, sha256), copy.bytes]] : [];
  });
}

function allowedSigners(signatures: Verification[]): string {
  const lines = signatures.map(
    ({ signer, publicKey }) =>
      `${signerLine(signer ?? '', parsePublicKey(publicKey ?? '').blob)}\n`,
  );
  return [...new Set(lines)].join('');
}

export async function exportBundle(
  workspace: Workspace | undefined,
  { record, folder }: RequestOf<'exportBundle'>,
  { job }: Pick<Caller, 'job'>,
): Promise<ResponseOf<'exportBundle'>> {
  const location = await locateRecord(workspace, record);
  const trust = readTrust();
  const chain = readChain(location, trust);
  const digests = workspace?.store.digests ?? digestsInMemory();
  const verification = await verifyCreation(location, chain, { trust, job, workspace, digests });
  if (!chain.last || verification.state === 'invalid')
    refuse('Only a record with a valid signature can be exported.', verification.problems);
  const { statement, number } = chain.last;
  const current = currentDocuments(location, statement);
  const signed = signedDocuments(location, statement, current);
  checkSharing(signed, current.charter, workspace);

  const links = chainPart(signed.creation.path, chain.links);
  const manifest = manifestPart(signed.manifest, trust);
  const signatures = [...links.signatures, ...manifest.signatures];
  const lastPath = statementPath(signed.creation.path, number);
  const hasChangedSince = verification.state === 'changed';
  const readme = bundleReadme({
    charter: signed.charter.value,
    chain: verification.chain ?? [],
    checks: [
      ...links.checks,
      ...ROLES.map((role) => hashCheck(signed[role], lastPath)),
      ...manifest.checks,
    ],
    fingerprints: [...new Set(signatures.flatMap(({ fingerprint }) => fingerprint ?? []))],
    hasSignedManifest: manifest.checks.length > 0,
    hasChangedSince,
  });
  const files: Files = [
    [BUNDLE_README, readme],
    [BUNDLE_SIGNERS, allowedSigners(signatures)],
    ...ROLES.map((role): Files[number] => [signed[role].path, signed[role].bytes]),
    ...links.files,
    ...manifest.files,
    ...earlierVersions(location, chain.links, statement),
  ];
  await createFolder(resolve(folder), async (staging) => {
    for (const [path, content] of files) await createFile(join(staging, path), content);
    await keepFolderBytes(staging);
  });
  return {
    files: [...files.map(([path]) => path), GIT_ATTRIBUTES],
    command: links.checks.map(({ posix }) => posix).join(' &&\n'),
    hasChangedSince,
    folder,
  };
}
