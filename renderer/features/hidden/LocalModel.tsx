// Adds, replaces or drops the local model.
import { Download, FolderOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { bytesOf, DEFAULT_MODEL, type ModelInfo } from '#shared/model.ts';
import { call, callAndRefresh, useFromDisk } from '../../app/engine.ts';
import { runJob } from '../../app/jobs.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice, Refusal } from '../../ui/Notice.tsx';
import { useAttempt } from '../../ui/use-attempt.ts';

const MEGABYTES = Math.round(bytesOf(DEFAULT_MODEL) / 1e6);

const download = (): Promise<unknown> => runJob('Adding the model', 'fetchModel', {});
const drop = (): Promise<void> => callAndRefresh('dropModel', {});

async function chooseFolder(): Promise<void> {
  const [folder] = await call('choose', { what: 'model-folder' });
  if (folder !== undefined) await runJob('Adding the model', 'useModel', { folder });
}

function Chosen({ model }: { model: ModelInfo | null }): ReactElement {
  return (
    <span className="list-main">
      <strong className="truncate">{model?.name ?? 'None, so meaning is not checked'}</strong>
      <span className="muted truncate" title={model?.folder}>
        {model?.folder ?? `${DEFAULT_MODEL.name} is ${MEGABYTES} MB, from Hugging Face`}
      </span>
    </span>
  );
}

export function LocalModel(): ReactElement {
  const { data: model } = useFromDisk('readModel', {});
  const { attempt, isBusy, refusal } = useAttempt();
  return (
    <section>
      <h2>Local model</h2>
      <p className="muted">
        A small model finds more of what is reworded, in English. It runs on this machine, for every
        workspace. Its download is the only request that Winnow makes, and carries no record.
      </p>
      <div className="stack">
        {model !== undefined && (
          <div className="card list-row">
            <Chosen model={model} />
            {(!model || model.problem) && (
              <Button icon={Download} disabled={isBusy} onClick={() => attempt(download)}>
                Download
              </Button>
            )}
            <Button icon={FolderOpen} disabled={isBusy} onClick={() => attempt(chooseFolder)}>
              Use a folder…
            </Button>
            {model && (
              <Button disabled={isBusy} onClick={() => attempt(drop)}>
                Turn off
              </Button>
            )}
          </div>
        )}
        {model?.problem && (
          <Notice tone="warning">It is damaged, so meaning is not checked: {model.problem}.</Notice>
        )}
        <Refusal error={refusal} />
      </div>
    </section>
  );
}
