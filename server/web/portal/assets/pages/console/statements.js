// Finds the statement at the cursor. The server splits whatever it is sent, so this only chooses what to send.

/** Comments, then quoted texts and names (which may be unfinished), words and single marks. */
const TOKEN = /(?<comment>(?:--(?=\s|$)|#).*|\/\*(?!!)[^]*?(?:\*\/|$))|'(?:[^'\\]|\\[^])*'?|"(?:[^"\\]|\\[^])*"?|`[^`]*`?|[\w$]+|\S/g;

/** @param {string} text */
export const tokensOf = (text) => [...text.matchAll(TOKEN)].filter((token) => !token.groups?.comment);

/**
 * Where each statement begins and ends, with its semicolon.
 * @param {string} text
 */
function splitStatements(text) {
  /** @type {{from: number, to: number}[]} */
  const statements = [];
  let ended = true;
  let inEventBody = false;
  let previous = "";
  for (const token of tokensOf(text)) {
    const word = token[0].toUpperCase();
    if (ended && word === ";") continue;
    if (ended) statements.push({ from: token.index, to: 0 });
    statements[statements.length - 1].to = token.index + token[0].length;
    if (word === "BEGIN" && previous === "DO") inEventBody = true;
    if (word === "END" && [";", "BEGIN"].includes(previous)) inEventBody = false;
    ended = word === ";" && !inEventBody;
    previous = word;
  }
  return statements;
}

/**
 * The statement that touches the cursor. Between two, it is the one that ended on the cursor's line, or the one below
 * the cursor's comment, or else the one above.
 * @param {string} text
 * @param {number} cursor
 * @returns {{from: number, to: number} | undefined}
 */
export function statementAt(text, cursor) {
  const statements = splitStatements(text);
  const before = statements.findLast(({ from }) => from <= cursor);
  const after = statements.find(({ from }) => from > cursor);
  if (!before || !after) return before ?? after;
  const onItsLine = !text.slice(before.to, cursor).includes("\n");
  const onBlankLine = /\n[ \t]*$/.test(text.slice(0, cursor)) && /^[ \t]*\n/.test(text.slice(cursor));
  return onItsLine || onBlankLine ? before : after;
}

/**
 * Whether a statement looks like a query. It decides only which buttons are offered: the server refuses a write.
 * @param {string} sql
 */
export const isQuery = (sql) => /^(SELECT|WITH|TABLE|VALUES|\()$/i.test(tokensOf(sql)[0]?.[0] ?? "");
