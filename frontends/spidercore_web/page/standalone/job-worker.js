/** A worker that does the solver's jobs, one at a time. Its first message says that it is ready. */

import { startPython, writeSource } from "./python.js";

const started = startPython(() => {}).then(async ({ python, keepBytecode }) => {
  const workers = python.pyimport("spidercore_web.workers");
  workers.prepare();
  await keepBytecode();
  postMessage(null);
  return { python, workers };
});
started.catch(reportError);

addEventListener("message", async ({ data: { request, source } }) => {
  try {
    const { python, workers } = await started;
    if (source) writeSource(python, source);
    postMessage(workers.answer(request));
  } catch (error) {
    reportError(error);
  }
});
