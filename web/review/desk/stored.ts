const prefixOf = (userId: string) => `quiddity/${userId}/`;

/** A value that this browser keeps for one user. It is read anew each time, since tabs share it. */
export function stored<Value>(userId: string, name: string, initial: Value) {
  const key = prefixOf(userId) + name;
  return {
    get: (): Value => JSON.parse(localStorage.getItem(key) ?? 'null') ?? initial,
    set: (value: Value) => localStorage.setItem(key, JSON.stringify(value)),
  };
}

export function forgetUser(userId: string) {
  for (const key of Object.keys(localStorage))
    if (key.startsWith(prefixOf(userId))) localStorage.removeItem(key);
}
