// Works out what signing a creation record would add: a creation signature, or an amendment.
import { describeDecision, type LoggedDecision } from '#shared/decisions.ts';
import type { Acknowledgement, SigningReview } from '#shared/families/ghost/counselor.ts';
import { linkName, type NamedDecision } from '#shared/signing.ts';
import { quote } from '#shared/wording.ts';
import { readTrust } from '../../../signing/trust.ts';
import type { Workspace } from '../../../workspace.ts';
import { classOf, rungOf, textAt } from '../format.ts';
import type { Checklist } from '../signing/checklist.ts';
import { decisionsIn } from '../signing/statement.ts';
import { type Chain, type Link, readChain } from './chain.ts';
import { type Document, readDocument } from './documents.ts';
import { lostLink, storedAs } from './uncovered.ts';
import { changesSince, signedCopy } from './verify.ts';

export interface SigningDocuments {
  creation: Document;
  charter: Document | undefined;
  manifest: Document | undefined;
}

export interface NextLink extends Checklist, Pick<SigningReview, 'amendment' | 'mayStartOver'> {
  chain: Chain;
  /** The new link follows this one. Without it, the new link begins the chain. */
  previous?: Link;
  /** The new link names these. */
  decisions?: NamedDecision[];
}

function warning(text: string): Acknowledgement {
  return { id: text, sort: 'warning', rule: 'chain', text };
}

/** Gives the path that the record was signed at, if it has another now. */
function formerPath({ statement }: Link, creation: Document): string | undefined {
  const { path } = statement.files.creation;
  // The same file has a longer or a shorter path under another root.
  const isSamePlace =
    `/${path}`.endsWith(`/${creation.path}`) || creation.path.endsWith(`/${path}`);
  return isSamePlace ? undefined : path;
}

/** Says why no amendment can follow the signatures that are there. */
function whyNotAmendable({ last, verification }: Chain, creation: Document): string | undefined {
  if (!last) return verification.problems[0];
  const { signer, files } = last.statement;
  const { path, sha256 } = files.creation;
  // A counselor that has moved leaves no record behind, unlike one whose chain was copied.
  const stillThere = readDocument({ root: creation.root, path });
  if (stillThere && stillThere.path !== creation.path)
    return `The signatures are those of ${path}, which is still there.`;
  if (signer !== textAt(creation.value, '/operator'))
    return `It was signed by another operator, ${quote(signer)}.`;
  const signed = signedCopy(creation, sha256, creation);
  if (signed && classOf(signed.value) !== classOf(creation.value))
    return `It was signed as of the class ${quote(classOf(signed.value) ?? '')}.`;
  return undefined;
}

function loggedOn(documents: SigningDocuments, workspace?: Workspace): LoggedDecision[] {
  return Object.values(documents)
    .flatMap((document) => (document && storedAs(workspace, document)) ?? [])
    .flatMap(({ key }) => workspace?.store.decisions.of(key) ?? [])
    .filter(({ type }) => type !== 'signing')
    .sort((a, b) => a.at.localeCompare(b.at));
}

/** Gives the decision that has put the counselor on its rung. */
function rungDecision(rung: number, logged: LoggedDecision[]): LoggedDecision | undefined {
  const latest = logged.findLast((decision) => decision.type === 'rung');
  return latest?.to === rung ? latest : undefined;
}

function rungCheck(
  from: number,
  to: number,
  logged: LoggedDecision[],
): Checklist['checklist'][number] {
  const isAccountedFor = to <= from || rungDecision(to, logged);
  const obstacle = `The rung has risen from ${from} to ${to}, and no decision on that is logged here. Sign in the workspace that has it, or import the counselor and log it.`;
  return {
    label: 'A higher rung has a logged decision',
    obstacles: isAccountedFor ? [] : [obstacle],
  };
}

/** These are the changes of rung, and other decisions since the first link, that no link names. */
function unnamedDecisions(links: Link[], logged: LoggedDecision[]): NamedDecision[] {
  const named = new Set(
    links.flatMap(({ statement }) => decisionsIn(statement)).map((each) => each.at + each.decision),
  );
  const start = Date.parse(links[0]?.statement.signedAt ?? '');
  return logged
    .filter(({ at, type }) => type === 'rung' || Date.parse(at) >= start)
    .map((each) => ({
      at: each.at,
      author: each.author,
      decision: describeDecision(each),
      reason: each.reason,
    }))
    .filter(({ at, decision }) => !named.has(at + decision));
}

