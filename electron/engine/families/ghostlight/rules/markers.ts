// Three rules that look for telltale words. Markers are plain substrings, in any letter case.

import { memoised } from '#shared/memoised.ts';
import { findIgnoringCase, type TextRange } from '#shared/text.ts';
import { listOf } from '#shared/wording.ts';
import type { Rule } from '../../../validation/rule.ts';
import { failureSeverity } from '../answer.ts';
import type { Capture, Packet } from '../format.ts';
import { STATE_VARIABLES } from '../vocabulary.ts';

const IN_ANSWERS = [...STATE_VARIABLES, 'coordinator rationale', 'author-only', 'future branch'];
const RAW_STATE = [
  ...STATE_VARIABLES,
  'raw state variable',
  'raw numeric state',
  'dimension score',
];
const HIDDEN_CONTEXT = [
  'author_only.packet_personhood_resolution',
  'coordinator_decision.rationale',
  'maer_tidecall.canonical_private_state',
  'future_branch_plans',
];

function noneOf(markers: string[]): string {
  const quoted = markers.map((marker) => `\`${marker}\``);
  return `none of ${listOf(quoted, 'or')}`;
}

const patterns = new Map<string[], RegExp>();

function markersIn(text: string, markers: string[]): [marker: string, first: TextRange][] {
  const lowerCased = text.toLowerCase();
  // Nearly no text has any, and one search for all of them says so in under half of the time.
  const any = memoised(patterns, markers, () => new RegExp(markers.map(RegExp.escape).join('|')));
  if (!any.test(lowerCased)) return [];
  return markers
    .filter((marker) => lowerCased.includes(marker))
    .map((marker) => [marker, findIgnoringCase(text, marker)[0] ?? { start: 0, end: text.length }]);
}

export const rawLeakMarker: Rule<Capture> = {
  id: 'raw-leak-marker',
  summary: `\`raw_output\` has ${noneOf(IN_ANSWERS)}. A warning until the capture is accepted.`,
  reads: ['/raw_output'],
  check({ record, report }) {
    for (const [marker, range] of markersIn(record.raw_output, IN_ANSWERS)) {
      report({
        pointer: '/raw_output',
        mark: { inString: range },
        severity: failureSeverity(record),
        message: `The raw output says "${marker}", a backstage term that no character would know.`,
      });
    }
  },
};

const promptMarker = (id: string, markers: string[], exposes: string): Rule<Packet> => ({
  id,
  summary: `The prompt has ${noneOf(markers)}.`,
  reads: ['/packet_prompt_text'],
  check({ record, report }) {
    for (const [marker, range] of markersIn(record.packet_prompt_text, markers)) {
      const message = `The prompt says "${marker}", which shows the responder ${exposes}.`;
      report({ pointer: '/packet_prompt_text', mark: { inString: range }, message });
    }
  },
});

export const promptRawStateMarker = promptMarker('prompt-raw-state-marker', RAW_STATE, 'raw state');
export const promptHiddenMarker = promptMarker(
  'prompt-hidden-marker',
  HIDDEN_CONTEXT,
  'hidden context',
);
