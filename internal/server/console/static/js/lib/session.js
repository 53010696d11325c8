// The key is kept in sessionStorage: it survives a reload, and goes when the tab closes.

const item = "laurel.key";

export function storedKey() {
  return sessionStorage.getItem(item) ?? "";
}

/** @param {string} key */
export function storeKey(key) {
  sessionStorage.setItem(item, key);
}

export function forgetKey() {
  sessionStorage.removeItem(item);
}
