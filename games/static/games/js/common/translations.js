// Defines gettext and its variants for all scripts. A page that is not in English loads a catalogue
// first. A message that the catalogue lacks stays in English.

// Catalogues join a context to its message with this character.
const AFTER_CONTEXT = "\x04";

/** @param {string} key @param {number} count */
function lookUp(key, count) {
  const { catalogue } = globalThis;
  const translation = catalogue?.messages[key];
  return Array.isArray(translation) ? translation[catalogue?.plural(count) ?? 0] : translation;
}

globalThis.gettext = (text) => lookUp(text, 1) || text;
globalThis.pgettext = (context, text) => lookUp(context + AFTER_CONTEXT + text, 1) || text;
globalThis.ngettext = (one, many, count) => lookUp(one, count) || (count === 1 ? one : many);
globalThis.npgettext = (context, one, many, count) =>
  lookUp(context + AFTER_CONTEXT + one, count) || (count === 1 ? one : many);
globalThis.interpolate = (text, values) =>
  text.replace(/%\((\w+)\)s/g, (_, name) => String(Reflect.get(values, name)));
