// Knowledge bases are also read with PyYAML, whose syntax is not quite the `yaml` package's.
import {
  Composer,
  CST,
  type Document,
  type DocumentOptions,
  Lexer,
  type ParseOptions,
  Parser,
  parseDocument,
  type SchemaOptions,
} from 'yaml';

type Options = ParseOptions & DocumentOptions & SchemaOptions;

/** The package keeps these private, so the tests of continued lines guard an upgrade of it. */
interface LexerInternals {
  indentNext: number;
  parseQuotedScalar(): Generator<string, unknown>;
  parseFlowCollection(): Generator<string, unknown>;
}

/** PyYAML lets what is in quotes or brackets go on at any indentation. The package has no such option. */
function lenientLexer(): Lexer {
  const lexer = new Lexer();
  const internals = lexer as unknown as LexerInternals;
  for (const name of ['parseQuotedScalar', 'parseFlowCollection'] as const) {
    const strict = internals[name].bind(lexer);
    internals[name] = function* () {
      const { indentNext } = internals;
      internals.indentNext = 0;
      const next = yield* strict();
      internals.indentNext = indentNext;
      return next;
    };
  }
  return lexer;
}

function* lenientTokens(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of lenientLexer().lex(text)) yield* parser.next(lexeme);
  yield* parser.end();
}

const SLIPS_OF_INDENTATION = ['MISSING_CHAR', 'BAD_INDENT'];

/** Broken text gets the strict parser's errors, which mark the line where a quote was left open. */
export function parseLikePyyaml(text: string, options: Options): Document.Parsed {
  const strict = parseDocument(text, options);
  if (!strict.errors.some(({ code }) => SLIPS_OF_INDENTATION.includes(code))) return strict;
  const [lenient, second] = new Composer(options).compose(lenientTokens(text), true, text.length);
  return lenient && !second && lenient.errors.length === 0 ? lenient : strict;
}

const ZERO_WIDTH_LEXEMES: string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];
const MAY_HOLD_TABS = ['comment', 'single-quoted-scalar', 'double-quoted-scalar'];

/** Gives the offset of the first tab that is outside quotes, comments and the text of a block. */
export function firstBareTab(text: string): number | undefined {
  if (!text.includes('\t')) return undefined;
  let offset = 0;
  let isScalar = false;
  let isInBlock = false;
  for (const lexeme of lenientLexer().lex(text)) {
    if (ZERO_WIDTH_LEXEMES.includes(lexeme)) {
      isScalar = lexeme === CST.SCALAR;
      continue;
    }
    const type = CST.tokenType(lexeme) ?? '';
    const isAllowed = isScalar ? isInBlock : MAY_HOLD_TABS.includes(type);
    if (!isAllowed && lexeme.includes('\t')) return offset + lexeme.indexOf('\t');
    isInBlock = !isScalar && (isInBlock || type === 'block-scalar-header');
    isScalar = false;
    offset += lexeme.length;
  }
  return undefined;
}
