// Numbers and elements. Text enters the page as text only, never as markup.

const byId = (id) => document.getElementById(id);
const number = (count) => count.toLocaleString("en-US");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const sentences = (...parts) => parts.filter(Boolean).join(" ");
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

// 1, 2 or 5 times a power of ten.
function roundBelow(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return ([5, 2].find((digit) => digit * power <= value) ?? 1) * power;
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const showBusy = (isBusy) => (byId("explorer").ariaBusy = isBusy);
const unmappedText = (withheld) => (withheld.length ? "not on the map" : "without a place");
const outOfViewNote = (text) => (text ? element("b", "beyond", ` Out of view: ${text}.`) : "");

function latitudeText(degrees) {
  return `${Math.abs(degrees)}°${degrees < 0 ? "S" : "N"}`;
}

function longitudeText(degrees) {
  return `${Math.abs(degrees)}°${degrees < 0 ? "W" : "E"}`;
}
