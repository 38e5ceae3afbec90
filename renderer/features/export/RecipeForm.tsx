import type { ReactElement } from 'react';
import type { Failure } from '#shared/errors.ts';
import type { ExportRecipe } from '#shared/training.ts';
import { humanise } from '#shared/wording.ts';
import { useSession } from '../../app/session.ts';
import { QueryBar } from '../queue/QueryBar.tsx';

const [ANY_ONE, MIXED] = ['', 'mixed'];
const TEST_PERCENTS = [0, 5, 10, 20];

interface RecipeFormProps {
  recipe: ExportRecipe;
  queryFailure?: Failure;
  onChange(part: Partial<ExportRecipe>): void;
}

function splitsFor(testPercent: number): ExportRecipe['splits'] {
  return testPercent === 0
    ? { train: 1 }
    : { train: (100 - testPercent) / 100, test: testPercent / 100 };
}

export function RecipeForm({ recipe, queryFailure, onChange }: RecipeFormProps): ReactElement {
  const kinds = useSession((session) => session.catalogue.kinds);
  const lanes = [...new Set(kinds.flatMap((kind) => kind.lanes ?? []))];
  const chooseLane = (value: string): void =>
    onChange({ lane: lanes.includes(value) ? value : undefined, mixLanes: value === MIXED });
  return (
    <div className="stack recipe">
      <div className="field">
        Records
        <QueryBar
          query={recipe.query}
          placeholder="All, or a query"
          failure={queryFailure}
          onChange={(query) => onChange({ query })}
        />
      </div>
      <div className="field">
        <label className="row">
          <input
            type="checkbox"
            checked={recipe.includeDraft}
            onChange={(event) => onChange({ includeDraft: event.target.checked })}
          />
          <strong>Include drafts</strong>
        </label>
        <span className="muted">
          Gold is fully accepted and unedited. A draft is accepted as a draft, normalised, or short
          of a research trace.
        </span>
      </div>
      <label className="field">
        Lane
        <select
          value={recipe.mixLanes ? MIXED : (recipe.lane ?? ANY_ONE)}
          onChange={(event) => chooseLane(event.target.value)}
        >
          <option value={ANY_ONE}>The only one present</option>
          {lanes.map((lane) => (
            <option key={lane} value={lane}>
              {humanise(lane)}
            </option>
          ))}
          <option value={MIXED}>Mix the lanes</option>
        </select>
        <span className="muted">One lane teaches acting from context, the other teaches lore.</span>
      </label>
      <label className="field">
        Test split
        <select
          value={Math.round((recipe.splits.test ?? 0) * 100)}
          onChange={(event) => onChange({ splits: splitsFor(Number(event.target.value)) })}
        >
          {TEST_PERCENTS.map((percent) => (
            <option key={percent} value={percent}>
              {percent === 0 ? 'None' : `About ${percent}% of prompts`}
            </option>
          ))}
        </select>
      </label>
      <div className="field">
        Format
        <code>{recipe.format}</code>
        <span className="muted">
          The exact prompt and the raw output as chat messages, with a dataset card and a manifest.
        </span>
      </div>
    </div>
  );
}
