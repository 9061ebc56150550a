// A project, as package project defines it, and the two ways in which one arrives from outside: files and links.

/** @typedef {{ name: string, library: string, text: string }} SourceFile */
/** @typedef {{ title: string, files: SourceFile[], arc: boolean, merge: boolean, trace: string }} Project */

const maxBytes = 2 << 20, maxFiles = 500;
const tooLarge = `A program can have up to ${maxFiles} files and 2 MB.`;

/**
 * @param {string} title
 * @param {SourceFile[]} files
 * @returns {Project}
 */
export const newProject = (title, files) => ({ title, files, arc: true, merge: false, trace: "" });

/** @param {SourceFile} file */
export const isCompiled = file => /\.[mc]$/.test(file.name);

/**
 * Throws unless a file may have this name beside the others. A Mac's file names ignore case.
 * @param {string} name
 * @param {SourceFile[]} others
 */
export function checkName(name, others) {
  if (!/.\.([mch]|pch)$/.test(name)) throw new Error(`“${name}” is no Objective-C file: a name must end in .m, .c, .h or .pch.`);
  if (others.some(file => file.name.toLowerCase() === name.toLowerCase())) throw new Error(`There is a file named “${name}” already.`);
}

/** @param {string} text */
const withNewlines = text => text.replace(/\r\n?/g, "\n");

/**
 * Reads all of the chosen files, or throws.
 * @param {File[]} chosen
 * @param {SourceFile[]} others the files that they are to join
 */
export async function readFiles(chosen, others) {
  if (chosen.length + others.length > maxFiles || chosen.reduce((sum, file) => sum + file.size, 0) > maxBytes) throw new Error(tooLarge);
  /** @type {SourceFile[]} */
  const files = [];
  for (const file of chosen) {
    checkName(file.name, [...others, ...files]);
    const bytes = await file.arrayBuffer();
    try {
      files.push({ name: file.name, library: "", text: withNewlines(new TextDecoder("utf-8", { fatal: true }).decode(bytes)) });
    } catch {
      throw new Error(`“${file.name}” is not UTF-8. It was probably saved in another encoding: save it as UTF-8, and open it again.`);
    }
  }
  return files;
}

/**
 * Returns the project that some JSON holds, or throws. A link may hold anything.
 * @param {string} json
 * @returns {Project}
 */
export function parse(json) {
  const { title, files, arc, merge, trace } = JSON.parse(json);
  const text = (/** @type {unknown} */ value) => {
    if (typeof value !== "string") throw new TypeError("not a project");
    return value;
  };
  if (!Array.isArray(files) || files.length === 0) throw new TypeError("not a project");
  if (files.length > maxFiles) throw new RangeError(tooLarge);
  return {
    title: text(title), arc: Boolean(arc), merge: Boolean(merge), trace: text(trace),
    files: files.map(file => ({ name: text(file.name), library: text(file.library), text: withNewlines(text(file.text)) })),
  };
}

/**
 * Returns a project as text for an address: its JSON, deflated, in URL-safe base64.
 * @param {Project} project
 */
export async function encode(project) {
  const json = new Blob([JSON.stringify(project)]);
  if (json.size > maxBytes) throw new Error(tooLarge);
  const bytes = new Uint8Array(await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer());
  return btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} code what encode returned */
export async function decode(code) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, out) {
      if ((size += chunk.length) <= maxBytes) out.enqueue(chunk);
      else out.terminate();
    },
  });
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), letter => letter.charCodeAt(0));
    return parse(await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).text());
  } catch (error) {
    throw new Error(size > maxBytes || error instanceof RangeError ? tooLarge : "This link holds no whole program. It may have been cut short.");
  }
}
