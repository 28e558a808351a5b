/** The types of `<spider-table>`. `docs/frontends.md` describes every field of a view, and every command. */

export interface Pile {
  place: string;
  kind: string;
  label: string;
  /** From the covered end. A card that is face down is `<??>`. */
  cards: string[];
  liftable: number;
}

export interface View {
  title: string;
  subtitle: string;
  status: "playing" | "won" | "stuck";
  counts_as: "earned" | "assisted" | "partial" | "nothing";
  moves: number;
  score: number | null;
  columns: Pile[];
  piles: Pile[];
  stock: number;
  runs: string[][];
  legal_moves: string[];
  message: string;
  counters: { name: string; label: string; value: string }[];
  events: { kind: string; cards: string[]; source: string | null; target: string | null; text: string }[];
  [field: string]: unknown;
}

export class SpiderTable extends HTMLElement {
  /** All that is on show, or `null` before `spider-ready`. */
  readonly view: View | null;
  /** Obey a command of the table, once it is ready. A refusal rejects the promise, with its reason. */
  do(command: string, details?: Record<string, unknown>): Promise<View>;
}

declare global {
  interface HTMLElementTagNameMap {
    "spider-table": SpiderTable;
  }
  interface GlobalEventHandlersEventMap {
    "spider-ready": CustomEvent<View>;
    "spider-move": CustomEvent<View>;
    "spider-end": CustomEvent<View>;
  }
}
