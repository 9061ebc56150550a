// Splits Objective-C into coloured pieces. It only has to look right, also on half-typed code.

const keywords = `BOOL Class IMP NO NULL Nil SEL YES _cmd __block __strong __weak break case char const continue default do
double else enum extern float for goto id if in inline instancetype int long nil return self short signed sizeof static
struct super switch typedef union unsigned void volatile while`.split(/\s/);

// Each kind is a class of style.css. The first that matches at a place wins.
const kinds = {
  comment: /\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))/,
  string: /@?"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'/,
  directive: /^[ \t]*#[ \t]*\w+(?:[ \t]*<.*?>)?/,
  keyword: new RegExp(`@[a-z]\\w*|\\b(?:${keywords.join("|")})\\b`),
  number: /\b\d[\w.]*/,
  function: /\b[A-Za-z_]\w*(?=\()/,
  type: /\b[A-Z]\w*/,
  plain: /\w+|[^]/,
};
const names = Object.keys(kinds);
const piece = new RegExp(Object.values(kinds).map(kind => `(${kind.source})`).join("|"), "gm");

/**
 * Returns the pieces of some of a text's lines.
 * @param {string} text
 * @param {number} first the index of a line
 * @param {number} count
 */
export function colour(text, first, count) {
  /** @type {{ kind: string, text: string }[][]} */
  const lines = Array.from({ length: count }, () => []);
  let line = -first;
  for (const match of text.matchAll(piece)) {
    for (const [i, part] of match[0].split("\n").entries()) {
      if (i > 0) line++;
      if (line >= count) return lines;
      if (line < 0) continue;
      const kind = names[match.findLastIndex(Boolean) - 1], last = lines[line].at(-1);
      if (last?.kind === kind) last.text += part;
      else lines[line].push({ kind, text: part });
    }
  }
  return lines;
}
