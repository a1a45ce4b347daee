/** Puts off what the next frame does not need until it has been painted. @param {() => void} task */
export const afterPaint = (task) => requestAnimationFrame(() => setTimeout(task));
