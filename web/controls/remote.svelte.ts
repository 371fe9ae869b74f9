/** Something that the server gives or does, with the state to show meanwhile. Only the latest run counts. */
export class Remote<Value = void> {
  value = $state.raw<Value>();
  error = $state('');
  busy = $state(false);
  #latest?: Promise<Value>;

  constructor(work?: Promise<Value>) {
    if (work) void this.run(work);
  }

  /** Whether the work succeeded. */
  async run(work: Promise<Value>): Promise<boolean> {
    this.#latest = work;
    this.busy = true;
    this.error = '';
    const [outcome] = await Promise.allSettled([work]);
    if (this.#latest !== work) return false;
    this.busy = false;
    if (outcome.status === 'fulfilled') this.value = outcome.value;
    else this.error = outcome.reason.message;
    return outcome.status === 'fulfilled';
  }
}
