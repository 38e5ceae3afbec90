// A sample of an evaluation log is a conversation with a target and scores. Its row is made in
// `files/inspect/sample-row.ts`.
import { isPlainObject } from '#shared/json/exact.ts';
import { asText, childrenOf, type Json, type JsonObject } from '#shared/json/value.ts';
import { shorten } from '#shared/wording.ts';
import { conversationOf } from '../../../conversation/shapes/index.ts';
import { asWritten } from '../../../conversation/values.ts';
import type { Column, Kind } from '../../../kind.ts';
import type { Rule } from '../../../validation/rule.ts';
import { answerTraining } from '../answer-training.ts';
import { chat } from './kinds.ts';

const ERROR_LENGTH = 300;

export const isEvaluationSample = (row: JsonObject): boolean => row.log_format === 'inspect';

/** A target may be a list, and a score a list or several named values. */
function inWords(value: Json | undefined): string {
  if (Array.isArray(value)) return value.map(asWritten).join(', ');
  if (!isPlainObject(value)) return asWritten(value).trim();
  return childrenOf(value)
    .map(([name, each]) => `${name} ${asWritten(each)}`)
    .join(', ');
}

function endingOf({ error, limit, stop_reason }: JsonObject): string {
  if (error) return 'error';
  return limit ? `${asText(limit)}_limit` : asText(stop_reason);
}

const firstScore = ({ scores }: JsonObject): string => inWords(childrenOf(scores)[0]?.[1]);

// A kind has six columns at most. The task begins each id, so it needs none.
const COLUMNS: Column[] = [
  ...chat.display.columns.filter(({ id }) => id === 'asked'),
  {
    id: 'target',
    label: 'Target',
    pointer: '/target',
    read: (row) => inWords(row.target),
    isProse: true,
  },
  { id: 'score', label: 'Score', pointer: '/scores', read: firstScore, width: 76 },
  { id: 'ended', label: 'Ended', pointer: '/stop_reason', read: endingOf, width: 104 },
  { id: 'epoch', label: 'Epoch', pointer: '/epoch', width: 76, hiddenAtFirst: true },
  { id: 'model', label: 'Model', pointer: '/model', hiddenAtFirst: true },
];

const finished: Rule = {
  id: 'sample-finished',
  summary: 'The sample did not fail or reach a limit. A warning.',
  reads: [],
  check({ record: { error, limit }, report }) {
    const warn = (pointer: string, message: string): void =>
      report({ pointer, severity: 'warning', message });
    if (error) warn('/error', `This sample failed: ${shorten(asWritten(error), ERROR_LENGTH)}`);
    else if (limit) warn('/limit', `This sample was stopped at its ${asText(limit)} limit.`);
  },
};

export const evaluationSample: Kind = {
  ...chat,
  name: 'evaluation-sample',
  label: 'Evaluation sample',
  pluralLabel: 'Evaluation samples',
  checks: { rules: [finished, ...chat.checks.rules] },
  display: { ...chat.display, columns: COLUMNS },
  links: undefined,
  training: answerTraining(
    {
      id: 'evaluation-sample',
      label: 'Evaluation samples',
      help: "From a sample's conversation so far to the model's answer.",
    },
    conversationOf,
  ),
};
