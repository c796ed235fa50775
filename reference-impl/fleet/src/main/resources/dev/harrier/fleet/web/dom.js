// Helpers for drawing. Elements are kept between two draws, so that focus and clicks survive, and
// all that comes from the server is set as text.

export const $ = (id) => document.getElementById(id);

/** Shows an element with a text, or hides it if the text is empty. */
export function show(element, text) {
  element.hidden = !text;
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/** Makes `parent` hold one copy of a template for each item, in order. */
export function sync(parent, template, items, keyOf, fill) {
  const spare = new Map([...parent.children].map((child) => [child.dataset.key, child]));
  const elements = items.map((item) => {
    const key = JSON.stringify(keyOf(item));
    const element = spare.get(key) ?? $(template).content.firstElementChild.cloneNode(true);
    spare.delete(key);
    element.dataset.key = key;
    fill(element, item);
    return element;
  });
  for (const child of [...parent.children].filter((each) => !elements.includes(each))) {
    child.remove();
  }
  elements.forEach((element, index) => {
    if (parent.children[index] !== element) {
      parent.insertBefore(element, parent.children[index] ?? null);
    }
  });
}

export function write(element, texts) {
  for (const [name, text] of Object.entries(texts)) {
    const place = element.querySelector(`[data-text="${name}"]`);
    if (place.textContent !== text) {
      place.textContent = text;
    }
  }
}
