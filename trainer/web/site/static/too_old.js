// Not a module, and in the oldest JavaScript, since the browsers that it speaks to can read nothing else of the site.

window.isTooOld = !(
  window.DecompressionStream &&
  CSS.supports("selector(:has(a))") &&
  CSS.supports("color", "color-mix(in srgb, red, red)")
);
if (window.isTooOld) {
  document.querySelector(".tabs").style.display = "none";
  document.querySelector("main").innerHTML =
    '<p class="note" role="alert">This browser is too old for the euchre trainer. An iPhone or iPad needs iOS 16.4 or ' +
    "later: look under Settings, General, Software Update. Anything else needs Safari 16.4, Chrome 111 or Firefox 121, " +
    "or later.</p>";
}
