"""With --site, the browser tests run against the static site, and the progress that they see is the browser's."""

import base64
from contextlib import contextmanager

from trainer.storage import Progress

_STORE = """async ([name, given]) => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const opening = indexedDB.open("euchre", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await done(opening);
  const files = database.transaction("files", "readwrite").objectStore("files");
  if (given) {
    files.put(Uint8Array.fromBase64(given), name);
    files.put({ ...(await done(files.get(""))), [name]: crypto.randomUUID() }, "");
  }
  const bytes = await done(files.get(name));
  database.close();
  return bytes?.toBase64();
}"""
_CALL = """async ([path, body]) => {
  const { call } = await import(new URL("../js/api.js", document.querySelector("script[src]").src));
  return call(path, body ?? undefined);
}"""


def call(page, path, body=None):
    return page.evaluate(_CALL, [path, body])


class BrowserProgress(Progress):
    """Each transaction copies the file out of the browser first, and back afterwards."""

    def __init__(self, folder=None):
        super().__init__(folder)
        self._page = None

    def attach(self, page):
        """`page` is open on the site's host."""
        is_first, self._page = self._page is None, page
        if is_first and self.path.exists():
            self._push()

    def _push(self):
        if self._page:
            self._page.evaluate(_STORE, [self.path.name, base64.b64encode(self.path.read_bytes()).decode()])

    def _pull(self):
        if not self._page:
            return
        call(self._page, "terms", {})  # any call of Python's stores the answers given before it started
        if content := self._page.evaluate(_STORE, [self.path.name, None]):
            self.folder.mkdir(parents=True, exist_ok=True)
            self.path.write_bytes(base64.b64decode(content))

    @contextmanager
    def reading(self):
        self._pull()
        with super().reading() as db:
            yield db

    @contextmanager
    def writing(self):
        self._pull()
        with super().writing() as db:
            yield db
        self._push()
