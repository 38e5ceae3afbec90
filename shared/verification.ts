// Describes what verifying a path found, and how both front ends say it.
import { linkName, SIGNATURE_LABELS, type Verification } from './signing.ts';

/** The record of this exported row no longer stands as it did. */
export interface OutdatedRow {
  id: string;
  /** `unfit` is unchanged itself, but would now be left out, as when its prompt was rejected. */
  change: 'rejected' | 'changed' | 'missing' | 'unfit';
  because?: string;
}

export interface Verified extends Verification {
  path: string;
  /** It is intact and, where it is signed or has to be, trusted. */
  ok: boolean;
  /** Tells how an export's rows stand against the workspace, if there is one. */
  rows?: { outdated: OutdatedRow[]; unknown: number };
}

export function signatureLine({ state, signer, signedAt, fingerprint }: Verification): string {
  return `${SIGNATURE_LABELS[state]}${signer === null ? '' : `: ${signer}, ${signedAt}, ${fingerprint}`}`;
}

/** Lists the links of a chain that has amendments, each with the decisions that it names. */
export function chainLines({ chain = [] }: Verification): string[] {
  if (chain.length < 2) return [];
  return chain.flatMap(({ number, signer, signedAt, decisions }) => [
    `${linkName(number)}: ${signer}, ${signedAt}`,
    ...decisions.map(({ author, decision, reason }) => `  ${decision} (${author}): ${reason}`),
  ]);
}

const CHANGES = {
  rejected: 'has since been rejected',
  changed: 'has since been changed',
  missing: 'is gone from its source',
  unfit: 'would now be left out',
};

export function problemsOf({ problems, rows }: Verified): string[] {
  const outdated = (rows?.outdated ?? []).map(
    ({ id, change, because }) =>
      `${id} ${CHANGES[change]}${because ? `, because ${because}` : ''}.`,
  );
  return [...problems, ...outdated];
}

export function headline(verified: Verified): string {
  if (verified.ok && verified.state === 'unsigned') return 'Intact, and not signed';
  return verified.state === 'changed' && verified.signer === null
    ? 'Changed since its export'
    : signatureLine(verified);
}
