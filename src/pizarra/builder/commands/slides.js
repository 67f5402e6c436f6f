// Runs in a lecture before pdf.py prints its slides.

/** @param {string} published the site's public address, if it has one */
async function prepareSlides(published) {
  for (const link of document.querySelectorAll("a")) {
    if (link.origin !== location.origin) continue;
    const isHere = new URL(".", link.href).href === new URL(".", location.href).href;
    const isSlide = isHere && /\/(index\.html)?$/.test(link.pathname) && link.hash;
    if (isSlide && !(published && link.search)) link.setAttribute("href", link.hash);
    else if (published) link.href = published + link.href.slice(link.origin.length + 1);
    else link.removeAttribute("href");
  }
  // The browser fetches only the fonts of what is laid out.
  dispatchEvent(new Event("beforeprint"));
  await Promise.allSettled([...document.images].map((picture) => picture.decode()));
  await document.fonts.ready;
}
Object.assign(window, { prepareSlides });
