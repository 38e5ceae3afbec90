import { parentPointer } from '#shared/json/pointer.ts';
import type { JsonObject } from '#shared/json/value.ts';
import type { Problem } from './problem.ts';
import type { CheckContext, Report, Rule } from './rule.ts';
import { type SchemaSet, schemaViolations } from './schemas.ts';

export interface Checks {
  schemas?: SchemaSet;
  rules: Rule[];
}

interface ParsedRecord {
  text: string;
  value: JsonObject;
  /** Reading the text has found these already. */
  problems: Problem[];
}

/** Remembers the places that a finding has put in doubt. */
class SpoiledPlaces {
  readonly #places = new Set<string>();
  readonly #parents = new Set<string>();

  add(pointer: string): void {
    this.#places.add(pointer);
    for (let at = pointer; at !== ''; at = parentPointer(at)) this.#parents.add(at);
  }

  isSound = (pointer: string): boolean => {
    if (this.#places.size === 0) return true;
    for (let at = pointer; at !== ''; at = parentPointer(at)) {
      if (this.#places.has(at)) return false;
    }
    return !this.#parents.has(pointer);
  };
}

function attributed(violation: Problem, { schemas, rules }: Checks): Problem {
  const rule = rules.find(({ names }) => names?.test(violation.pointer))?.id ?? violation.rule;
  return { ...violation, rule, severity: schemas?.isLenient ? 'warning' : violation.severity };
}

/** Runs the schema and then each rule in order. */
export function checkRecord(
  record: ParsedRecord,
  checks: Checks,
  checkContext: CheckContext,
): Problem[] {
  const problems = [...record.problems];
  const spoiled = new SpoiledPlaces();
  const { isSound } = spoiled;

  const violations = checks.schemas ? schemaViolations(checks.schemas, record.value) : [];
  const alreadyReported = new Set(problems.map(({ pointer }) => pointer));
  for (const pointer of alreadyReported) spoiled.add(pointer);
  for (const { problem, spoils } of violations) {
    if (!alreadyReported.has(problem.pointer)) problems.push(attributed(problem, checks));
    for (const pointer of spoils) spoiled.add(pointer);
  }

  const { value, text } = record;
  const context = { ...checkContext, record: value, text, isSound, report: (_: Report) => {} };
  for (const rule of checks.rules) {
    if (!rule.reads.every(isSound)) continue;
    context.report = ({ severity = 'error', ...found }) => {
      problems.push({ rule: rule.id, ...found, severity });
      if (rule.spoils) spoiled.add(found.pointer);
    };
    rule.check?.(context);
  }
  return problems;
}
