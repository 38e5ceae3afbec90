// Checks any JSON or YAML file against a schema that the user names.
import { readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { WinnowError } from '#shared/errors.ts';
import { type FileFinding, isError } from '#shared/findings.ts';
import { asText, isObject, type Json, type JsonObject } from '#shared/json/value.ts';
import { withLineFeeds } from '#shared/markdown.ts';
import type { ValidationReport } from '#shared/reports.ts';
import { TEXT_START } from '#shared/text.ts';
import { isJsonName } from '../files/formats/index.ts';
import {
  realFolder,
  realPath,
  rootRelative,
  STANDARD_INPUT,
  statIfPresent,
} from '../files/paths.ts';
import { decodeText } from '../files/plain-text.ts';
import { openRows } from '../files/record-file.ts';
import { isFault, type RecordText } from '../files/record-text.ts';
import { unavailable } from '../files/system-errors.ts';
import { fileBytes } from '../files/text-stream.ts';
import { walk } from '../files/walk.ts';
import type { Job } from '../job.ts';
import { MAX_RECORD_BYTES } from '../limits.ts';
import { readYamlFile } from '../markdown/yaml-file.ts';
import type { SourceRequest } from '../sources/plan.ts';
import { faultFinding, fileFindings } from '../sources/reporting.ts';
import { readFault } from '../sources/scan.ts';
import { describeBroken, jsonSchema, violationsOf } from '../validation/json-schema.ts';
import type { Problem } from '../validation/problem.ts';
import { readJson } from '../validation/read-json.ts';
import { BrokenSchema } from '../validation/schema-parts.ts';
import {
  isAbsoluteRef,
  loadSchemaFiles,
  refuseUnreadable,
  type SchemaFile,
} from '../validation/schema-refs.ts';

const isYaml = (name: string): boolean => /\.ya?ml$/i.test(name);

function readWhole(path: string): string {
  if (statSync(path).size > MAX_RECORD_BYTES)
    throw new Error(`it is larger than the limit of ${MAX_RECORD_BYTES / 2 ** 20} MiB`);
  return withLineFeeds(decodeText(readFileSync(path)));
}

function readSchemaFile(path: string): JsonObject {
  const text = readWhole(path);
  const { value, problems } = (isYaml(path) ? readYamlFile(text)[0] : readJson(text)) ?? {
    problems: [],
  };
  refuseUnreadable(path, text, problems);
  if (typeof value === 'boolean') return value ? {} : { not: {} };
  if (!isObject(value)) throw new BrokenSchema(`${path} is not an object`);
  return value;
}

/** A relative ref leads to a file beside the schema. Under an `$id`, that file's URI goes by it. */
function fileBeside(target: string, from: SchemaFile, { $id }: JsonObject): SchemaFile | undefined {
  if (target === '' || isAbsoluteRef(target)) return undefined;
  const base = URL.parse(asText($id), from.uri)?.href ?? from.uri;
  const uri = URL.parse(target, base)?.href;
  const path = fileURLToPath(new URL(target, pathToFileURL(from.path)));
  return uri && statIfPresent(path)?.isFile() ? { path, uri } : undefined;
}

/** Gives the schema and the files that it refers to, by their URI. */
export function readSchemaFiles(given: string): Map<string, JsonObject> {
  try {
    const path = realPath(given);
    const main = { path, uri: pathToFileURL(path).href };
    return loadSchemaFiles(main, { read: readSchemaFile, locate: fileBeside });
  } catch (error) {
    throw error instanceof BrokenSchema
      ? new WinnowError('usage', describeBroken(error))
      : unavailable(`"${given}" cannot be read`, error);
  }
}

type CheckedFile = FileFinding[] | { fault: FileFinding };

class SchemaCheck {
  readonly #schema: ReturnType<typeof jsonSchema>;
  /** The schema is for one record, so each item of a list is held to it. */
  readonly #isForObjects: boolean;

  constructor(path: string) {
    const files = readSchemaFiles(path);
    this.#schema = jsonSchema(files);
    if (this.#schema instanceof BrokenSchema) throw this.#schema;
    this.#isForObjects = this.#schema
      .partsAt([], { isCertain: true })
      .some(({ type }) => type === 'object');
  }

  async *inFile(
    file: string,
    path: string,
    { input = [], options }: SourceRequest,
  ): AsyncGenerator<CheckedFile> {
    try {
      if (isYaml(file)) return yield* this.#inYaml(readWhole(file), path);
      const bytes = file === STANDARD_INPUT ? input : fileBytes(file);
      const { parts } = await openRows(bytes, file, {
        ...options,
        splitsLists: this.#isForObjects,
      });
      for await (const part of parts)
        yield isFault(part) ? { fault: faultFinding(path, part) } : this.#inJson(part, path);
    } catch (error) {
      if (error instanceof BrokenSchema) throw error;
      yield { fault: faultFinding(path, readFault(error)) };
    }
  }

  #problemsOf(value: Json | undefined, own: Problem[], text?: string): Problem[] {
    return own.length > 0 ? own : violationsOf(this.#schema, value ?? null, text);
  }

  #inJson(piece: RecordText, path: string): FileFinding[] {
    const { value, problems } = readJson(piece.text);
    return fileFindings(path, piece, this.#problemsOf(value, problems, piece.text));
  }

  *#inYaml(text: string, path: string): Generator<CheckedFile> {
    for (const { value, problems, place } of readYamlFile(text)) {
      const isList = this.#isForObjects && Array.isArray(value) && problems.length === 0;
      const items = isList
        ? value.map((item, index) => ({ item, at: `/${index}` }))
        : [{ item: value, at: '' }];
      for (const { item, at } of items) {
        const found = this.#problemsOf(item, problems).map((each) => ({
          ...each,
          pointer: at + each.pointer,
          fix: undefined,
        }));
        yield fileFindings(path, { text, origin: TEXT_START }, place(found));
      }
    }
  }
}

