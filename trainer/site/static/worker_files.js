// A worker's files, which are only in its memory: the program, and a copy of the player's own.

export const HOME = "/home/player";

const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));
let held = new Set();

function interleave(content) {
  const [split, odd] = [content.slice(), Math.ceil(content.length / 2)];
  for (let at = 0; at < content.length; at += 1) content[at] = split[(at >> 1) + (at & 1) * odd];
}

/** Installs what `_packed` in runtime.py made. */
export function unpack(python, buffer) {
  const bytes = new Uint8Array(buffer);
  const root = python.runPython("import site; site.getsitepackages()[0]");
  let at = bytes.indexOf(10) + 1;
  for (const [name, size, isSplit] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    python.FS.mkdirTree(folderOf(`${root}/${name}`));
    const content = bytes.subarray(at, (at += size));
    if (isSplit) interleave(content);
    python.FS.writeFile(`${root}/${name}`, content, { canOwn: true });
  }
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
