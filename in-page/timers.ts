// The build puts these in place of the page's own, which a runtime wraps to find out what an action waits for.
// The assistant's redraws must not count as that.
const { setTimeout: later, requestAnimationFrame: nextFrame } = globalThis;

export { later as setTimeout, nextFrame as requestAnimationFrame };
