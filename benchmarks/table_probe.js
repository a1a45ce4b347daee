// Runs in the page before its own scripts. For each input it notes when the handlers began and
// ended, and when the next frame began and had been styled, laid out and painted.
window.inputs = [];
for (const type of ["keydown", "pointerup"]) {
  let began = 0;
  const begin = () => {
    began = performance.now();
  };
  addEventListener(type, begin, { capture: true });
  addEventListener(type, ({ timeStamp }) => {
    const handlers = performance.now() - began;
    requestAnimationFrame(() => {
      const frameBegan = performance.now();
      const painted = () => {
        const now = performance.now();
        window.inputs.push({ total: now - timeStamp, work: handlers + now - frameBegan });
      };
      scheduler.postTask(painted, { priority: "user-blocking" });
    });
  });
}