/** Anybody can add a link in the operator's name, and an amendment would seem to vouch for it. */
function untrustedLinks(links: Link[]): string[] {
  const first = links[0]?.verification.fingerprint;
  return links
    .filter(
      ({ verification }) => verification.state !== 'trusted' && verification.fingerprint !== first,
    )
    .map(
      ({ number, verification }) =>
        `${linkName(number)} was made with another key, ${verification.fingerprint}, which is not trusted.`,
    );
}

function movedWarning(former: string, name: string): string {
  const whose = name ? `${quote(name)}, at ${former}` : former;
  return `The earlier signatures were made for ${whose}. Amend them only if this is the same counselor, moved. If it is another, start over.`;
}

function amendmentAfter(
  previous: Link,
  chain: Chain,
  documents: SigningDocuments,
  workspace?: Workspace,
): NextLink {
  const { creation, charter } = documents;
  const { files } = previous.statement;
  const logged = loggedOn(documents, workspace);
  const signedCharter = signedCopy(creation, files.charter.sha256, charter)?.value;
  const signedRung = rungOf(signedCharter ?? {}) ?? 0;
  const changes = changesSince(creation, previous.statement, documents);
  const decisions = unnamedDecisions(chain.links, logged);
  const lost = lostLink(creation, chain.links, workspace);
  const warnings = untrustedLinks(chain.links);
  if (lost) warnings.push(lost);
  const former = formerPath(previous, creation);
  if (former) warnings.push(movedWarning(former, textAt(signedCharter, '/name')));
  if (files.creation.sha256 !== creation.sha256)
    warnings.push('The creation record itself has changed since it was signed.');
  return {
    chain,
    previous,
    decisions,
    amendment: {
      number: previous.number + 1,
      changes,
      decisions,
      isNeeded: changes.length > 0 || decisions.length > 0 || Boolean(lost ?? former),
    },
    mayStartOver: untrustedLinks(chain.links).length > 0 || former !== undefined,
    checklist: [rungCheck(signedRung, rungOf(charter?.value ?? {}) ?? 0, logged)],
    toAcknowledge: warnings.map(warning),
  };
}

export function nextLink(
  documents: SigningDocuments,
  startsOver: boolean,
  workspace?: Workspace,
): NextLink {
  const chain = readChain(documents.creation, readTrust());
  const rung = rungOf(documents.charter?.value ?? {}) ?? 0;
  if (chain.files.size === 0) {
    const tooHigh = `The charter gives it rung ${rung}, and a new counselor starts at rung 0.`;
    const check = { label: 'The counselor starts at rung 0', obstacles: rung > 0 ? [tooHigh] : [] };
    return { chain, mayStartOver: false, checklist: [check], toAcknowledge: [] };
  }
  const fault = whyNotAmendable(chain, documents.creation);
  if (chain.last && !fault && !startsOver)
    return amendmentAfter(chain.last, chain, documents, workspace);

  // A lone signature of a counselor at rung 0 holds no history that replacing it would hide.
  if (startsOver || (chain.amendments === 0 && rung === 0)) {
    const replaced =
      'A new creation signature replaces the earlier signatures, which move to .signed.';
    const logged = loggedOn(documents, workspace);
    // The amendments that accounted for the rung go, so the new signature has to account for it.
    const decisions = unnamedDecisions([], logged);
    const named = decisions.map(
      ({ at, author, decision, reason }) =>
        `The new signature names a decision of ${at}: ${decision} (${author}): ${reason}`,
    );
    return {
      chain,
      decisions,
      mayStartOver: false,
      checklist: [rungCheck(0, rung, logged)],
      toAcknowledge: [fault ? `${fault} ${replaced}` : replaced, ...named].map(warning),
    };
  }
  const obstacle = `${fault} Put that right, or start over with a new creation signature.`;
  const check = { label: 'The earlier signatures can be amended', obstacles: [obstacle] };
  return { chain, mayStartOver: true, checklist: [check], toAcknowledge: [] };
}
