// Answers questions about the browser's code for the differential tests in
// tests/solver/test_browser_code.py. It reads {question, cases} as JSON, and prints the answers.

import { readFileSync } from "node:fs";

import { tipFor } from "../../games/static/games/js/coach.js";
import { verdictOn } from "../../games/static/games/js/exercise.js";

globalThis.gettext = globalThis.interpolate = (text) => text;

const { question, cases } = JSON.parse(readFileSync(0, "utf8"));
const ask = { tipFor, verdictOn }[question];
globalThis.process.stdout.write(JSON.stringify(cases.map((details) => ask(...details))));
