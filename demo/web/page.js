// Tells Emscripten's script where to draw and print. `?autopilot` plays by itself; `rate` and `steps` set its speed.
const query = new URLSearchParams(location.search);

/** @param {string} line */
function showStatus(line) {
  /** @type {HTMLElement} */ (document.getElementById('status')).textContent = line;
}

var Module = {
  canvas: document.getElementById('canvas'),
  arguments: query.has('autopilot') ? [query.get('rate') ?? '60', query.get('steps') ?? '1'] : [],
  /** @param {string} line */
  print(line) {
    console.log(line);
    showStatus(line === 'Ready' ? '' : line);
  },
  /** @param {string} line */
  printErr(line) {
    console.error(line);
    showStatus(line);
  },
};

// SDL would swallow every key, and so the browser's own.
addEventListener('keydown', event => {
  if (event.ctrlKey || event.metaKey || event.altKey || /^(F[2-9]|F1[0-2]|Tab)$/.test(event.key)) {
    event.stopImmediatePropagation();
  }
}, true);
