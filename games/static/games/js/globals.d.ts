// Django's translation catalogue, loaded from /translations.js.
declare function gettext(text: string): string;
declare function ngettext(singular: string, plural: string, count: number): string;
declare function interpolate(text: string, values: object, named: true): string;
