export const MAX_RECORD_BYTES = 32 * 1024 * 1024;
export const MAX_NESTING = 200;
export const MAX_ALIASES = 100;
/** This limits one test of one pattern in a user's schema. */
export const MAX_PATTERN_MS = 500;
/** On one record, a user's schema may follow this many refs, and then each ref this often for each value that it comes to. */
export const FREE_SCHEMA_STEPS = 100_000;
export const SCHEMA_STEPS_PER_REF = 10;
/** These limit a regular expression in a query: its characters, and its time on one record. */
export const MAX_QUERY_PATTERN_LENGTH = 1000;
export const MAX_QUERY_PATTERN_MS = 2000;
/** This limits the records that go by one name, such as the rows of one session. */
export const MAX_NAMESAKES = 5000;
/** These limit a Parquet file's footer, and the pages that one of its rows needs, once unpacked. */
export const MAX_PARQUET_FOOTER_BYTES = 32 * 1024 * 1024;
export const MAX_PARQUET_PAGE_BYTES = 384 * 1024 * 1024;
/** A zip archive may unpack to this many bytes, or to this many times its size if that is more. */
export const FREE_UNPACKED_BYTES = 1024 * 1024 * 1024;
export const MAX_UNPACKING_RATIO = 100;
export const MAX_ARCHIVE_ENTRIES = 500_000;
/** A workbook's shared texts, styles and merged cells are all read before its first row. */
export const MAX_SHARED_TEXT_BYTES = 256 * 1024 * 1024;
export const MAX_WORKBOOK_ITEMS = 4_000_000;
export const MAX_SHEET_COLUMNS = 2000;
/** This limits what is held of one sample of an evaluation log, which leaves out its events. */
export const MAX_SAMPLE_LENGTH = 128 * 1024 * 1024;
