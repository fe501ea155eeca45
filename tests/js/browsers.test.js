import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.document = { documentElement: { lang: "en", dataset: {} }, cookie: "" };
globalThis.gettext = (text) => text;
globalThis.matchMedia = () => ({});
globalThis.addEventListener = () => {};
const { call } = await import("../../games/static/games/js/common/api.js");
const { localTime } = await import("../../games/static/games/js/table/status.js");

test("a time is written in the browser's regional form, unless its tag is odd", () => {
  const timeFor = (tag) => {
    const value = { languages: [tag] };
    Object.defineProperty(globalThis, "navigator", { value, configurable: true });
    return localTime(new Date(2026, 0, 1, 15, 30).getTime());
  };
  assert.equal(timeFor("en-GB"), "15:30");
  for (const tag of ["en-US@posix", "en_US", "C"]) assert.match(timeFor(tag), /^3:30\sPM$/);
});

test("a sign-in proxy's refusal counts as signed out, and not as a lost connection", async () => {
  const redirect = { type: "opaqueredirect", status: 0, headers: new globalThis.Headers() };
  for (const response of [redirect, new globalThis.Response("<h1>Sign in</h1>", { status: 403 })]) {
    globalThis.fetch = async (_url, options) => {
      assert.equal(options.redirect, "manual");
      return response;
    };
    const { status, data } = await call("GET", "/api/v1/me/");
    assert.deepEqual([status, data.detail.includes("signed out")], [401, true]);
  }
  globalThis.fetch = async () => globalThis.Response.json({ code: "forbidden" }, { status: 403 });
  assert.deepEqual(await call("GET", "/api/v1/me/"), { status: 403, data: { code: "forbidden" } });
});
