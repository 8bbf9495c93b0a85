// Text from a scene only ever goes into textContent.

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Leaves alone a text that is unchanged, so that it can be selected. @param {string} id @param {string} text */
export function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** @param {string} tag @param {string} text @param {Record<string, string>} [variables] for the style sheet */
export function make(tag, text, variables = {}) {
  const node = document.createElement(tag);
  node.textContent = text;
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, value);
  return node;
}
