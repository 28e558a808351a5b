// Plays a deal through `spider engine`, by following its hints. Run: node examples/engine.mjs
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const engine = spawn("spider", ["engine"], { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();
let id = 0;

async function call(method, params = {}) {
  engine.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params }) + "\n");
  const { result, error } = JSON.parse((await replies.next()).value);
  if (error) throw new Error(error.message);
  return result;
}

let state = await call("new_game", { variant: "spider-1suit", deal: "1" });
for (let hint; (hint = await call("hint")).moves.length; ) {
  for (const move of hint.moves) state = await call("play", { move });
}
console.log(`${state.status} with a score of ${state.score}`);
engine.stdin.end();
