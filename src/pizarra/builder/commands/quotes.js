// For pdf.py: each live number of a handout, and the links that a reader has followed on reaching it.
[...document.querySelectorAll("[data-live]")].map((quote) => {
  const MOVE = ".guides ol > li:has(a[data-preset])";
  const linksIn = (/** @type {Element | null} */ text) =>
    /** @type {HTMLAnchorElement[]} */ ([...(text?.querySelectorAll("a[data-preset]") ?? [])]);

  // The slide's moves up to this one, as the clicker makes them.
  const move = quote.closest(MOVE);
  const moves = [...(quote.closest("section")?.querySelectorAll(MOVE) ?? [])];
  const made = move ? moves.slice(0, moves.indexOf(move) + 1).map((li) => linksIn(li)[0]) : [];
  const justRead = linksIn(move ?? quote.closest("li, p, tr")).filter(
    (link) => link.compareDocumentPosition(quote) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  return [quote.getAttribute("data-live"), [...made, ...justRead].map(({ search }) => search)];
});
