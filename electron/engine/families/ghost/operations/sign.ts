// Shows an operator what there is to sign, and signs exactly that.
import type { RequestOf } from '#shared/contract.ts';
import { refuse, WinnowError } from '#shared/errors.ts';
import type { SigningReview } from '#shared/families/ghost/counselor.ts';
import { checkSignable } from '#shared/families/ghost/signable.ts';
import { sha256Of } from '../../../files/digests.ts';
import { importStoredFiles } from '../../../operations/import/import.ts';
import { problemsOf } from '../../../records/load.ts';
import { pastOf } from '../../../records/past.ts';
import { logDecisions } from '../../../records/unexplained-changes.ts';
import { unlockKey } from '../../../signing/keyring.ts';
import { fingerprintOf } from '../../../signing/public-key.ts';
import { signerWith } from '../../../signing/signatures.ts';
import { DiskLinks } from '../../../sources/disk-links.ts';
import { locateProblems } from '../../../validation/problem.ts';
import type { FollowRef, Past } from '../../../validation/rule.ts';
import type { Caller, Workspace } from '../../../workspace.ts';
import { CREATION, MANIFEST, textAt } from '../format.ts';
import {
  type CheckedDocument,
  creationChecklist,
  manifestChecklist,
} from '../signing/checklist.ts';
import {
  type Document,
  documentAt,
  LINKED_ROLES,
  type Location,
  readDocument,
} from './documents.ts';
import { type NextLink, nextLink } from './next-link.ts';
import { locateRecord } from './signed-files.ts';
import { storedAs } from './uncovered.ts';
import { changedMeanwhile, type Written, writeLink, writeManifest } from './write-signature.ts';

interface Examination {
  review: SigningReview;
  subject: Document;
  charter?: Document;
  manifest?: Document;
  /** A manifest has no chain. */
  next?: NextLink;
}

function hasUnwrittenEdit(workspace: Workspace | undefined, file: Location): boolean {
  const record = storedAs(workspace, file);
  return record !== undefined && record.hash !== record.sourceHash;
}

/** The rules judge the very bytes that were read, and hash each held file afresh. */
async function examine(
  document: Document,
  links: DiskLinks,
  workspace?: Workspace,
): Promise<CheckedDocument> {
  const pastAt = (path: string): Past | undefined => {
    const record = storedAs(workspace, { root: document.root, path });
    return record && workspace && pastOf(workspace.store, record);
  };
  const onDisk = await links.checkContextOf(document, document.path);
  const follow: FollowRef = (ref) => {
    const link = onDisk.follow(ref);
    return link.state === 'record' ? { ...link, past: pastAt(link.path) } : link;
  };
  const problems = problemsOf(document, { ...onDisk, follow, past: pastAt(document.path) });
  // Until an edit is written back the file lags behind the log, and the checklist says that instead.
  const isBehind = hasUnwrittenEdit(workspace, document);
  const findings = locateProblems(document.text, problems).filter(
    ({ isUnexplainedChange }) => !(isBehind && isUnexplainedChange),
  );
  return { ...document, findings };
}

function readSubject(location: Location): Document {
  const subject = readDocument(location);
  if (!subject)
    throw new WinnowError(
      'unavailable',
      `There is no file "${location.path}" inside ${location.root}.`,
    );
  if ([CREATION, MANIFEST].includes(subject.kind.name)) return subject;
  refuse(
    `"${location.path}" cannot be signed. Give a creation record or a corpus manifest, in a plain file of its own.`,
    subject.problems.map(({ message }) => message),
  );
}

