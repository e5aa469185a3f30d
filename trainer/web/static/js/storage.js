// The browser's storage can be full or switched off; then the page simply forgets.

export function recall(key, fallback = null, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(`euchre.${key}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(key, value, store = "localStorage") {
  try {
    window[store].setItem(`euchre.${key}`, JSON.stringify(value));
  } catch {
    // Nothing kept here is needed to go on.
  }
}
