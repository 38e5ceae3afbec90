// Reads the times of an allowed_signers line, in each way that a version of OpenSSH does.
import { quote } from '#shared/wording.ts';
import { Malformed } from './wire.ts';

const TIME = /^(\d{4})(\d\d)(\d\d)(?:([01]\d|2[0-3])(\d\d)(\d\d)?)?(Z|UTC)?$/i;
/** OpenSSH reads a rule such as CET-1CEST, and Node takes it for UTC. */
const ZONE_AS_RULE = /^[^/]*\d/;
const MINUTE = 60_000;

/** Gives the minutes by which the clocks are behind UTC in January and in July. */
const offsetsIn = (year: number): number[] =>
  [0, 6].map((month) => new Date(year, month).getTimezoneOffset());

/** The time zone database takes Irish summer time for the standard, and the winter for the exception. */
function standardOffsetIn(year: number): number {
  const isIrish = new Intl.DateTimeFormat().resolvedOptions().timeZone === 'Europe/Dublin';
  return isIrish ? Math.min(...offsetsIn(year)) : Math.max(...offsetsIn(year));
}

/** Without a Z it is local time, in which some versions heed summer time and others do not. */
export function readingsOfTime(value: string): number[] {
  const [, year, month, day, hour = '00', minute = '00', second = '00', zone] =
    TIME.exec(value) ?? [];
  if (year && !zone && ZONE_AS_RULE.test(process.env.TZ ?? ''))
    throw new Malformed(`${quote(value)} is a local time, and TZ names no zone. End it with Z`);
  const written = `${year}-${month}-${day}T${hour}:${minute}:${second}`;
  const inUtc = Date.parse(`${written}Z`);
  const readings = zone
    ? [inUtc]
    : [Date.parse(written), inUtc + standardOffsetIn(Number(year)) * MINUTE];
  if (!readings.every((time) => time > 0))
    throw new Malformed(`${quote(value)} is not a time like 20270101Z`);
  return readings;
}
