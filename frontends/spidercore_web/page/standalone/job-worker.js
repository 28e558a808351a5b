/** A worker that does the solver's jobs, one at a time. Its first message says that it is ready. */

import { startPython } from "./python.js";

const started = startPython(() => {}).then(async ({ python, keepBytecode }) => {
  const workers = python.pyimport("spidercore_web.workers");
  workers.prepare();
  await keepBytecode();
  postMessage(null);
  return workers;
});
started.catch(reportError);

addEventListener("message", async ({ data: request }) => {
  try {
    postMessage((await started).answer(request));
  } catch (error) {
    reportError(error);
  }
});
