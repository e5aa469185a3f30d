// Files and folders that are dropped on the page or chosen in it. A record is `{file, name, isInFolder}`.

const promised = (ask) => new Promise(ask);

async function entriesIn(folder) {
  const reader = folder.createReader();
  const entries = [];
  // A reader hands over a hundred at a time.
  for (let some; (some = await promised((...ends) => reader.readEntries(...ends))).length;) entries.push(...some);
  return entries.filter(({ name }) => !name.startsWith("."));
}

async function recordsIn(entry) {
  if (entry.isDirectory) return (await Promise.all((await entriesIn(entry)).map(recordsIn))).flat();
  const file = await promised((...ends) => entry.file(...ends));
  return [{ file, name: entry.fullPath.slice(1), isInFolder: true }];
}

export const chosenRecords = (files) =>
  [...files].map((file) => ({
    file,
    name: file.webkitRelativePath || file.name,
    isInFolder: !!file.webkitRelativePath,
  }));

/** `onDrop` gets a function that finds the records. */
export function acceptDrops(root, signal, onDrop) {
  const listen = (type, handler) => addEventListener(type, handler, { signal });
  listen("dragover", (event) => {
    event.preventDefault();
    root.classList.add("is-dragging");
  });
  listen("dragleave", () => root.classList.remove("is-dragging"));
  listen("drop", (event) => {
    root.classList.remove("is-dragging");
    // The items can be asked for only during the event.
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    const found = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    if (!found.length) return;
    event.preventDefault();
    const read = ([entry, file]) => (entry?.isDirectory ? recordsIn(entry) : chosenRecords([file]));
    onDrop(async () => (await Promise.all(found.map(read))).flat());
  });
}
