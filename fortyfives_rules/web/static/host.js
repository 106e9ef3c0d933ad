// Where a page is, and how it goes to another. The phone app has its own, since its pages are in a
// frame and their addresses are on no server.

export const host = window.phoneApp ?? {
  history,
  get address() {
    return new URL(location.href);
  },
  setAddress: (address) => history.replaceState(null, "", address),
  go: (address, { replace } = {}) => location[replace ? "replace" : "assign"](address),
  storagePrefix: "",
  noAnswer: "The host’s computer is not answering. Nothing is lost: try again in a moment.",
};
