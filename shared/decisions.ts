// A decision is the logged reason for a change that a record's format allows only with one.
import { z } from 'zod';

export const day = z.iso.date();
export const reasonText = z.string().trim().min(1).max(10_000);

export type DecisionDetails =
  /** `from` equals `to` for a rung that the charter had when it was first imported. */
  | { type: 'rung'; from: number; to: number; on: string }
  | { type: 'revocation' }
  | { type: 'subject-signature'; until?: string }
  | { type: 'removal'; entries: string[]; isWholeFile: boolean }
  | {
      type: 'signing';
      signer: string;
      fingerprint: string;
      acknowledged: string[];
      /** This is the link of a counselor's chain that was signed. */
      link?: { number: number; sha256: string };
    };

export type LoggedDecision = DecisionDetails & {
  at: string;
  author: string;
  reason: string;
  /** The decision is about this revision. */
  revision: number;
};

export const decisionRequest = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('rung'), to: z.int().min(0).max(2), on: day.optional() }),
  z.strictObject({ type: z.literal('revocation') }),
  z.strictObject({ type: z.literal('subject-signature'), until: day.optional() }),
  /** This explains whatever has changed without a reason, as by an import. */
  z.strictObject({ type: z.literal('explanation'), on: day.optional() }),
]);
export type DecisionRequest = z.infer<typeof decisionRequest>;

export function describeDecision(decision: DecisionDetails): string {
  switch (decision.type) {
    case 'rung': {
      const { from, to, on } = decision;
      if (from === to) return `Confirmed rung ${to}`;
      return `${to > from ? 'Raised' : 'Lowered'} the rung from ${from} to ${to}, as of ${on}`;
    }
    case 'revocation':
      return "Recorded that the subject's signature is revoked";
    case 'subject-signature':
      return `Recorded evidence of the subject's signature${decision.until ? `, good until ${decision.until}` : ''}`;
    case 'removal':
      return decision.isWholeFile
        ? 'Explained the loss of a calibration record'
        : `Removed or altered in the calibration record: ${decision.entries.join('; ')}`;
    case 'signing':
      return decision.link?.number
        ? `Signed amendment ${decision.link.number} as ${decision.signer}`
        : `Signed as ${decision.signer}`;
  }
}
