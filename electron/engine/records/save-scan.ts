// What a scan leaves in the workspace. It is plain data, so that either thread can work it out.
import type { MeaningCheck } from '#shared/model.ts';
import type { ScanResult, StoredScene } from '../store/scans.ts';
import type { Store } from '../store/store.ts';

/** A scene that was not stored when it was gathered, with the files that it read. */
interface NewScene {
  name: string;
  inputs: Set<string>;
}

export type SceneToSave = StoredScene | NewScene;

/** The scene of the records that depend on no other file. */
export const NO_SCENE: NewScene = { name: '', inputs: new Set() };

export interface ScanToSave {
  key: number;
  /** A record of a kind that is not scanned has none. */
  result?: Omit<ScanResult, 'sceneId'> & {
    rootId: number;
    scene: SceneToSave;
    meaning?: MeaningCheck['state'];
    hasModel: boolean;
  };
}

export function storeScene({ scans }: Store, rootId: number, scene: SceneToSave): StoredScene {
  if ('id' in scene) return scene;
  return scans.findScene(rootId, scene.name) ?? scans.addScene(rootId, scene.name, scene.inputs);
}

/** Nothing that the scan has read may have changed since. */
export function saveScan(store: Store, { key, result }: ScanToSave): void {
  if (!result) {
    store.scans.forget(key);
    return;
  }
  const { rootId, scene, meaning, hasModel } = result;
  store.scans.save(key, { ...result, sceneId: storeScene(store, rootId, scene).id });
  if (meaning === 'waiting' || meaning === 'damaged') store.meanings.queue(key);
  else if (hasModel) store.meanings.dequeue(key);
}
