// A worker's files, which are only in its memory: the program, and a copy of the player's own.

export const HOME = "/home/player";
const READ_AHEAD = 2 ** 19;

const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));
let held = new Set();

/** Gives a function that reads the next so many bytes. A large file is read straight into place, with no copy. */
function readerOf(blob) {
  let [at, rest] = [0, new Uint8Array()];
  return async (size) => {
    if (size > rest.length) rest = new Uint8Array(await blob.slice(at, at + Math.max(size, READ_AHEAD)).arrayBuffer());
    const bytes = size >= READ_AHEAD ? rest : rest.slice(0, size);
    [at, rest] = [at + size, rest.subarray(size)];
    return bytes;
  };
}

/** Reads what `_packed` in runtime.py made. Each file has memory of its own, which removing it gives back. */
export async function unpacked(blob) {
  const [read, files] = [readerOf(blob), new Map()];
  const listing = await read(new DataView((await read(4)).buffer).getUint32(0));
  for (const [name, size] of JSON.parse(new TextDecoder().decode(listing))) files.set(name, await read(size));
  return files;
}

export function install(python, files) {
  const root = python.runPython("import site; site.getsitepackages()[0]");
  for (const [name, content] of files) {
    python.FS.mkdirTree(folderOf(`${root}/${name}`));
    python.FS.writeFile(`${root}/${name}`, content, { canOwn: true });
  }
  files.clear();
  python.runPython("import sys; sys.path_importer_cache.clear()");
}

/** `files` maps paths to their bytes, or to null for one that is gone. A time of 0 marks a file as not written since. */
export function putFiles(FS, files) {
  for (const [name, bytes] of files) {
    const path = `${HOME}/${name}`;
    if (bytes) {
      FS.mkdirTree(folderOf(path));
      FS.writeFile(path, bytes, { canOwn: true });
      FS.utime(path, 0, 0);
      held.add(name);
    } else if (held.delete(name)) FS.unlink(path);
  }
}

function* filesIn(FS, folder) {
  for (const entry of FS.readdir(`${HOME}/${folder}`).filter((each) => each !== "." && each !== "..")) {
    const { mode, mtime } = FS.stat(`${HOME}/${folder}${entry}`);
    if (FS.isDir(mode)) yield* filesIn(FS, `${folder}${entry}/`);
    else yield [folder + entry, Number(mtime) !== 0];
  }
}

/** What has been written or removed since the last look, in the form that `putFiles` takes. */
export function takeWritten(FS) {
  const found = new Map(filesIn(FS, ""));
  const written = new Map([...held].filter((name) => !found.has(name)).map((name) => [name, null]));
  for (const [name, isWritten] of found) {
    if (!isWritten) continue;
    written.set(name, FS.readFile(`${HOME}/${name}`));
    FS.utime(`${HOME}/${name}`, 0, 0);
  }
  held = new Set(found.keys());
  return written;
}
