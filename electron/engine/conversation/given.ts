// Reads what a model was given besides its turns.
import type { Given } from '#shared/conversation.ts';
import { isPlainObject } from '#shared/json/exact.ts';
import { asList, asText, type Json, type JsonObject } from '#shared/json/value.ts';
import { unwrappedList } from './python-list.ts';
import { asWritten, isFilled, unwrapped, yesOrNo } from './values.ts';

const PARAMETER_KEYS = ['input_schema', 'parametersJsonSchema', 'parameters_json_schema'];

/** Puts a tool into OpenAI's spelling. One that is no function, such as a web search, stays as it is. */
function asFunctions(tool: Json): Json[] {
  if (!isPlainObject(tool) || tool.function) return [tool];
  const declared = tool.functionDeclarations ?? tool.function_declarations;
  if (declared) return asList(declared).flatMap(asFunctions);
  const { type = 'function', ...rest } = tool;
  if (type !== 'function' || asText(tool.name) === '') return [tool];
  const entries = Object.entries(rest).map(([key, value]) => [
    PARAMETER_KEYS.includes(key) ? 'parameters' : key,
    value,
  ]);
  return [{ type, function: Object.fromEntries(entries) }];
}

const listed = (value: Json | undefined): Json[] => [value ?? []].flat();
const toolsIn = (value: Json): Json[] =>
  listed(unwrappedList(value)).flatMap((tool) => asFunctions(unwrapped(tool) ?? null));

interface GivenReader {
  key: Given['key'];
  /** These are the keys of a row that may hold it, each with the way to read it. */
  from: Record<string, (value: Json) => Json | undefined>;
}

const READERS: GivenReader[] = [
  { key: 'tools', from: { tools: toolsIn, functions: toolsIn } },
  {
    key: 'documents',
    from: {
      documents: (value) => listed(unwrappedList(value)),
      context: (value) => listed(value).map((each) => ({ text: asWritten(each) })),
    },
  },
  {
    key: 'chat_template_kwargs',
    from: {
      chat_template_kwargs: unwrapped,
      enable_thinking: (value) => ({ enable_thinking: value }),
    },
  },
  {
    key: 'tool_choice',
    from: { tool_choice: (value) => (value === 'auto' ? undefined : unwrapped(value)) },
  },
  { key: 'parallel_tool_calls', from: { parallel_tool_calls: yesOrNo } },
  { key: 'response_format', from: { response_format: unwrapped } },
];

function merged(one: Json | undefined, other: Json): Json {
  if (one === undefined) return other;
  if (isPlainObject(one) && isPlainObject(other)) return { ...one, ...other };
  return [one, other].flat();
}

/** `taken` are the keys that were read as part of a turn. `pointer` is that of `holder`. */
export function readGiven(
  holder: JsonObject,
  taken: string[] = [],
  pointer = '',
): { given: Given[]; keys: string[] } {
  const given: Given[] = [];
  const keys: string[] = [];
  for (const { key, from } of READERS) {
    let all: Json | undefined;
    let place: string | undefined;
    for (const name in from) {
      const written = holder[name];
      if (!isFilled(written) || taken.includes(name)) continue;
      keys.push(name);
      const value = written === 'null' ? undefined : from[name]?.(written);
      if (!isFilled(value)) continue;
      all = merged(all, value);
      place ??= `${pointer}/${name}`;
    }
    if (place) given.push({ key, pointer: place, json: JSON.stringify(all) });
  }
  return { given, keys };
}
