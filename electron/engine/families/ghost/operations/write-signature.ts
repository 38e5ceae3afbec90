// Puts a signature on disk, with copies of what it covers and the lines that Git needs.
import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';
import { refuse, WinnowError } from '#shared/errors.ts';
import { applyJsonEdits } from '#shared/json/edit.ts';
import { asText } from '#shared/json/value.ts';
import { saveFile } from '../../../files/atomic.ts';
import { sha256Of } from '../../../files/digests.ts';
import { byteOrderMark, detectEncoding, encode } from '../../../files/encoding.ts';
import { keepFileBytes } from '../../../files/git-attributes.ts';
import { locateEither } from '../../../files/paths.ts';
import { unavailable } from '../../../files/system-errors.ts';
import type { Signer } from '../../../signing/signatures.ts';
import { hashedRefs } from '../refs.ts';
import { signatureFor } from '../signing/manifest-signature.ts';
import { linkPaths, namespaceOf, statementText } from '../signing/statement.ts';
import { archive, type Document, readDocument } from './documents.ts';
import { replaceLinkFiles } from './link-files.ts';
import type { NextLink, SigningDocuments } from './next-link.ts';

export interface Written {
  /** The signature is in these files. */
  files: string[];
  link?: { number: number; sha256: string };
}

export function changedMeanwhile(): WinnowError {
  return new WinnowError(
    'stale',
    'Something has changed since you looked, so nothing was signed. Read it again.',
  );
}

function heldPaths(manifest: Document): string[] {
  return hashedRefs(manifest)
    .map((ref) => locateEither(manifest.root, ref))
    .flatMap((located) => (located.state === 'file' ? located.path : []));
}

export async function writeManifest(manifest: Document, signer: Signer): Promise<Written> {
  const signature = signatureFor(manifest.value, signer);
  const encoding = detectEncoding(manifest.bytes);
  const text = applyJsonEdits(manifest.text, [{ set: '/signature', value: signature }]);
  const bytes = Buffer.concat([byteOrderMark(encoding), encode(text, encoding.charset)]);
  const file = join(manifest.root, manifest.path);
  try {
    accessSync(file, constants.W_OK);
  } catch (error) {
    throw unavailable(`"${manifest.path}" cannot be written`, error);
  }
  await archive(manifest, [[sha256Of(asText(signature.sig).trim()), bytes]]);
  await keepFileBytes(manifest.root, [manifest.path, ...heldPaths(manifest)]);
  // Hashing the held files may have taken minutes.
  if (readDocument(manifest)?.sha256 !== manifest.sha256) throw changedMeanwhile();
  await saveFile(file, bytes);
  return { files: [manifest.path] };
}

export async function writeLink(
  { creation, charter, manifest }: SigningDocuments,
  { chain, previous, amendment, decisions = [] }: NextLink,
  signer: Signer,
  fingerprint: string,
): Promise<Written> {
  if (!charter || !manifest)
    refuse('The charter and the manifest each need a plain file of their own to be signed.');
  const files = new Map(previous ? chain.files : []);
  const isSignedAlready =
    !amendment?.isNeeded && previous?.verification.fingerprint === fingerprint;
  let link = previous && { number: previous.number, sha256: previous.sha256 };
  if (!link || !isSignedAlready) {
    const number = amendment?.number ?? 0;
    const statement = Buffer.from(
      statementText(signer, { creation, charter, manifest }, decisions, previous?.sha256),
    );
    const [path, signaturePath] = linkPaths(creation.path, number);
    files.set(path, statement);
    files.set(signaturePath, Buffer.from(signer.sign(statement, namespaceOf(number))));
    link = { number, sha256: sha256Of(statement) };
  }

  const documents = [creation, charter, manifest];
  const replaced = previous ? [] : [...chain.files.values()];
  const copies = [...documents.map(({ bytes }) => bytes), ...replaced];
  await archive(
    creation,
    copies.map((bytes) => [sha256Of(bytes), bytes]),
  );
  const covered = [...documents.map(({ path }) => path), ...heldPaths(manifest)];
  await keepFileBytes(creation.root, [...covered, ...files.keys()]);
  if (!(await replaceLinkFiles(creation, chain.files, files))) throw changedMeanwhile();
  return { files: linkPaths(creation.path, link.number), link };
}
