/** The workers that do a table's jobs. A job can be stopped only by ending its worker, and a new one takes seconds. */

/** @typedef {{number: number, request: string}} Job */
/** @typedef {{worker: Worker, ready: boolean, job: Job | null}} Hand */

// One worker is kept free for a hint while another searches unasked. A review may need a third.
const USUAL_WORKERS = 2;
const MOST_WORKERS = 3;
// A job that nobody wants any more gets this long to end by itself.
const GRACE_MILLISECONDS = 2000;

export class Jobs {
  /** @type {Hand[]} */
  #hands = [];
  /** @type {Job[]} */
  #queue = [];
  #startWorker;
  #deliver;

  /**
   * @param {(name: string) => Worker} startWorker
   * @param {(number: number, reply: string) => void} deliver An empty reply means that the worker died.
   */
  constructor(startWorker, deliver) {
    this.#startWorker = startWorker;
    this.#deliver = deliver;
  }

  /** @param {Job} job */
  start(job) {
    this.#queue.push(job);
    this.#share();
  }

  /** @param {number} number */
  cancel(number) {
    this.#queue = this.#queue.filter((job) => job.number !== number);
    setTimeout(() => {
      const hand = this.#hands.find((each) => each.job?.number === number);
      if (hand) this.#dismiss(hand);
      if (hand) this.#share();
    }, GRACE_MILLISECONDS);
  }

  stop() {
    this.#queue = [];
    for (const hand of this.#hands) this.#dismiss(hand);
  }

  #share() {
    for (const hand of this.#hands.filter((each) => each.ready && !each.job)) {
      hand.job = this.#queue.shift() ?? null;
      if (hand.job) hand.worker.postMessage(hand.job.request);
    }
    // Workers start one at a time, since each takes all of a core to do so.
    const allBusy = this.#hands.every((hand) => hand.job);
    const wanted = this.#queue.length ? MOST_WORKERS : this.#hands.length && USUAL_WORKERS;
    if (allBusy && this.#hands.length < wanted) this.#hire();
  }

  #hire() {
    /** @type {Hand} */
    const hand = {
      worker: this.#startWorker("job-worker.js"),
      ready: false,
      job: null,
    };
    this.#hands.push(hand);
    hand.worker.onmessage = ({ data }) => {
      if (hand.job) this.#deliver(hand.job.number, data);
      Object.assign(hand, { ready: true, job: null });
      this.#share();
    };
    hand.worker.onerror = () => {
      this.#dismiss(hand);
      for (const job of hand.job ? [hand.job] : this.#queue.splice(0)) this.#deliver(job.number, "");
      if (this.#queue.length) this.#share();
    };
  }

  /** @param {Hand} hand */
  #dismiss(hand) {
    hand.worker.terminate();
    this.#hands = this.#hands.filter((each) => each !== hand);
  }
}
