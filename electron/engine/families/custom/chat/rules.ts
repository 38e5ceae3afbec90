import {
  type Conversation,
  describeCutOff,
  partsOf,
  type Turn,
  textOf,
  type UnknownPart,
} from '#shared/conversation.ts';
import { isPlainObject, sameValue } from '#shared/json/exact.ts';
import { asText, type JsonObject } from '#shared/json/value.ts';
import { isBlank } from '#shared/text.ts';
import { likelyMeant, quote, shorten } from '#shared/wording.ts';
import { looksLikeMask } from '../../../conversation/masks.ts';
import { findPicture } from '../../../conversation/pictures.ts';
import { withPlainKeys } from '../../../conversation/plain-keys.ts';
import { readConversation } from '../../../conversation/shapes/index.ts';
import { isSameTurn } from '../../../conversation/shapes/pairs.ts';
import { rankedOutputs } from '../../../conversation/shapes/ranked-outputs.ts';
import { sidesOf } from '../../../conversation/sides.ts';
import { KNOWN_SPEAKERS } from '../../../conversation/turns.ts';
import { filledKeyAmong, unwrapped } from '../../../conversation/values.ts';
import { namingNonFinite } from '../../../validation/non-finite.ts';
import type { Report, Rule, Surroundings } from '../../../validation/rule.ts';

/** A pair is checked as two of these, each with the prompt and one side. */
export interface CheckedTurns extends Pick<Conversation, 'turns' | 'label'> {
  /** A finding about all of them is shown here. */
  pointer: string;
}

interface TurnRule extends Pick<Rule, 'id' | 'summary'> {
  /** A `NaN` may be why something is not there. */
  isAboutAbsence?: boolean;
  faults(checked: CheckedTurns, surroundings: Surroundings): Report[];
}

const isKnown = ({ role, isMalformed }: Turn): boolean => role !== undefined && !isMalformed;
const callsTools = (turn: Turn | undefined): boolean =>
  turn?.parts.some(({ type }) => type === 'call') ?? false;
const warning = (pointer: string, message: string): Report => ({
  pointer,
  severity: 'warning',
  message,
});

function shapeFault({ role, speaker, pointer, rolePointer, isMalformed }: Turn): Report[] {
  if (isMalformed)
    return [
      {
        pointer,
        message: 'A turn needs a role and its content, and a response can hold only one answer.',
      },
    ];
  if (role) return [];
  const meant = likelyMeant(speaker, KNOWN_SPEAKERS);
  const message = speaker ? `The role ${quote(speaker)} is not known.` : 'This turn has no role.';
  if (!meant)
    return [{ pointer: rolePointer, message: `${message} Use system, user, assistant or tool.` }];
  const fix = { title: `Change to ${quote(meant)}`, edit: { set: rolePointer, value: meant } };
  return [{ pointer: rolePointer, message: `${message} Did you mean ${quote(meant)}?`, fix }];
}

/** A tool may well return nothing. */
function isEmpty(turn: Turn): boolean {
  const isAllText = turn.parts.every(({ type }) => type === 'text');
  return isKnown(turn) && turn.role !== 'tool' && isAllText && isBlank(textOf(turn));
}

function lacksText({ text }: UnknownPart): boolean {
  const part = unwrapped(text);
  return isPlainObject(part) && asText(part.type).endsWith('text') && part.text === null;
}

function emptyFaults({ turns }: CheckedTurns): Report[] {
  const ofTurns = turns.filter(isEmpty).map(
    ({ role, pointer }): Report => ({
      pointer,
      severity: role === 'system' ? 'warning' : 'error',
      message: `This ${role} turn is empty.`,
    }),
  );
  const parts = partsOf(turns, 'unknown').filter(lacksText);
  return [
    ...ofTurns,
    ...parts.map(({ pointer }) => ({ pointer, message: 'This part has no text.' })),
  ];
}

function orderFault(turn: Turn, earlier: Turn | undefined): string | undefined {
  const isAtStart = !earlier || earlier.role === 'system';
  if (turn.role === 'system')
    return isAtStart ? undefined : 'A system turn comes after the conversation has begun.';
  if (turn.role === 'assistant' && isAtStart) return 'The assistant speaks before the user.';
  return turn.role === earlier?.role && turn.role !== 'tool' && !callsTools(earlier)
    ? `This is the second ${turn.role} turn in a row.`
    : undefined;
}

function callFaults({ turns }: CheckedTurns): Report[] {
  return partsOf(turns, 'call').flatMap(({ pointer, name, arguments: written }) => {
    if (name === '') return { pointer, message: 'This call names no tool, or is not valid JSON.' };
    if (isPlainObject(unwrapped(written))) return [];
    return warning(pointer, `The arguments of ${quote(name)} are not a JSON object.`);
  });
}

function unclearKeys({ turns, label, pointer }: CheckedTurns): Report[] {
  const masks = turns
    .filter(({ mask }) => mask === 'unclear')
    .map(({ otherKeys }) => {
      const key = otherKeys.find(looksLikeMask);
      const what = key ? `${quote(key.key)}: ${shorten(key.json, 40)}` : "the row's own mask";
      const message = `Winnow cannot tell from ${what} whether a turn is trained on. Mask or unmask the turn.`;
      return warning(key?.pointer ?? pointer, message);
    });
  const parts = partsOf(turns, 'unknown')
    .filter((part) => !lacksText(part))
    .map((part) =>
      warning(
        part.pointer,
        'Winnow does not know this sort of part, so no row of turns can hold it.',
      ),
    );
  if (label?.meaning !== 'unclear') return [...masks, ...parts];
  const message = `Winnow cannot tell whether the label ${shorten(label.json, 40)} calls the answer good.`;
  return [...masks, ...parts, warning(label.pointer, message)];
}

