// The functions that translations.js defines, and the catalogue that they read.
declare var gettext: (text: string) => string;
declare var pgettext: (context: string, text: string) => string;
declare var ngettext: (one: string, many: string, count: number) => string;
declare var npgettext: (context: string, one: string, many: string, count: number) => string;
declare var interpolate: (text: string, values: object, named: true) => string;
declare var catalogue:
  { messages: Record<string, string | string[]>; plural: (count: number) => number } | undefined;

// What storage.js could not store, as JSON by key.
declare var valuesInMemory: Map<string, string> | undefined;
