// What joining needs to know of a row of a batch file, and the text that a joined result has.
import { applyJsonEdits } from '#shared/json/edit.ts';
import { layoutOf, relayout } from '#shared/json/layout.ts';
import { asText, type JsonObject } from '#shared/json/value.ts';
import type { Content } from '../content.ts';
import {
  type BatchApi,
  batchRequestIn,
  batchResultIn,
  customIdOf,
  promptOfRequest,
} from '../conversation/batch-rows.ts';
import { hashText } from '../files/encoding.ts';

export interface BatchFacts {
  customId: string;
  apis: BatchApi[];
  model: string;
  /** Only a request has this. It is the same for two that show the model the same. */
  prompt?: string;
  hasFailed?: boolean;
}

/** Says what joining has found out about a row. Most rows have nothing of this. */
export interface Standing {
  finding?: { severity: 'error' | 'warning'; message: string };
  /** It is a request that has no result, and so is the record that goes by its `custom_id`. */
  isUnanswered?: boolean;
  /** It is a failure, and another result answers the same request. */
  isRetried?: boolean;
}

const DIGEST_LENGTH = 24;

export function factsOf(row: JsonObject): BatchFacts {
  const customId = customIdOf(row);
  const request = batchRequestIn(row);
  if (request) {
    const { given, turns } = promptOfRequest(request);
    const prompt = hashText(JSON.stringify([given, turns])).slice(0, DIGEST_LENGTH);
    return { customId, apis: [request.api], model: asText(request.body.model), prompt };
  }
  const { apis = [], body = {}, failure } = batchResultIn(row) ?? {};
  return { customId, apis, model: asText(body.model), hasFailed: failure !== undefined };
}

/**
 * Gives a result with this request in the place of any that it has, or with none. What is added goes
 * last, so that every place in the result stays where its file has it. The model is named at the top,
 * where a column, a query and `--keep` find it.
 */
export function withRequest(result: Content, request: string | undefined): string {
  const { value } = result;
  const text = Object.hasOwn(value, 'request')
    ? applyJsonEdits(result.text, [{ remove: '/request' }])
    : result.text;
  if (request === undefined) return text;
  const layout = { ...layoutOf(text), newline: '' };
  const member = (key: string, json: string): string =>
    `${layout.comma}"${key}"${layout.colon}${json}`;
  const model = Object.hasOwn(value, 'model') ? '' : factsOf(value).model;
  const named = model ? member('model', JSON.stringify(model)) : '';
  const end = text.lastIndexOf('}');
  return (
    text.slice(0, end) + named + member('request', relayout(request, layout)) + text.slice(end)
  );
}
