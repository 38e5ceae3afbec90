import Sqlite from 'better-sqlite3';
import { connectToRead } from '../store/connection.ts';
import { MIGRATIONS } from '../store/migrations/index.ts';
import { pack } from '../store/packed-text.ts';
import { Texts } from '../store/texts.ts';

const FIRST_TABLES = [
  'roots',
  'files',
  'records',
  'log',
  'revisions',
  'tags',
  'refs',
  'undo_steps',
];

/** A workspace in the first format, which kept events as support documents, without their ids. */
export function inFirstFormat(from, path) {
  const database = new Sqlite(path);
  database.exec(`${MIGRATIONS[0]}; PRAGMA user_version = 1; PRAGMA application_id = ${0x57696e6e}`);
  database.prepare('ATTACH ? AS present').run(from);
  // That format had no blocks, so each text is packed by itself.
  const present = connectToRead(from);
  const texts = new Texts(present);
  database.function('alone', (body) => pack(texts.read(body)));
  for (const table of FIRST_TABLES) {
    const columns = database
      .pragma(`main.table_info(${table})`)
      .map(({ name }) => name)
      .filter((name) => name !== 'arrival');
    const values = columns.map((name) => (name === 'body' ? 'alone(body)' : name));
    database.exec(`INSERT INTO main.${table} (${columns}) SELECT ${values} FROM present.${table}`);
  }
  present.close();
  database.exec(
    "UPDATE main.records SET kind = 'support-document', own_id = NULL, source_id = NULL, id = 'row ' || key WHERE kind = 'event-record'",
  );
  database.close();
  return path;
}
