import { Plus } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Failure } from '#shared/errors.ts';
import {
  type ExportChoices,
  type ExportRecipe,
  fileName,
  type OrganOption,
} from '#shared/training.ts';
import { humanise, listOf } from '#shared/wording.ts';
import { call } from '../../app/engine.ts';
import { runJob } from '../../app/jobs.ts';
import { Button, RemoveButton } from '../../ui/Button.tsx';
import { CheckField, ChoiceField, TextField } from '../../ui/Field.tsx';
import { Refusal } from '../../ui/Notice.tsx';
import { useAttempt } from '../../ui/use-attempt.ts';
import { QueryBar } from '../queue/QueryBar.tsx';
import { ColumnField } from './ColumnField.tsx';
import { QualityChoice } from './Quality.tsx';

const ANY_ONE = '';
const MIXED = 'mixed';
const SPLITS: ExportRecipe['splits'][] = [
  { train: 1 },
  { train: 0.95, test: 0.05 },
  { train: 0.9, test: 0.1 },
  { train: 0.8, test: 0.2 },
  { train: 0.9, validation: 0.05, test: 0.05 },
  { train: 0.8, validation: 0.1, test: 0.1 },
];

interface Props {
  recipe: ExportRecipe;
  choices: ExportChoices;
  onChange(part: Partial<ExportRecipe>): void;
}

type BooleanOption = {
  [Name in keyof ExportRecipe]-?: ExportRecipe[Name] extends boolean ? Name : never;
}[keyof ExportRecipe];

function Option({
  recipe,
  onChange,
  name,
  help,
  children,
}: Props & { name: BooleanOption; help?: string; children: string }): ReactElement {
  return (
    <CheckField checked={recipe[name]} onChange={(isOn) => onChange({ [name]: isOn })}>
      {children}
      {help && <small className="muted">{help}</small>}
    </CheckField>
  );
}

/** An option that a saved recipe has turned on stays in sight, though the records have no use for it. */
function isOffered({ recipe, choices }: Props, option: OrganOption): boolean {
  const organ = choices.organs.find(({ id }) => id === recipe.organ);
  return recipe[option] || (organ?.options.includes(option) ?? false);
}

export function Group({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <fieldset className="stack">
      <legend className="eyebrow">{title}</legend>
      {children}
    </fieldset>
  );
}

function Records({ queryFailure, ...props }: Props & { queryFailure?: Failure }): ReactElement {
  const { recipe, choices, onChange } = props;
  const organ = choices.organs.find(({ id }) => id === recipe.organ);
  const lanes = recipe.allRecords ? [] : (organ?.lanes ?? []);
  return (
    <Group title="Records">
      <QueryBar
        query={recipe.query}
        scope={{ kind: recipe.allRecords ? undefined : organ?.kind }}
        placeholder="All, or a query"
        failure={queryFailure}
        onChange={(query) => onChange({ query })}
      />
      <ChoiceField
        label="Rows from"
        help={organ?.help}
        options={choices.organs
          .filter(({ id, isAbsent }) => !isAbsent || id === recipe.organ)
          .map(({ id, label }) => [id, label])}
        value={recipe.organ}
        onChange={(id) => onChange({ organ: id })}
      />
      {lanes.length > 0 && (
        <ChoiceField
          label="Lane"
          options={[
            [ANY_ONE, 'The only one present'],
            ...lanes.map((lane): [string, string] => [lane, humanise(lane)]),
            [MIXED, 'Mix the lanes'],
          ]}
          value={recipe.mixLanes ? MIXED : (recipe.lane ?? ANY_ONE)}
          onChange={(value) =>
            onChange({ lane: lanes.includes(value) ? value : undefined, mixLanes: value === MIXED })
          }
        />
      )}
      {!recipe.allRecords && (
        <Option
          {...props}
          name="includeDraft"
          help="Without this, only gold: accepted, unedited and with nothing in doubt."
        >
          Include drafts
        </Option>
      )}
      <Option
        {...props}
        name="auditedOnly"
        help="A verdict that came with a file, or was given in bulk, does not count."
      >
        Only what was audited here
      </Option>
      <ChoiceField
        label="Reviewers who agree"
        options={[...new Set([0, 1, 2, 3, recipe.agreeing ?? 0])].map((least) => [
          String(least),
          least === 0 ? 'Any number' : `At least ${least}, who read it`,
        ])}
        value={String(recipe.agreeing ?? 0)}
        onChange={(least) => onChange({ agreeing: Number(least) || undefined })}
      />
      <QualityChoice
        kind={organ?.kind}
        sample={recipe.qualitySample}
        onChange={(qualitySample) => onChange({ qualitySample })}
      />
    </Group>
  );
}

