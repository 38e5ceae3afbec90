// Verifies a signed creation record or manifest where it lies. It needs no workspace.
import { refuse } from '#shared/errors.ts';
import type { ChangedFile, Verification } from '#shared/signing.ts';
import { quote } from '#shared/wording.ts';
import { sha256Of } from '../../../files/digests.ts';
import { CHECK_OUT_AGAIN } from '../../../files/git-attributes.ts';
import { isSound, verdictOf, withChanges } from '../../../signing/signatures.ts';
import { CHARTER, MANIFEST, textAt } from '../format.ts';
import { CANONICAL_SUFFIX, judgeManifest, signedPartOf } from '../signing/manifest-signature.ts';
import { type DocumentRole, ROLES, type SignedStatement } from '../signing/statement.ts';
import { type Chain, readChain } from './chain.ts';
import {
  archived,
  type Document,
  documentAt,
  LINKED_ROLES,
  type Location,
  readDocument,
} from './documents.ts';
import { checkHeldFiles } from './held-files.ts';
import { changesInWorkspace, lostLink, type Verifying } from './uncovered.ts';

/** What the record's refs lead to today, since a new file could hide the one that was signed. */
export function currentDocuments(
  location: Location,
  { files }: SignedStatement,
): Record<DocumentRole, Document | undefined> {
  const creation = readDocument(location);
  const at = (role: keyof typeof LINKED_ROLES): Document | undefined =>
    (creation && documentAt(creation, LINKED_ROLES[role].pointer)) ??
    readDocument({ root: location.root, path: files[role].path });
  return { creation, charter: at('charter'), manifest: at('manifest') };
}

export function signedCopy(
  location: Location,
  sha256: string,
  current?: Document,
): Document | undefined {
  return [current, archived(location, sha256)].find((copy) => copy?.sha256 === sha256);
}

function describeChange({ path, signed, current }: ChangedFile): string {
  if (current === undefined) return `${path} is gone.`;
  const isOnlyForm = signed?.replaceAll('\r', '') === current.replaceAll('\r', '');
  const changed = `${path} has changed since it was signed`;
  return isOnlyForm
    ? `${changed}, in its line endings or encoding alone. ${CHECK_OUT_AGAIN}`
    : `${changed}.`;
}

export function changesSince(
  location: Location,
  { files }: SignedStatement,
  current: Record<DocumentRole, Document | undefined>,
): ChangedFile[] {
  return ROLES.filter((role) => current[role]?.sha256 !== files[role].sha256).map((role) => ({
    path: current[role]?.path ?? files[role].path,
    signed: signedCopy(location, files[role].sha256)?.text,
    current: current[role]?.text,
  }));
}

interface Comparison {
  changes: ChangedFile[];
  problems: string[];
  /** These files are as they were signed. */
  intact: Document[];
}

/** Every verdict on a sound signature passes through here, so none overlooks an edit or a held file. */
async function conclude(
  verification: Verification,
  { changes, problems, intact }: Comparison,
  verifying: Verifying,
): Promise<Verification> {
  if (!isSound(verification)) return verification;
  const manifest = intact.find(({ intendedKind }) => intendedKind.name === MANIFEST);
  const held = manifest && (await checkHeldFiles(manifest, verifying));
  const edits = changesInWorkspace(intact, verifying);
  return withChanges(
    { ...verification, remarks: held?.remarks },
    [...changes, ...edits.map(({ change }) => change)],
    [...problems, ...edits.map(({ problem }) => problem), ...(held?.problems ?? [])],
  );
}

export async function verifyCreation(
  location: Location,
  { last, links, verification }: Chain,
  verifying: Verifying,
): Promise<Verification> {
  if (!last) return verification;
  const { files, signer } = last.statement;
  const current = currentDocuments(location, last.statement);
  const signedRecord = signedCopy(location, files.creation.sha256, current.creation);
  const operator = signedRecord ? textAt(signedRecord.value, '/operator') : signer;
  if (operator !== signer) {
    const problem = `It is signed as ${quote(signer)}, but its operator is ${quote(operator)}.`;
    return verdictOf('invalid', problem);
  }

  const changes = changesSince(location, last.statement, current);
  const problems = changes.map(describeChange);
  const charters = current.charter && documentAt(current.charter, '/corpusManifest');
  if (changes.length === 0 && charters && charters.sha256 !== files.manifest.sha256)
    problems.push(`The charter's manifest is now ${charters.path}, which was not signed.`);
  const lost = lostLink(location, links, verifying.workspace);
  if (lost) problems.push(lost);
  const intact = ROLES.flatMap((role) =>
    current[role]?.sha256 === files[role].sha256 ? current[role] : [],
  );
  return await conclude(verification, { changes, problems, intact }, verifying);
}

/** A bundle also has the manifest's message and signature as files, for ssh-keygen. */
function copiesThatDiffer({ root, path, value }: Document): string[] {
  const signed = signedPartOf(value);
  const copies = {
    [`${path}${CANONICAL_SUFFIX}`]: signed?.message,
    [`${path}${CANONICAL_SUFFIX}.sig`]: signed?.armour,
  };
  return Object.entries(copies).flatMap(([name, content = '']) => {
    const copy = readDocument({ root, path: name });
    const differs = copy && copy.sha256 !== sha256Of(content);
    return differs ? [`${name} is not what the manifest says that it is.`] : [];
  });
}

/** A signature holds no digest, so only a copy of what was signed tells a change from a forgery. */
async function verifyManifest(manifest: Document, verifying: Verifying): Promise<Verification> {
  const { trust } = verifying;
  const [problem] = manifest.problems;
  if (problem && 'signature' in manifest.value)
    return verdictOf('invalid', `${manifest.path} cannot be verified. ${problem.message}`);
  const verification = judgeManifest(manifest.value, trust);
  if (verification.state !== 'invalid') {
    const comparison = { changes: [], problems: copiesThatDiffer(manifest), intact: [manifest] };
    return await conclude(verification, comparison, verifying);
  }
  const copy = archived(manifest, sha256Of(textAt(manifest.value, '/signature/sig')));
  const original = copy && signedPartOf(copy.value) && judgeManifest(copy.value, trust);
  if (!copy || !original || original.state === 'invalid') return verification;
  const change = { path: manifest.path, signed: copy.text, current: manifest.text };
  return withChanges(original, [change], [describeChange(change)]);
}

export async function verifyRecord(
  location: Location,
  verifying: Verifying,
): Promise<Verification> {
  const document = readDocument(location);
  const chain = readChain(location, verifying.trust);
  const hasStatement = chain.files.size > 0;
  if (document?.intendedKind.name === MANIFEST && !hasStatement)
    return await verifyManifest(document, verifying);
  if (document && !document.isJson && !hasStatement)
    refuse(`"${location.path}" cannot be verified. ${document.problems[0]?.message}`);
  if (document?.kind.name === CHARTER && !hasStatement)
    refuse('A charter is signed with its creation record. Verify that, or their folder.');
  return await verifyCreation(location, chain, verifying);
}
