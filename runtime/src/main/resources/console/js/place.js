// Remembers where a list was left, so that Back returns there.

const KEPT = 20;
const places = new Map();

history.scrollRestoration = 'manual';

/**
 * The place of the current entry in the browser's history. A page keeps what it has loaded in `data`, which it finds
 * there again after Back, and calls `restore` once it has drawn that. `opened` is the link that led away.
 */
export function keptPlace(signal) {
  if (!history.state?.place) history.replaceState({ place: Math.random() }, '');
  const key = history.state.place;
  const { data, top = 0, opened } = places.get(key) ?? {};
  const place = {
    data,
    opened,
    restore() {
      [...document.querySelectorAll('main a')].find(each => each.getAttribute('href') === opened)?.focus({ preventScroll: true });
      scrollTo(0, top);
    },
  };
  signal.addEventListener('abort', () => {
    places.delete(key);
    places.set(key, { data: place.data, top: scrollY, opened: location.hash });
    if (places.size > KEPT) places.delete(places.keys().next().value);
  });
  return place;
}