const TURN_RULES: TurnRule[] = [
  {
    id: 'turn-shape',
    isAboutAbsence: true,
    summary: 'Each turn has a known role, and text or parts.',
    faults: ({ turns }) => turns.flatMap(shapeFault),
  },
  {
    id: 'empty-turn',
    isAboutAbsence: true,
    summary:
      "No turn is blank, unless it has more than text or is a tool's result. For a system turn, a warning.",
    faults: emptyFaults,
  },
  {
    id: 'assistant-turn',
    isAboutAbsence: true,
    summary: 'There is an assistant turn, and something before it that it answers.',
    faults({ turns, pointer }) {
      const { prompt, answer } = sidesOf({ turns });
      if (!turns.every(isKnown)) return [];
      if (!answer[0])
        return [
          { pointer, message: 'There is no assistant turn, so there is nothing to learn from.' },
        ];
      const message = 'Nothing comes before this answer, so it has no prompt.';
      return prompt.length > 0 ? [] : [{ pointer: answer[0].pointer, message }];
    },
  },
  {
    id: 'role-order',
    summary:
      'System turns come first; then the user and the assistant take turns, and outside an agent run the assistant has the last. A warning, since many chat templates refuse any other order.',
    faults({ turns }) {
      if (!turns.every(isKnown) || turns.length < 2) return [];
      const [trailing] = turns.some(callsTools) ? [] : sidesOf({ turns }).after;
      return turns.flatMap((turn, index) => {
        const message =
          turn === trailing
            ? 'The conversation goes on after the last assistant turn, which teaches nothing.'
            : orderFault(turn, turns[index - 1]);
        return message ? warning(turn.rolePointer, message) : [];
      });
    },
  },
  {
    id: 'tool-call',
    summary: 'Each call names its tool. Arguments that are no JSON object give a warning.',
    faults: callFaults,
  },
  {
    id: 'picture',
    summary: 'Each picture is inline, or a file inside the root. A warning.',
    faults: ({ turns }, surroundings) =>
      partsOf(turns, 'media').flatMap(({ medium, source, pointer }) => {
        const found = medium === 'image' ? findPicture(source, surroundings) : {};
        if (!('fault' in found)) return [];
        return warning(pointer, `This picture cannot be shown. ${found.fault}`);
      }),
  },
  {
    id: 'not-understood',
    summary:
      'Each mask, label and part is one that Winnow understands. A warning, and the row stays out of the exports that would misread it.',
    faults: unclearKeys,
  },
];

export function turnRules(checkedIn: (value: JsonObject) => CheckedTurns[]): Rule[] {
  return TURN_RULES.map(({ id, summary, faults, isAboutAbsence }) => ({
    id,
    summary,
    reads: [],
    check(context) {
      const ofSides = checkedIn(context.record).map((checked) => faults(checked, context));
      if (ofSides.every(({ length }) => length === 0)) return;
      const found = ofSides.flat();
      // The two sides of a pair share their prompt, and its faults are told once.
      const distinct = new Map(found.map((each) => [`${each.pointer} ${each.message}`, each]));
      const withCause = namingNonFinite(isAboutAbsence ? context.text : '');
      for (const fault of distinct.values()) context.report(withCause(fault));
    },
  }));
}

export const cutOffAnswer: Rule = {
  id: 'cut-off',
  summary:
    'The row does not say that the model ran out of tokens, or was stopped by the service. A warning.',
  reads: [],
  check({ record, report }) {
    const { cutOff } = readConversation(record).conversation;
    if (cutOff) report(warning(cutOff.pointer, describeCutOff(cutOff)));
  },
};

function pairFault(row: JsonObject): string | undefined {
  const { answer: chosen, rejected } = sidesOf(readConversation(row).conversation);
  if (rankedOutputs.recognises(row) && rejected.length > 1)
    return `This ranks ${rejected.length + 1} answers, and a pair has two. Give each pair a row of its own.`;
  const ofRejected = filledKeyAmong(row, ['rejected_images', 'rejected_tools']);
  if (ofRejected && !sameValue(row[ofRejected], row[ofRejected.replace('rejected_', '')]))
    return `The rejected side has its own ${quote(ofRejected)}, so the two do not answer the same prompt.`;
  const isByOthers = ({ role }: Turn): boolean => role === 'user' || role === 'system';
  if ([...chosen, ...rejected].some(isByOthers))
    return chosen.length > 1 || rejected.length > 1
      ? 'The two sides part before their last turn, so they do not answer the same prompt.'
      : "The two sides differ in a turn that is not the assistant's.";
  if ([chosen, rejected].some(([first]) => first?.role === 'tool'))
    return "The two sides differ in a turn that is not the assistant's.";
  const areSame =
    chosen.length === rejected.length &&
    chosen.every((turn, index) => !isEmpty(turn) && isSameTurn(turn, rejected[index]));
  return areSame && chosen.length > 0
    ? 'The chosen and the rejected answer are the same.'
    : undefined;
}

export const pairDiffers: Rule = {
  id: 'pair-differs',
  summary:
    "The two sides differ, from an assistant turn on. After that they hold only the assistant's turns and tools' results.",
  reads: [],
  check({ record, report }) {
    const { conversation, rejectedPointer = '' } = readConversation(record);
    const message = pairFault(withPlainKeys(record).row);
    const pointer = conversation.pair?.rejected[0]?.pointer ?? rejectedPointer;
    if (message) report({ pointer, message });
  },
};
