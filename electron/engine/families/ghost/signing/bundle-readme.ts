// The note that tells a stranger what a signed bundle is, and how to check it without Winnow.
import type { JsonObject } from '#shared/json/value.ts';
import { type ChainLink, linkName } from '#shared/signing.ts';
import { listOf } from '#shared/wording.ts';
import { codeSpan } from '../../../markdown/code-span.ts';
import { type Check, checksInMarkdown } from '../../../signing/check-commands.ts';
import { PROMISES, textAt } from '../format.ts';
import { BUNDLE_HEADING } from './bundle-folder.ts';

interface Bundle {
  charter: JsonObject;
  chain: ChainLink[];
  checks: Check[];
  fingerprints: string[];
  hasSignedManifest: boolean;
  hasChangedSince: boolean;
}

function linkLines({ number, signer, signedAt, decisions }: ChainLink): string[] {
  return [
    `- ${linkName(number)}, by ${codeSpan(signer)} at ${signedAt}.`,
    ...decisions.map(
      ({ author, decision, reason }) =>
        `  - Decided by ${codeSpan(author)}: ${codeSpan(decision)}. Reason: ${codeSpan(reason)}`,
    ),
  ];
}

/** Whatever a user wrote stands in a code span or a code block, so that none of it acts as Markdown. */
export function bundleReadme(bundle: Bundle): string {
  const { charter, chain, checks, fingerprints, hasSignedManifest, hasChangedSince } = bundle;
  const paragraphs = [
    `${BUNDLE_HEADING}: ${codeSpan(textAt(charter, '/name'))}`,
    `This counselor is a simulation, of GHOST's class ${codeSpan(textAt(charter, '/personaClass'))}. It is not its subject.`,
    PROMISES.map(({ promise }) => `- ${promise}`).join('\n'),
    '## Signatures',
    chain.flatMap(linkLines).join('\n'),
    chain.length > 1 &&
      'The records here are those of the last amendment. Their earlier versions are in `.signed`, each under its SHA-256. A bundle cannot show whether there are later amendments.',
    hasChangedSince &&
      "These are the bytes as they were signed. The operator's own copies have changed since.",
    'The held sources are not included.',
    '## Verify',
    `\`allowed_signers\` came with the bundle, so it proves nothing by itself. Ask each signer, by another way, to confirm their key: ${listOf(fingerprints.map(codeSpan))}.`,
    'The commands need OpenSSH 8.7 or later. They check the signature of each statement, that each amendment holds the SHA-256 of the statement before it, and that the last statement holds that of each record.',
    hasSignedManifest &&
      'The manifest also has a signature of its own, over its RFC 8785 form without `signature.sig`.',
    checksInMarkdown(checks).join('\n'),
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}
