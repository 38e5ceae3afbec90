// A creation record has no room for a signature, so a statement beside it lists the three files.
// Each later signing adds an amendment: a statement that also holds the hash of the one before.

import { z } from 'zod';
import { prettyJson } from '#shared/json/layout.ts';
import type { NamedDecision } from '#shared/signing.ts';
import type { Signer } from '../../../signing/signatures.ts';

const CREATION_NAMESPACE = 'ghost-creation-v1';
const AMENDMENT_NAMESPACE = 'ghost-amendment-v1';
export const STATEMENT_SUFFIX = '.statement.json';
export const ROLES = ['creation', 'charter', 'manifest'] as const;
export type DocumentRole = (typeof ROLES)[number];

const sha256 = z.string().regex(/^[0-9a-f]{64}$/);
const listed = z.object({ path: z.string(), sha256 });
const decisions = z.array(
  z.object({ at: z.string(), author: z.string(), decision: z.string(), reason: z.string() }),
);
const creationStatement = z.object({
  type: z.literal(CREATION_NAMESPACE),
  signer: z.string(),
  signedAt: z.string(),
  files: z.object({ creation: listed, charter: listed, manifest: listed }),
  /** Only a signature that starts over has them. */
  decisions: decisions.optional(),
});
const amendment = creationStatement.extend({
  type: z.literal(AMENDMENT_NAMESPACE),
  previous: sha256,
  decisions,
});
const statement = z.discriminatedUnion('type', [creationStatement, amendment]);
export type SignedStatement = z.infer<typeof statement>;

/** Links are numbered from 0, which is the creation signature. */
export const namespaceOf = (number: number): string =>
  number === 0 ? CREATION_NAMESPACE : AMENDMENT_NAMESPACE;

export const statementPath = (record: string, number: number): string =>
  `${record}${number === 0 ? '' : `.amendment-${number}`}${STATEMENT_SUFFIX}`;

/** Gives the paths of a link's statement and of its signature. */
export function linkPaths(record: string, number: number): [string, string] {
  const path = statementPath(record, number);
  return [path, `${path}.sig`];
}

/** Tells which record and link a statement or its signature belongs to, by its name. */
export function parseLinkPath(path: string): { record: string; number: number } | undefined {
  const [, record, number = '0'] =
    /^(.+?)(?:\.amendment-([1-9]\d{0,8}))?\.statement\.json(?:\.sig)?$/s.exec(path) ?? [];
  return record === undefined ? undefined : { record, number: Number(number) };
}

export const decisionsIn = (signed: SignedStatement): NamedDecision[] => signed.decisions ?? [];

export function statementText(
  { name: signer, signedAt }: Signer,
  files: SignedStatement['files'],
  named: NamedDecision[],
  previous?: string,
): string {
  const type = previous ? AMENDMENT_NAMESPACE : CREATION_NAMESPACE;
  const bare = ROLES.map((role) => [role, { path: files[role].path, sha256: files[role].sha256 }]);
  const history = previous
    ? { previous, decisions: named }
    : named.length > 0 && { decisions: named };
  return prettyJson({ type, signer, signedAt, ...history, files: Object.fromEntries(bare) });
}

export function parseStatement(value: unknown): SignedStatement | undefined {
  return statement.safeParse(value).data;
}
