// The rows of batch files that are no whole conversation: a request, and a result that has failed or
// has no request. A result that is joined to its request is a `chat`.

import { type Conversation, textOf } from '#shared/conversation.ts';
import { asText, type JsonObject } from '#shared/json/value.ts';
import { notImported } from '../../../batches/requests.ts';
import {
  batchRequestIn,
  batchResultIn,
  customIdOf,
  promptOfRequest,
} from '../../../conversation/batch-rows.ts';
import { batchAnswer, readBatchResult } from '../../../conversation/shapes/batch-answer.ts';
import { shapeOf } from '../../../conversation/shapes/index.ts';
import { filledKeyAmong, keysBesides } from '../../../conversation/values.ts';
import type { Column, Kind } from '../../../kind.ts';
import type { Rule } from '../../../validation/rule.ts';
import { proseOf } from '../answer-training.ts';

const ID = '/custom_id';

/** With these, OpenAI's Responses takes part of the prompt from what it has stored. */
const STORED_PROMPT_KEYS = ['previous_response_id', 'conversation', 'prompt'];

export const batchJoin: Rule = {
  id: 'batch-join',
  summary:
    "A batch's result has exactly one request that it can be for, and that holds the whole prompt. A warning where the join is likely but not certain.",
  reads: [],
  check({ record, batchStanding, report }) {
    // A chat row may have a `custom_id` and a response beside a prompt of its own.
    if (!batchResultIn(record) || (shapeOf(record) ?? batchAnswer) !== batchAnswer) return;
    const request = batchRequestIn(record.request);
    const finding = batchStanding?.()?.finding;
    if (finding) report({ ...finding, pointer: ID });
    else if (!request) report({ pointer: ID, message: notImported(customIdOf(record)) });
    const stored = request?.api === 'responses' && filledKeyAmong(request.body, STORED_PROMPT_KEYS);
    const message = `Part of the prompt is stored with the service, under "${stored}", and is not in the request.`;
    if (stored) report({ pointer: ID, message });
  },
};

function describeFailure(row: JsonObject): string {
  const failure = batchResultIn(row)?.failure;
  return failure === undefined ? '' : `The request failed: ${failure || 'No reason is given.'}`;
}

const batchFailed: Rule = {
  id: 'batch-failed',
  summary: 'The service has answered the request. A warning once a retry has an answer.',
  reads: [],
  check({ record, batchStanding, report }) {
    const { pointer = '', failure } = batchResultIn(record) ?? {};
    if (failure === undefined) return;
    const message = describeFailure(record);
    if (batchStanding?.()?.isRetried)
      report({ pointer, severity: 'warning', message: `${message} Another result answers it.` });
    else report({ pointer, message });
  },
};

const batchUnanswered: Rule = {
  id: 'batch-unanswered',
  summary: 'The request has a result. A warning while no request of its file has one.',
  reads: [],
  check({ batchStanding, report }) {
    const finding = batchStanding?.()?.finding;
    if (finding) report({ ...finding, pointer: ID });
  },
};

function requestAsConversation(row: JsonObject): Conversation {
  const request = batchRequestIn(row);
  if (!request) return { given: [], turns: [], otherKeys: [] };
  const { given, turns, keys } = promptOfRequest(request);
  return { given, turns, otherKeys: keysBesides(request.body, keys, request.pointer) };
}

function resultAsConversation(row: JsonObject): Conversation {
  const { given = [], turns, otherKeys = [] } = readBatchResult(row);
  return { given, turns, otherKeys };
}

function questionIn({ turns }: Conversation): string {
  const question = turns.findLast(({ role }) => role === 'user');
  return question ? textOf(question) : '';
}

const modelColumn = (read: (row: JsonObject) => string): Column => ({
  id: 'model',
  label: 'Model',
  pointer: '/model',
  read,
  hiddenAtFirst: true,
});

const COMMON = {
  version: 1,
  isBatchRow: true,
  identity: { idPointer: ID, matchKey: () => null, isGuessed: true },
} satisfies Partial<Kind>;

export const batchRequest: Kind = {
  ...COMMON,
  name: 'batch-request',
  label: 'Batch request',
  pluralLabel: 'Batch requests',
  checks: { rules: [batchUnanswered] },
  conversation: requestAsConversation,
  display: {
    columns: [modelColumn((row) => asText(batchRequestIn(row)?.body.model))],
    excerpt: (row) => questionIn(requestAsConversation(row)),
  },
};

export const batchResult: Kind = {
  ...COMMON,
  name: 'batch-result',
  label: 'Batch result',
  pluralLabel: 'Unusable results',
  checks: { rules: [batchFailed, batchJoin] },
  conversation: resultAsConversation,
  display: {
    columns: [modelColumn((row) => asText(batchResultIn(row)?.body.model))],
    excerpt: (row) => describeFailure(row) || proseOf(resultAsConversation(row)),
  },
};

export function batchKindOf(row: JsonObject): Kind | undefined {
  if (batchRequestIn(row)) return batchRequest;
  return batchResultIn(row) && batchResult;
}
