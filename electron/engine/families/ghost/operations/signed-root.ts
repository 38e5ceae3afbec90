// Works out the root of a signed record from the files around it.
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { normaliseRef, statIfPresent } from '../../../files/paths.ts';
import { NOBODY } from '../../../signing/trust.ts';
import { ancestorsFrom } from '../../../sources/find-root.ts';
import { hashedRefs } from '../refs.ts';
import { BUNDLE_SIGNERS, isBundle } from '../signing/bundle-folder.ts';
import { CANONICAL_SUFFIX } from '../signing/manifest-signature.ts';
import { type DocumentRole, parseLinkPath } from '../signing/statement.ts';
import { readChain } from './chain.ts';
import { readDocument } from './documents.ts';

/** A bundle's records must not be checked against the files of a folder around the bundle. */
export function rootOfBundle(file: string): string | undefined {
  const ancestors = [...ancestorsFrom(dirname(file))];
  const hasSigners = (folder: string): boolean =>
    Boolean(statIfPresent(join(folder, BUNDLE_SIGNERS)));
  // Only a bundle has this copy of a manifest, so it tells even where the README is gone.
  const hasCopy = statIfPresent(`${file}${CANONICAL_SUFFIX}`);
  return ancestors.find(hasCopy ? hasSigners : isBundle);
}

/** Gives the folder from which the last statement of `creation` names this file in that role. */
function rootInStatement(creation: string, role: DocumentRole, file: string): string | undefined {
  const { links } = readChain({ root: dirname(creation), path: basename(creation) }, NOBODY);
  const path = normaliseRef(links.at(-1)?.statement.files[role].path ?? '/');
  const root = path && join(file, ...path.split('/').map(() => '..'));
  return root && join(root, path) === file ? root : undefined;
}

/** A manifest's signature names no path, but the statement of a creation record beside it does. */
function rootOfSigning(file: string): string | undefined {
  const folder = dirname(file);
  const creations = new Set(
    readdirSync(folder).flatMap((name) => parseLinkPath(name)?.record ?? []),
  );
  return (
    rootInStatement(file, 'creation', file) ??
    [...creations]
      .map((name) => rootInStatement(join(folder, name), 'manifest', file))
      .find(Boolean)
  );
}

/** A link that leads outside counts too, or its file would seem absent from a narrower root. */
function rootOfHeldFiles(file: string): string | undefined {
  const folder = dirname(file);
  const manifest = readDocument({ root: folder, path: basename(file) });
  const paths = (manifest ? hashedRefs(manifest) : [])
    .flatMap(({ target }) => normaliseRef(target) ?? [])
    .filter((path) => !statIfPresent(join(folder, path)));
  return ancestorsFrom(folder).find((each) =>
    paths.some((path) => statIfPresent(join(each, path))),
  );
}

export function rootOnDisk(file: string): string | undefined {
  return rootOfSigning(file) ?? rootOfHeldFiles(file);
}
