// Judges a record's chain: its creation signature, and each amendment that has followed.
import { type ChainLink, linkName, type Verification } from '#shared/signing.ts';
import { quote } from '#shared/wording.ts';
import { sha256Of } from '../../../files/digests.ts';
import { decodeText } from '../../../files/plain-text.ts';
import { loadRecord } from '../../../records/load.ts';
import { isSound, judgeSignature, verdictOf } from '../../../signing/signatures.ts';
import type { Trust } from '../../../signing/trust.ts';
import {
  decisionsIn,
  linkPaths,
  namespaceOf,
  parseLinkPath,
  parseStatement,
  ROLES,
  type SignedStatement,
} from '../signing/statement.ts';
import type { Location } from './documents.ts';
import { type LinkFiles, readLinkFiles } from './link-files.ts';

/** A statement whose signature is sound, and which follows the link before it. */
export interface Link {
  number: number;
  statement: SignedStatement;
  bytes: Buffer;
  sha256: string;
  signature: Buffer;
  verification: Verification;
}

export interface Chain {
  files: LinkFiles;
  /** This is the highest number that any of the files has. */
  amendments: number;
  /** They end before the first link that does not hold. */
  links: Link[];
  /** It is the last link, and is there only if every link holds. */
  last?: Link;
  /** It is about the signatures alone, and not about what has changed since. */
  verification: Verification;
}

function statementIn(bytes: Buffer): SignedStatement | undefined {
  const { value, problems } = loadRecord(decodeText(bytes), false);
  return problems.length === 0 ? parseStatement(value) : undefined;
}

function whyNotFollowing(statement: SignedStatement, before: Link): string | undefined {
  if (!('previous' in statement) || statement.previous !== before.sha256)
    return 'It does not follow the link before it. It is out of order, or belongs to another chain.';
  const { signer } = before.statement;
  return statement.signer === signer
    ? undefined
    : `It is signed as ${quote(statement.signer)}, but the operator is ${quote(signer)}.`;
}

/** Gives the link that follows `before`, or the verdict on why there is none. */
function judgeLink(
  record: string,
  files: LinkFiles,
  trust: Trust,
  before?: Link,
): Link | Verification {
  const number = before ? before.number + 1 : 0;
  const [path, signaturePath] = linkPaths(record, number);
  const bytes = files.get(path);
  const signature = files.get(signaturePath);
  if (!bytes || !signature)
    return verdictOf('invalid', `${bytes ? signaturePath : path} is missing.`);
  const statement = statementIn(bytes);
  const namespace = namespaceOf(number);
  if (statement?.type !== namespace)
    return verdictOf('invalid', `${path} is not a ${namespace} statement.`);

  const { signer, signedAt } = statement;
  const armour = signature.toString('latin1');
  const verification = judgeSignature(
    { message: bytes, armour, namespace, signer, signedAt },
    trust,
  );
  if (!isSound(verification)) return verification;
  const fault = before && whyNotFollowing(statement, before);
  if (fault) return verdictOf('invalid', fault);
  return { number, statement, bytes, sha256: sha256Of(bytes), signature, verification };
}

function describeLinks(links: Link[]): ChainLink[] {
  return links.map(({ number, statement, sha256, verification }) => {
    const { signer, signedAt, files } = statement;
    const earlier = links[number - 1]?.statement.files ?? files;
    return {
      number,
      sha256,
      signer,
      signedAt,
      fingerprint: verification.fingerprint ?? '',
      changed: ROLES.filter((role) => files[role].sha256 !== earlier[role].sha256).map(
        (role) => files[role].path,
      ),
      decisions: decisionsIn(statement),
    };
  });
}

export function readChain(location: Location, trust: Trust): Chain {
  const files = readLinkFiles(location);
  const amendments = Math.max(0, ...files.keys().map((path) => parseLinkPath(path)?.number ?? 0));
  const links: Link[] = [];
  const verdictAt = (number: number, verification: Verification): Verification => ({
    ...verification,
    problems: verification.problems.map((problem) =>
      amendments > 0 ? `${linkName(number)}: ${problem}` : problem,
    ),
    chain: describeLinks(links),
  });
  const unsigned = verdictOf('unsigned', `${location.path} is not signed.`);
  if (files.size === 0) return { files, amendments, links, verification: unsigned };

  for (;;) {
    const link = judgeLink(location.path, files, trust, links.at(-1));
    if ('state' in link)
      return { files, amendments, links, verification: verdictAt(links.length, link) };
    links.push(link);
    if (link.number < amendments) continue;
    // A chain is trusted only if each of its links is.
    const weakest = links.find(({ verification }) => verification.state !== 'trusted') ?? link;
    const verification = verdictAt(weakest.number, weakest.verification);
    return { files, amendments, links, last: link, verification };
  }
}