function RowFormat(props: Props): ReactElement {
  const { recipe, choices, onChange } = props;
  const format = choices.formats.find(({ id }) => id === recipe.format);
  const organ = choices.organs.find(({ id }) => id === recipe.organ);
  return (
    <Group title="Rows">
      <ChoiceField
        label="Format"
        help={format?.help}
        options={choices.formats
          .filter(({ id }) => organ?.formats.includes(id) ?? true)
          .map(({ id, label }) => [id, label])}
        value={recipe.format}
        onChange={(id) => onChange({ format: id })}
      />
      {format?.takes === 'pairs' && isOffered(props, 'repairs') && (
        <Option {...props} name="repairs" help="Each against the raw text that it replaced.">
          Pair declared repairs too
        </Option>
      )}
      {format?.takes === 'pairs' && isOffered(props, 'corrections') && (
        <Option {...props} name="corrections" help="Each against what the model wrote.">
          Pair corrections too
        </Option>
      )}
      {format?.takes === 'records' && (
        <Option {...props} name="allRecords" help="Of any kind and verdict. Not for training.">
          Every selected record
        </Option>
      )}
      {!format?.isBare && (
        <CheckField
          checked={recipe.container === 'parquet'}
          onChange={(isOn) => onChange({ container: isOn ? 'parquet' : 'jsonl' })}
        >
          Parquet instead of JSON Lines
        </CheckField>
      )}
    </Group>
  );
}

function Cleaning(props: Props): ReactElement {
  const { recipe, onChange } = props;
  const { evaluationFiles } = recipe;
  const { attempt, refusal } = useAttempt();
  const add = async (): Promise<void> => {
    const paths = await call('choose', { what: 'evaluation-files' });
    const added = await runJob('Reading', 'chooseEvaluationFiles', { paths });
    onChange({ evaluationFiles: [...new Set([...evaluationFiles, ...added])] });
  };
  return (
    <Group title="Leave out">
      <Option
        {...props}
        name="dropNearDuplicates"
        help="Rows with nearly the prompt and answer of one that stays. Exact duplicates always go."
      >
        Near-duplicates
      </Option>
      {evaluationFiles.map((path) => (
        <div key={path} className="row">
          <span className="truncate" title={path}>
            What repeats <code>{fileName(path)}</code>
          </span>
          <RemoveButton
            className="push"
            label={`Remove ${fileName(path)}`}
            onClick={() =>
              onChange({ evaluationFiles: evaluationFiles.filter((each) => each !== path) })
            }
          />
        </div>
      ))}
      <div>
        <Button small icon={Plus} onClick={() => attempt(add)}>
          Add evaluation files…
        </Button>
      </div>
      <Refusal error={refusal} />
    </Group>
  );
}

function describeSplits(splits: ExportRecipe['splits']): string {
  const shares = Object.entries(splits);
  return shares.length === 1
    ? `All in ${shares[0]?.[0]}`
    : shares.map(([name, share]) => `${Number((100 * share).toFixed(2))}% ${name}`).join(', ');
}

function Splits({ ownKeys, ...props }: Props & { ownKeys: string[] }): ReactElement {
  const { recipe, choices, onChange } = props;
  const organ = choices.organs.find(({ id }) => id === recipe.organ);
  const columns = [
    ...new Set([
      'answer',
      ...ownKeys,
      ...recipe.keep.filter((key) => !key.startsWith('q.')),
      ...(organ?.columns ?? []),
      'path',
    ]),
  ];
  // A recipe from the command line may have any splits.
  const options = new Map(
    [...SPLITS, recipe.splits].map((splits) => [JSON.stringify(splits), describeSplits(splits)]),
  );
  return (
    <Group title="Splits">
      <ChoiceField
        label="Shares"
        options={[...options]}
        value={JSON.stringify(recipe.splits)}
        onChange={(text) => onChange({ splits: JSON.parse(text) })}
      />
      {Object.keys(recipe.splits).length > 1 && (
        <>
          <TextField
            label="Seed"
            type="number"
            min={0}
            value={String(recipe.seed)}
            onChange={(text) =>
              onChange({ seed: Math.abs(Number.parseInt(text.slice(0, 15), 10) || 0) })
            }
          />
          <ColumnField
            label="Stratify by"
            help="Each value gets the same shares."
            columns={columns}
            value={recipe.stratify ?? ''}
            onChange={(name) => onChange({ stratify: name || undefined })}
          />
          <ColumnField
            label="Keep together by"
            help="Such as a source document. Rows that are nearly the same always stay together."
            columns={columns}
            value={recipe.groupBy[0] ?? ''}
            onChange={(name) =>
              onChange({ groupBy: [name, ...recipe.groupBy.slice(1)].filter(Boolean) })
            }
          />
          {recipe.groupBy.length > 1 && (
            <small className="muted">And by {listOf(recipe.groupBy.slice(1))}.</small>
          )}
          {isOffered(props, 'groupByScene') && (
            <Option {...props} name="groupByScene">
              Keep each scene in one split
            </Option>
          )}
        </>
      )}
    </Group>
  );
}

export function RecipeForm({
  queryFailure,
  ownKeys,
  ...props
}: Props & { queryFailure?: Failure; ownKeys: string[] }): ReactElement {
  return (
    <>
      <Records {...props} queryFailure={queryFailure} />
      <RowFormat {...props} />
      {!props.recipe.allRecords && <Cleaning {...props} />}
      <Splits {...props} ownKeys={ownKeys} />
    </>
  );
}
