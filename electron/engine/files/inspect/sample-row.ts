// Makes a row of chat data from one sample of an Inspect log.
import { asList, asText, type Json, type JsonObject } from '#shared/json/value.ts';
import { asWritten } from '../../conversation/values.ts';
import { asObject, messageFrom, toolFrom, withoutEmpty } from './messages.ts';

/** A row is made from these members of a sample. */
export const SAMPLE_KEYS = new Set([
  'id',
  'epoch',
  'input',
  'target',
  'messages',
  'output',
  'scores',
  'score',
  'metadata',
  'error',
  'limit',
]);

const NEWEST_VERSION = 2;
/** This much of the task's id tells one run from another. The log's file is named after all of it. */
const RUN_ID_LENGTH = 6;

export function checkVersion(version: Json | undefined): void {
  if (Number(version) > NEWEST_VERSION)
    throw new Error(
      `it is an Inspect log of version ${version}, and Winnow reads them up to version ${NEWEST_VERSION}`,
    );
}

export const firstChoice = (output: Json | undefined): JsonObject =>
  asObject(asList(asObject(output).choices)[0]);

/** A sample that failed early has only its input, and a solver may leave its answer out of the messages. */
function messagesOf({ messages, input = '', output }: JsonObject): JsonObject[] {
  const asked = Array.isArray(input) ? input : [{ role: 'user', content: input }];
  const said = (asList(messages).length > 0 ? asList(messages) : asked).map(messageFrom);
  const { message: answer } = firstChoice(output);
  const isAnswered = said.some(({ role }) => role === 'assistant');
  return answer && !isAnswered ? [...said, messageFrom(answer)] : said;
}

/** Scores stay under a key of their own, so that one named `label` or `weight` is never taken for one. */
function scoresOf({ scores, score }: JsonObject, member: string): JsonObject {
  // The earliest logs have one score, without a name.
  const named = Object.entries(score ? { score } : asObject(scores));
  return Object.fromEntries(named.map(([name, each]) => [name, asObject(each)[member] ?? null]));
}

/** `run` is the `eval` of the log's header. */
export function sampleRow(sample: JsonObject, tools: Json[], run: JsonObject): JsonObject {
  const { id, epoch = 1, output } = sample;
  const runName = `${asText(run.task)}-${asText(run.task_id).slice(0, RUN_ID_LENGTH)}`;
  return withoutEmpty({
    id: `${runName}/${asWritten(id)}/${epoch}`,
    target: sample.target,
    scores: scoresOf(sample, 'value'),
    explanations: withoutEmpty(scoresOf(sample, 'explanation')),
    error: asObject(sample.error).message ?? asObject(output).error,
    limit: asObject(sample.limit).type,
    stop_reason: firstChoice(output).stop_reason,
    model: run.model,
    task: run.task,
    sample_id: id,
    epoch,
    metadata: sample.metadata,
    log_format: 'inspect',
    tools: tools.map(toolFrom),
    messages: messagesOf(sample),
  });
}
