// Becomes the page that Python drew, and sends that page's requests to Python.
// It is no module, since it must write the page while this one is still being read.

{
  const { html, host, ask, open, linkTo, showTitle } = frameElement.page;
  window.phoneApp = host;

  window.fetch = async (address, { signal, ...options } = {}) => {
    const answer = await ask(await requestFor(address, options), signal);
    const headers = [...answer.headers, ["fortyfives", "app"]];
    if (answer.redirect) {
      const followed = { redirected: { value: true }, url: { value: answer.redirect } };
      return Object.defineProperties(new Response(null, { headers }), followed);
    }
    const body = answer.body.length ? answer.body : null;
    return new Response(body, { status: answer.status, headers });
  };

  const requestFor = async (address, options) => {
    const request = new Request(location, options);
    const [method, headers] = [request.method, Object.fromEntries(request.headers)];
    return { method, address, headers, body: await request.arrayBuffer() };
  };

  const linkAt = ({ target }) => target.closest?.('a[href^="/"], a[data-address]');

  // So that a link can be opened in another tab.
  addEventListener("pointerdown", (event) => {
    const link = linkAt(event);
    if (!link?.matches('[href^="/"]')) return;
    link.dataset.address = link.getAttribute("href");
    link.href = linkTo(link.dataset.address);
  });

  // These are on the window, so the page's own listeners have had their turn.
  addEventListener("click", (event) => {
    const link = linkAt(event);
    if (!link || event.defaultPrevented) return;
    event.preventDefault();
    host.go(link.dataset.address ?? link.getAttribute("href"));
  });

  addEventListener("submit", async (event) => {
    const { target: form } = event;
    if (event.defaultPrevented || form.getAttribute("method") === "dialog") return;
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form));
    open(await requestFor(form.getAttribute("action"), { method: "POST", body }));
  });

  new MutationObserver(showTitle).observe(document.head, { subtree: true, childList: true });
  document.write(html.replace(/(<(?:link|script) [^>]*=")\/static\//g, "$1static/"));
}
