import { type Command, Option } from 'commander';
import {
  columnNameOf,
  type KindDefinition,
  type KindDraft,
  type Marks,
} from '#shared/families/custom/kind-file.ts';
import { MARKS, withMarked, withMarks } from '#shared/families/custom/marks.ts';
import { childPointer } from '#shared/json/pointer.ts';
import { slugOf } from '#shared/wording.ts';
import { collect, filled } from '../../arguments.ts';
import { printResult, run } from '../../context.ts';
import { tell } from '../../output.ts';
import { type ReadingFlags, readingOptionsFrom, readsTables } from '../../reading-options.ts';

interface KindFlags extends ReadingFlags {
  name?: string;
  label?: string;
  id?: string;
  prompt?: string[];
  answer?: string[];
  conversation?: string;
  raw?: string;
  parsed?: string;
  hidden?: string[];
  check?: string[];
  schema?: string;
}

/** A place is a JSON Pointer, or the name of a column in any letter case. */
function pointerFor(place: string, { columns }: KindDraft): string {
  const pointers = columns.map(({ pointer }) => pointer);
  if (pointers.includes(place)) return place;
  const named =
    pointers.find((pointer) => columnNameOf(pointer) === place) ??
    pointers.find((pointer) => columnNameOf(pointer).toLowerCase() === place.toLowerCase());
  return named ?? (place.startsWith('/') ? place : childPointer('', place));
}

/** The flags take the place of the guesses. `none` takes a guess away. */
function marksFrom(flags: KindFlags, draft: KindDraft): Marks {
  const given = { ...flags, answer: flags.answer ?? flags.raw };
  const chosen = MARKS.flatMap((mark) => {
    const places = given[mark] === undefined ? undefined : [given[mark]].flat();
    const pointers = places?.filter((each) => each !== 'none').map((at) => pointerFor(at, draft));
    return pointers ? { mark, pointers: [...new Set(pointers)] } : [];
  });
  const marks = chosen.reduce(
    (soFar, { mark, pointers }) => withMarked(soFar, mark, pointers),
    draft.marks,
  );
  // Only a guess gives way to a flag, and never another flag.
  for (const { mark, pointers } of chosen) marks[mark] = pointers;
  return marks;
}

async function definitionFrom(flags: KindFlags, draft: KindDraft): Promise<KindDefinition> {
  const { definition, columns } = draft;
  const { name = definition.name, label = definition.label, check, schema } = flags;
  const checklist = check?.map((each) => ({ id: slugOf(each).replaceAll('-', '_'), label: each }));
  const changed = {
    ...definition,
    name,
    label,
    checklist: checklist ?? definition.checklist,
    schema: schema ? await run('readSchema', { path: schema }) : definition.schema,
  };
  return withMarks(changed, marksFrom(flags, draft), columns);
}

function placeLines(definition: KindDefinition): string[] {
  const { id, prompt, answers, raw_output, parsed_output, conversation, hidden } = definition;
  const answered = answers ? { answers } : { raw_output, parsed_output };
  const places = { id, ...(conversation ? { conversation } : { prompt, ...answered }), hidden };
  return Object.entries(places).map(
    ([key, pointers = []]) => `  ${key}: ${[pointers].flat().join(', ') || 'none'}`,
  );
}

export function addCustom(program: Command): void {
  const command = program
    .command('kind')
    .description('write a kind file that says what each column is for, beside a sample of the data')
    .argument('<sample>', 'a table, a JSON file, or a folder of shards')
    .option('--name <name>', 'what queries call the kind', filled)
    .option('--label <label>', 'what the window calls it', filled)
    .option('--id <column>', 'where the id is: a name, a JSON Pointer such as /ticket/id, or none')
    .option('--prompt <column>', 'where the prompt is; repeat it for each part', collect)
    .option('--answer <column>', 'where the answer is; repeat it for several', collect)
    .addOption(
      new Option('--conversation <column>', 'where a whole list of turns is').conflicts([
        'prompt',
        'answer',
        'raw',
        'parsed',
      ]),
    )
    .addOption(new Option('--raw <column>', 'where the raw output is').conflicts('answer'))
    .option('--parsed <column>', 'where the parsed output is')
    .option('--hidden <column>', 'where hidden text is; repeatable', collect)
    .option('--check <label>', 'an item of the checklist; repeatable', collect)
    .option('--schema <file>', 'a JSON Schema; without it, one is made from a JSON sample');
  readsTables(command).action(async (sample: string, flags: KindFlags) => {
    const source = { paths: [sample], options: readingOptionsFrom(flags) };
    const draft = await run('draftKind', source);
    if (draft.mayLackHeader)
      tell(
        `The header of ${draft.path} looks like data. If it is, give --no-header here and to import, or that row is no record.`,
      );
    const definition = await definitionFrom(flags, draft);
    const file = await run('createKind', { ...source, only: draft.path, definition });
    const heading = `Wrote ${file}. Check these, then import the data:`;
    await printResult({ file, definition }, [heading, ...placeLines(definition)]);
  });
}
