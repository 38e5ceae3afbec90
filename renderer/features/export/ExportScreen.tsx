import '../../ui/page.css';
import './export.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { create } from 'zustand';
import { toFailure } from '#shared/errors.ts';
import { DEFAULT_RECIPE, type ExportRecipe } from '#shared/training.ts';
import { countOf } from '#shared/wording.ts';
import { call } from '../../app/engine.ts';
import { runJob, runWatched } from '../../app/jobs.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice, Refusal } from '../../ui/Notice.tsx';
import { ScrollArea } from '../../ui/ScrollArea.tsx';
import { Pending } from '../../ui/States.tsx';
import { ExportPreview } from './ExportPreview.tsx';
import { RecipeForm } from './RecipeForm.tsx';

/** Kept outside the screen, so that it outlasts a visit to an excluded record. */
const useRecipe = create<ExportRecipe>(() => DEFAULT_RECIPE);

type Result = { folder: string; rows: number; token: string } | { error: unknown };

async function runExport(recipe: ExportRecipe): Promise<Result | undefined> {
  const token = await call('choose', { what: 'export-folder' });
  if (token === undefined) return undefined;
  const { folder, rows, refusal } = await runJob('Exporting', 'exportChosen', { recipe, token });
  return refusal ? { error: refusal.message } : { folder, rows, token };
}

function ResultNotice({ result }: { result: Result }): ReactElement {
  if ('error' in result) return <Refusal banner error={result.error} />;
  return (
    <Notice
      banner
      tone="success"
      actions={
        <Button small onClick={() => call('reveal', { token: result.token })}>
          Show the folder
        </Button>
      }
    >
      Exported {countOf(result.rows, 'row')} to <code>{result.folder}</code>
    </Notice>
  );
}

export function ExportScreen(): ReactElement {
  const recipe = useRecipe();
  const [result, setResult] = useState<Result>();
  const [isExporting, setExporting] = useState(false);
  const preview = useQuery({
    queryKey: ['previewExport', recipe],
    queryFn: ({ signal }) => runWatched('Previewing', 'previewExport', { recipe }, signal),
    placeholderData: keepPreviousData,
    enabled: !isExporting,
  });
  const summary = preview.data;
  const failure = preview.error ? toFailure(preview.error) : undefined;

  const change = (part: Partial<ExportRecipe>): void => {
    setResult(undefined);
    useRecipe.setState(part);
  };
  const start = async (): Promise<void> => {
    setExporting(true);
    setResult(await runExport(recipe).catch((error) => ({ error })));
    setExporting(false);
  };
  const isReady = summary !== undefined && !summary.refusal && !preview.isPlaceholderData;

  return (
    <>
      <header className="screen-header">
        <h1>Export a training set</h1>
        <Button
          className="push"
          look="primary"
          icon={Download}
          disabled={!isReady || isExporting}
          onClick={start}
        >
          {isReady ? `Export ${countOf(summary.rows, 'row')}…` : 'Export…'}
        </Button>
      </header>
      {result && <ResultNotice result={result} />}
      <div className="export">
        <RecipeForm
          recipe={recipe}
          queryFailure={failure?.code === 'invalid-query' ? failure : undefined}
          onChange={change}
        />
        <ScrollArea label="Preview" aria-busy={preview.isPlaceholderData}>
          {summary ? (
            <ExportPreview summary={summary} onChange={change} />
          ) : (
            <Pending error={preview.error} label="Checking every selected record…" />
          )}
        </ScrollArea>
      </div>
    </>
  );
}
