import { WinnowError } from '#shared/errors.ts';
import type {
  SceneStep,
  SceneStepState,
  SceneView,
  StepRef,
} from '#shared/families/ghostlight/scene.ts';
import { isJsonName } from '../../../files/formats/index.ts';
import { linksOf, loadLatest, type Target } from '../../../records/stored-links.ts';
import type { Workspace } from '../../../workspace.ts';
import { BUNDLE_KIND } from '../format.ts';
import { sceneOutline } from '../scene-outline.ts';

function stateOf({ kind }: StepRef, { link, record, path = '' }: Target): SceneStepState {
  if (link.state === 'record') return kind === '' || link.kind === kind ? 'present' : 'other-kind';
  if (link.state !== 'file') return 'missing';
  if (record) return 'unreadable';
  // A reference may be any file, such as a script.
  return kind === '' && !isJsonName(path) ? 'present' : 'not-imported';
}

/** A scene's outline, with the record that stands at each step. */
export function readScene({ store }: Workspace, { key }: { key: number }): SceneView {
  const record = store.records.get(key);
  const { kind, value } = loadLatest(store, record);
  const links = linksOf(store, record);
  if (kind.name !== BUNDLE_KIND) throw new WinnowError('refused', 'This record is not a scene.');
  const outline = sceneOutline(value, links.follow);
  const place = (step: StepRef): SceneStep => {
    if (step.ref === undefined) return { ...step, state: 'unnamed' };
    const target = links.resolve(step.ref);
    const row = target.record && store.lists.row(target.record.key);
    return { ...step, state: stateOf(step, target), record: row };
  };
  return {
    ...outline,
    opening: outline.opening.map(place),
    turns: outline.turns.map((turn) => ({ ...turn, steps: turn.steps.map(place) })),
  };
}
