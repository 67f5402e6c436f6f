// Shows the slide that the address names as soon as its HTML is here, without waiting for reveal.js.
var place = location.hash.split("/")[1] ?? "";
var slide = /^\d*$/.test(place) ? `:nth-child(${Number(place) + 1})` : `#${CSS.escape(place)}`;
var scale = Math.min(innerWidth / 1280, innerHeight / 720);
document.head.appendChild(document.createElement("style")).textContent = `
  :where(.scripted) .reveal:not(.ready) { position: fixed; inset: 0; }
  :where(.scripted) .reveal:not(.ready) .slides { inset: 50% auto auto 50%; width: 1280px; height: 720px;
    transform: translate(-50%, -50%) scale(${scale}); }
  :where(.scripted) .reveal:not(.ready) .slides > section${slide} { display: block; }`;