function filesAt(given: string, schema: string): string[] {
  if (given === STANDARD_INPUT) return [given];
  const path = realPath(given);
  if (!statSync(path).isDirectory()) return [path];
  return [...walk(path, path, (name) => isJsonName(name) || isYaml(name))].flatMap((entry) =>
    entry.type !== 'skipped' && entry.path !== schema ? [entry.path] : [],
  );
}

async function checkAll(
  request: SourceRequest,
  schema: string,
  job: Job,
): Promise<ValidationReport> {
  const { paths, root } = request;
  const findings: FileFinding[] = [];
  let records = 0;
  const check = new SchemaCheck(schema);
  const files = [...new Set(paths)].flatMap((given) =>
    filesAt(given, realPath(schema)).map((file) => ({
      file,
      path: file === STANDARD_INPUT ? file : rootRelative(baseOf(given, root), file),
    })),
  );
  for (const { file, path } of files) {
    for await (const checked of check.inFile(file, path, request)) {
      for (const finding of 'fault' in checked ? [checked.fault] : checked) findings.push(finding);
      if (!('fault' in checked)) records += 1;
      await job.yieldAndReport({ label: 'Checking records', done: records });
    }
  }
  const errors = findings.filter(isError).length;
  return { records, errors, warnings: 0, findings, syntaxOnly: 0, skipped: 0 };
}

/** A broken schema says nothing of the data, so it ends the check and is no finding. */
export function validateBySchema(
  request: SourceRequest,
  schema: string,
  job: Job,
): Promise<ValidationReport> {
  return checkAll(request, schema, job).catch((error) => {
    throw error instanceof BrokenSchema ? new WinnowError('usage', describeBroken(error)) : error;
  });
}

function baseOf(given: string, root: string | undefined): string {
  if (root !== undefined) return realFolder(root);
  return statSync(given).isDirectory() ? realPath(given) : dirname(realPath(given));
}
