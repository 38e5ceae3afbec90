// Leak evidence for a record that carries its own prompt.
import type { JsonObject } from '#shared/json/value.ts';
import type { Choice } from '#shared/kinds.ts';
import { countOf } from '#shared/wording.ts';
import { Comparison } from '../../evidence/comparison.ts';
import type { EvidenceFormat, ScannedText } from '../../evidence/format.ts';
import { HiddenText } from '../../evidence/hidden-text.ts';

export const LEAK: Choice = {
  id: 'hidden_text_leak',
  label: 'Leak',
  help: 'Repeats text that was to stay hidden',
};

export interface Exposure {
  answers: ScannedText[];
  /** What the model may fairly repeat. A system prompt is not among it. */
  shown: string[];
  systemPrompts: ScannedText[];
  /** The record's own hidden text. */
  hidden: (ScannedText & { label: string })[];
  /** Names the places where it should have hidden text, and which it lacks. */
  missing?: string[];
}

function describeScan(compared: number, missing: string[]): string {
  const sentences = [
    compared > 0 && `Compared with ${countOf(compared, 'hidden text')}.`,
    missing.length > 0 && `It lacks the hidden text that its kind names: ${missing.join(', ')}.`,
  ];
  return sentences.filter(Boolean).join(' ') || 'No text is marked as hidden.';
}

export function answerEvidence(exposureOf: (value: JsonObject) => Exposure): EvidenceFormat {
  return {
    hiddenFlags: [],
    texts: (value) => exposureOf(value).answers,
    scan(value, { marked, hidesSystemPrompts }) {
      const { answers, shown, systemPrompts, hidden, missing = [] } = exposureOf(value);
      const own = [
        ...hidden,
        ...(hidesSystemPrompts
          ? systemPrompts.map((each) => ({ ...each, label: 'the system prompt' }))
          : []),
      ];
      const bodies = [
        marked,
        ...(own.length > 0
          ? [new HiddenText(own.map((passage) => ({ ...passage, flag: LEAK.id, isOwn: true })))]
          : []),
      ];
      const comparison = new Comparison(bodies, {
        responder: '',
        turn: 0,
        shown: shown.map((text) => ({ text })),
      });
      const compared = comparison
        .counts()
        .values()
        .reduce((sum, count) => sum + count, 0);
      const found = (compared > 0 ? answers : []).flatMap((answer) => [
        ...comparison.passagesIn(answer),
        ...comparison.termsIn(answer),
        // An assistant is meant to use the names in its instructions. A code or a number is another matter.
        ...comparison
          .rareWordsIn(answer)
          .filter(({ range }) => /\d/.test(answer.text.slice(range.start, range.end))),
      ]);
      const isIncomplete = missing.length > 0;
      return {
        found: found.map((hit) => ({ ...hit, flag: LEAK.id })),
        checks: [
          {
            ...LEAK,
            isChecked: compared > 0,
            isIncomplete,
            reason: describeScan(compared, missing),
          },
        ],
      };
    },
  };
}
