/** Runs in a page, before it loads, and gives it the in-page assistant. */
export function embedAssistant({ gateway, token, conversation }) {
  if (conversation) sessionStorage["plingside.assistant"] ??= JSON.stringify({ conversation });
  addEventListener("DOMContentLoaded", () => {
    const element = document.createElement("plingside-assistant");
    element.setAttribute("token", token);
    document.body.append(
      element,
      Object.assign(document.createElement("script"), { type: "module", src: `${gateway}/assistant.js` }),
    );
  });
}
