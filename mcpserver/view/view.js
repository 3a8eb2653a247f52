"use strict";
// The bridge between the host and the HTML that the server renders. It knows
// nothing of cards or reports, only these attributes of a button:
//   data-step    calls show_view with this step, and shows what comes back
//   data-tool    does the same with another tool, data-arguments and the sitting
//   data-say     sends these words to the assistant
//   data-reveal  shows what is hidden
//   data-keys    the keys that press it

const [view, problem, cause, retry] = ["view", "problem", "cause", "retry"].map((id) => document.getElementById(id));
const root = document.documentElement;

// JSON-RPC with the host.

const replies = new Map();
let lastID = 0;

function post(message) {
  parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
}

function request(method, params) {
  return new Promise((resolve, reject) => {
    replies.set(++lastID, (reply) => (reply.error ? reject(new Error(reply.error.message)) : resolve(reply.result)));
    setTimeout(() => reject(new Error("No reply came.")), 60000);
    post({ id: lastID, method, params });
  });
}

addEventListener("message", ({ source, data }) => {
  if (source !== parent || data?.jsonrpc !== "2.0") return;
  if (!data.method) {
    replies.get(data.id)?.(data);
    replies.delete(data.id);
  } else if (data.method === "ui/notifications/tool-input") {
    open(data.params.arguments);
  } else if (data.method === "ui/notifications/host-context-changed") {
    follow(data.params);
  } else if (data.method === "ui/resource-teardown" || data.method === "ping") {
    post({ id: data.id, result: {} });
  } else if ("id" in data) {
    post({ id: data.id, error: { code: -32601, message: "Method not found" } });
  }
});

// Calls to the server. One runs at a time, so a double tap scores one card.

let host = {}; // its capabilities
let asked; // the model's arguments, as JSON
let next; // the arguments for the next step
let running; // the call that is awaited

function open(args) {
  if (JSON.stringify(args) === asked) return; // told again, perhaps in the middle of a sitting
  asked = JSON.stringify(args);
  call({ name: "show_view", arguments: { ...args, step: "open" } });
}

async function call(params) {
  running = params;
  problem.hidden = true;
  view.ariaBusy = "true";
  let result;
  try {
    result = await request("tools/call", params);
  } catch (error) {
    // A score may have been saved all the same, so only this call may follow.
    if (running === params) complain(`coach could not be reached. ${error.message}`, () => call(params));
    return;
  }
  if (running !== params) return;
  running = undefined;
  view.ariaBusy = "false";
  const frame = result._meta?.["coach/frame"];
  if (frame) {
    show(frame);
  } else if (result.isError) {
    complain(result.structuredContent?.summary ?? result.content?.[0]?.text, () => call(params));
  } else {
    complain("This app did not pass the page on. Ask your assistant instead.");
  }
}

function show(frame) {
  next = frame.next;
  view.classList.remove("revealed");
  view.innerHTML = frame.html;
  scrollTo(0, 0);
  keepKeys();
  if (frame.context && host.updateModelContext) {
    // Without it the model reads the state from the server, so a refusal is no problem.
    request("ui/update-model-context", { content: [{ type: "text", text: frame.context }] }).catch(() => {});
  }
}

function complain(message, again) {
  view.querySelector(".loading")?.remove();
  cause.textContent = message;
  retry.hidden = !again;
  retry.onclick = again;
  problem.hidden = false;
  if (document.hasFocus()) problem.scrollIntoView({ block: "nearest" });
}

// keepKeys moves the focus off a button that has gone. It never takes it from the chat.
function keepKeys() {
  if (document.hasFocus()) view.focus({ preventScroll: true });
}

// ask has the host do something, and else tells the person how to do it themselves.
async function ask(method, params, otherwise) {
  const result = await request(method, params).catch(() => ({ isError: true }));
  if (result?.isError && !running) complain(otherwise);
}

// Touch and keys.

view.addEventListener("click", (event) => {
  const target = event.target.closest("a, button");
  if (!target) return;
  event.preventDefault();
  const { step, tool, say, reveal } = target.dataset;
  if (target.getAttribute("href")?.match(/^https?:/i)) {
    ask("ui/open-link", { url: target.href }, `This app opens no links. The address is ${target.href}`);
  } else if (say) {
    ask("ui/message", { role: "user", content: [{ type: "text", text: say }] }, `Tell your assistant: ${say}`);
  } else if (running || event.detail > 1) {
    // The second half of a double click would land on whatever took the button's place.
  } else if (step) {
    call({ name: "show_view", arguments: { ...next, step } });
  } else if (tool) {
    call({ name: tool, arguments: { ...JSON.parse(target.dataset.arguments), sitting: next.sitting } });
  } else if (reveal !== undefined) {
    view.classList.add("revealed");
    keepKeys();
  }
});

addEventListener("keydown", (event) => {
  const key = event.key === " " ? "space" : event.key.toLowerCase();
  const pressesFocused = (key === "space" || key === "enter") && event.target.closest("a, button, summary");
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || pressesFocused) return;
  for (const button of view.querySelectorAll("[data-keys]")) {
    if (button.dataset.keys.split(" ").includes(key) && button.offsetParent) {
      event.preventDefault();
      button.click();
      return;
    }
  }
});

// The host's theme and size.

function follow({ theme, styles, safeAreaInsets } = {}) {
  if (theme) root.style.colorScheme = theme;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) root.style.setProperty(name, value);
  for (const [side, pixels] of Object.entries(safeAreaInsets ?? {})) root.style.setProperty(`padding-${side}`, `${pixels}px`);
}

function reportSize() {
  post({ method: "ui/notifications/size-changed", params: { height: Math.ceil(root.getBoundingClientRect().height) } });
}

request("ui/initialize", { protocolVersion: "2026-01-26", appInfo: { name: "coach", version: "1" }, appCapabilities: {} }).then(
  ({ hostCapabilities, hostContext }) => {
    host = hostCapabilities ?? {};
    follow(hostContext);
    post({ method: "ui/notifications/initialized" });
    new ResizeObserver(reportSize).observe(root);
    // Some hosts do not repeat the arguments when an old chat is opened.
    setTimeout(() => asked || open({ page: "progress" }), 2000);
  },
  (error) => complain(`The view could not start. ${error.message}`),
);
