import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Download, Sheet } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { toFailure } from '#shared/errors.ts';
import type { OwnKeyChoice } from '#shared/signing.ts';
import type { ExportChoices, ExportRecipe } from '#shared/training.ts';
import { countOf, formatNumber } from '#shared/wording.ts';
import { call } from '../../app/engine.ts';
import { runJob, runWatched } from '../../app/jobs.ts';
import { DialogButton } from '../../app/shell/DialogButton.tsx';
import { toastError } from '../../app/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice, Refusal } from '../../ui/Notice.tsx';
import { ScrollArea } from '../../ui/ScrollArea.tsx';
import { Pending } from '../../ui/States.tsx';
import { SigningChoice } from '../keys/SigningChoice.tsx';
import { ExportPreview } from './ExportPreview.tsx';
import { Group, RecipeForm } from './RecipeForm.tsx';
import { type ReportChoice, ReportDialog } from './ReportDialog.tsx';
import { changeRecipe, isQueryOfQueue, suggestRecipe, useRecipe } from './recipe.ts';
import { SavedRecipes } from './SavedRecipes.tsx';

type ExportOutcome = { message: string; path: string; token: string } | { error: unknown };

async function runExport(
  recipe: ExportRecipe,
  signing: OwnKeyChoice | undefined,
): Promise<ExportOutcome | undefined> {
  const [token] = await call('choose', { what: 'export-folder' });
  if (token === undefined) return undefined;
  const { folder, rows, refusal } = await runJob('Exporting', 'exportTrainingSet', {
    recipe,
    folder: token,
    signing,
  });
  const message = `Exported ${countOf(rows, 'row')}${signing ? `, signed as ${signing.signer},` : ''} to`;
  return refusal ? { error: refusal.message } : { message, path: folder, token };
}

async function runReport(
  query: string,
  { isParquet, idColumn }: ReportChoice,
): Promise<ExportOutcome | undefined> {
  const [token] = await call('choose', { what: isParquet ? 'parquet-report-file' : 'report-file' });
  if (token === undefined) return undefined;
  const { file, rows, withoutId } = await runJob('Writing the report', 'writeAuditReport', {
    query,
    file: token,
    idColumn,
  });
  const lacking = withoutId > 0 ? `, ${formatNumber(withoutId)} of them without an id,` : '';
  return {
    message: `Wrote a report on ${countOf(rows, 'record')}${lacking} to`,
    path: file,
    token,
  };
}

function ResultNotice({ result }: { result: ExportOutcome }): ReactElement {
  if ('error' in result) return <Refusal banner error={result.error} />;
  const reveal = (): void => void call('reveal', { path: result.token });
  return (
    <Notice banner tone="success" action={{ label: 'Show it', onClick: reveal }}>
      {result.message} <code>{result.path}</code>
    </Notice>
  );
}

export function NewExport({ choices }: { choices: ExportChoices }): ReactElement {
  const recipe = useRecipe();
  const [result, setResult] = useState<ExportOutcome>();
  const [signing, setSigning] = useState<OwnKeyChoice>();
  const [isBusy, setBusy] = useState(false);
  useEffect(() => void suggestRecipe(choices).catch(toastError), [choices]);
  const preview = useQuery({
    queryKey: ['previewExport', recipe],
    queryFn: ({ signal }) => runWatched('Previewing', 'previewExport', { recipe }, signal),
    placeholderData: keepPreviousData,
    enabled: !isBusy,
    // The engine keeps only the latest preview's lists of records.
    gcTime: 0,
  });
  const summary = preview.error ? undefined : preview.data;
  const failure = preview.error ? toFailure(preview.error) : undefined;
  const isReady = summary !== undefined && !summary.refusal && !preview.isPlaceholderData;

  const change = (part: Partial<ExportRecipe>): void => {
    setResult(undefined);
    changeRecipe(part, choices);
  };
  const run = async (work: Promise<ExportOutcome | undefined>): Promise<void> => {
    setBusy(true);
    setResult(await work.catch((error) => ({ error })));
    setBusy(false);
  };
  return (
    <div className="export">
      <div className="recipe">
        <RecipeForm
          ownKeys={Object.keys(summary?.leftBehind ?? {})}
          recipe={recipe}
          choices={choices}
          queryFailure={failure?.code === 'invalid-query' ? failure : undefined}
          onChange={change}
        />
        <Group title="Signature">
          {/* The key is not part of a recipe, since it belongs to a person. */}
          <SigningChoice signing={signing} onChange={setSigning} />
        </Group>
      </div>
      <div className="fill">
        <div className="row wrapping top-bar export-actions">
          <SavedRecipes />
          <DialogButton
            className="push"
            icon={Sheet}
            disabled={isBusy}
            title="Verdicts, flags, reviewers and findings, as CSV or Parquet"
            dialog={
              <ReportDialog
                query={recipe.query}
                onSave={(choice) => run(runReport(recipe.query, choice))}
              />
            }
          >
            Audit report…
          </DialogButton>
          <Button
            look="primary"
            icon={Download}
            disabled={!isReady || isBusy}
            onClick={() => run(runExport(recipe, signing))}
          >
            {isReady ? `Export ${countOf(summary.rows, 'row')}…` : 'Export…'}
          </Button>
        </div>
        {isQueryOfQueue(recipe) && (
          <Notice banner action={{ label: 'Clear it', onClick: () => change({ query: '' }) }}>
            This export starts from the queue's search, <code>{recipe.query}</code>.
          </Notice>
        )}
        {result && <ResultNotice result={result} />}
        <ScrollArea label="Preview" aria-busy={preview.isPlaceholderData}>
          {summary ? (
            <ExportPreview
              summary={summary}
              recipe={recipe}
              formats={choices.formats}
              onChange={change}
            />
          ) : (
            <Pending error={preview.error} label="Checking every selected record…" />
          )}
        </ScrollArea>
      </div>
    </div>
  );
}
