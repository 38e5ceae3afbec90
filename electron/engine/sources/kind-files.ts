// Finds the kind files and rubrics that apply to some sources: those among them, and those beside them.

import { dirname, join } from 'node:path';
import { RUBRIC_SUFFIX } from '#shared/rubrics/rubric.ts';
import { KIND_FILES, Kinds } from '../families/index.ts';
import { STANDARD_INPUT } from '../files/paths.ts';
import { isFault } from '../files/record-text.ts';
import { pathsBeside } from './listers.ts';
import { type SourceFile, scanFile } from './scan.ts';

function filesEndingIn(suffix: string, files: SourceFile[]): SourceFile[] {
  const looked = new Set<string>();
  const found = files.flatMap(({ root, path, reached }) => {
    const isNewFolder =
      reached === 'named' && looked.size < looked.add(dirname(join(root, path))).size;
    const beside = isNewFolder && path !== STANDARD_INPUT ? pathsBeside(root, path, suffix) : [];
    return [...(path.toLowerCase().endsWith(suffix) ? [path] : []), ...beside].map(
      (each): SourceFile => ({ root, path: each, reached: 'found' }),
    );
  });
  return [...new Map(found.map((file) => [join(file.root, file.path), file])).values()];
}

export const kindFilesFor = (files: SourceFile[]): SourceFile[] =>
  KIND_FILES ? filesEndingIn(KIND_FILES.suffix, files) : [];

export const rubricFilesFor = (files: SourceFile[]): SourceFile[] =>
  filesEndingIn(RUBRIC_SUFFIX, files);

export async function kindsFor(files: SourceFile[]): Promise<Kinds> {
  const values = [];
  for (const file of kindFilesFor(files)) {
    for await (const part of scanFile(file))
      if (!isFault(part) && part.loaded.isJson) values.push(part.loaded.value);
  }
  return new Kinds(values);
}