async function examineAll(
  workspace: Workspace | undefined,
  request: RequestOf<'reviewSigning'>,
  { job }: Caller,
): Promise<Examination> {
  const location = await locateRecord(workspace, request.record);
  const subject = readSubject(location);
  const isCreation = subject.kind.name === CREATION;
  const [charter, manifest] = Object.values(LINKED_ROLES).map(({ pointer, kind }) => {
    const document = isCreation ? documentAt(subject, pointer) : undefined;
    return document?.intendedKind.name === kind ? document : undefined;
  });
  const links = new DiskLinks(location.root, job);
  const own = await examine(subject, links, workspace);
  const checkedCharter = charter && (await examine(charter, links, workspace));
  const checkedManifest = manifest && (await examine(manifest, links, workspace));
  const { checklist, toAcknowledge: ofRecords } = isCreation
    ? creationChecklist(own, checkedCharter, checkedManifest)
    : manifestChecklist(own);
  const next = isCreation
    ? nextLink({ creation: subject, charter, manifest }, request.startsOver ?? false, workspace)
    : undefined;
  const toAcknowledge = [...(next?.toAcknowledge ?? []), ...ofRecords];

  const documents = [subject, charter, manifest].filter((each) => each !== undefined);
  const unwritten = documents.filter((each) => hasUnwrittenEdit(workspace, each));
  const written = {
    label: 'No edit waits to be written back',
    obstacles: unwritten.map(({ path }) => `${path} has edits in Winnow that its file lacks.`),
  };
  const review: SigningReview = {
    subject: isCreation ? 'creation' : 'manifest',
    root: location.root,
    operator: isCreation ? textAt(subject.value, '/operator') : undefined,
    documents: documents.map(({ intendedKind, path, text, sha256 }) => ({
      label: intendedKind.label,
      path,
      text,
      sha256,
    })),
    checklist: [...checklist, ...(next?.checklist ?? []), written],
    amendment: next?.amendment,
    mayStartOver: next?.mayStartOver ?? false,
    toAcknowledge,
    hasUnwrittenEdits: unwritten.length > 0,
    seal: sha256Of(
      JSON.stringify([
        documents.map(({ path, sha256 }) => [path, sha256]),
        toAcknowledge,
        next?.previous?.sha256,
        next?.amendment?.decisions,
      ]),
    ),
  };
  return { review, subject, charter, manifest, next };
}

async function logSigning(
  workspace: Workspace,
  { subject, charter, manifest, review }: Examination,
  signedBy: { signer: string; fingerprint: string; link: Written['link'] },
  caller: Caller,
): Promise<void> {
  const record = storedAs(workspace, subject);
  if (!record) return;
  const { store } = workspace;
  // What the workspace shows beside the signature has to be what was signed.
  const files = [subject, charter, manifest]
    .flatMap((document) => (document && storedAs(workspace, document)) ?? [])
    .map(({ fileId }) => store.sources.file(fileId));
  await importStoredFiles(workspace, files, caller);
  const acknowledged = review.toAcknowledge.map(({ rule, text }) => `${text} [${rule}]`);
  const { revision } = store.records.get(record.key);
  const common = { ...workspace.stamp(caller.author), reason: subject.path, revision };
  const decision = { type: 'signing', ...signedBy, acknowledged } as const;
  store.transaction(() => logDecisions(store, record.key, [decision], common));
}

export async function signRecord(
  workspace: Workspace | undefined,
  request: RequestOf<'signRecord'>,
  caller: Caller,
): Promise<string[]> {
  const { signing, seal, acknowledged } = request;
  const key = unlockKey(signing);
  const examination = await examineAll(workspace, request, caller);
  if (examination.review.seal !== seal) throw changedMeanwhile();
  checkSignable(examination.review, { signer: signing.signer, acknowledged });
  const signer = signerWith(signing.signer, key);
  const fingerprint = fingerprintOf(key.publicKey);
  const { subject, charter, manifest, next } = examination;
  const { files, link } = await (next
    ? writeLink({ creation: subject, charter, manifest }, next, signer, fingerprint)
    : writeManifest(subject, signer));
  const signedBy = { signer: signing.signer, fingerprint, link };
  if (workspace) await logSigning(workspace, examination, signedBy, caller);
  return files;
}

export async function reviewSigning(
  workspace: Workspace | undefined,
  request: RequestOf<'reviewSigning'>,
  caller: Caller,
): Promise<SigningReview> {
  return (await examineAll(workspace, request, caller)).review;
}
