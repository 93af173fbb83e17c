/** The one forecast or search that the server runs for this connection. */

/** @import { Table } from "../table.mjs" */

export class Job {
  running = false;
  error = "";

  /** @type {number | null} */
  #number = null;
  #turn = 0;
  /** @type {(progress: WC.Progress) => void} */
  #take = () => {};
  #table;
  #changed;
  #stops;

  /**
   * @param {Table} table
   * @param {() => void} changed
   */
  constructor(table, changed) {
    this.#table = table;
    this.#changed = changed;
    this.#stops = [
      table.transport.on("forecast.progress", (progress) => {
        if (progress.job !== this.#number) return;
        this.#take(progress);
        if (progress.done) this.#end(progress.error ?? "");
        changed();
      }),
      table.transport.onStatus((status) => status !== "open" && this.running && this.#end("")),
    ];
  }

  /**
   * Takes the place of the job before it.
   * @param {() => Promise<{job: number}>} ask
   * @param {(progress: WC.Progress) => void} take
   */
  async start(ask, take) {
    const turn = ++this.#turn;
    this.#number = null;
    this.#take = take;
    this.running = true;
    this.error = "";
    this.#changed();
    try {
      const { job } = await ask();
      if (turn === this.#turn) this.#number = job;
      else this.#cancel(job);
    } catch (error) {
      if (turn === this.#turn) this.#end(/** @type {Error} */ (error).message);
    }
  }

  stop() {
    this.#turn++;
    if (this.#number !== null) this.#cancel(this.#number);
    this.#end("");
  }

  close() {
    this.stop();
    for (const stop of this.#stops) stop();
  }

  /** @param {number} job */
  #cancel(job) {
    // Without a link there is nothing to cancel: the server drops a lost connection's job.
    this.#table.call("forecast.cancel", { job }).catch(() => {});
  }

  /** @param {string} error */
  #end(error) {
    this.#number = null;
    this.running = false;
    this.error = error;
    this.#changed();
  }
}
