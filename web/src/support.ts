// Runs before the app, in syntax that any browser reads, to tell one that is too old.
/* eslint-disable no-var */

var needed = ["WebAssembly", "Worker", "BigInt", "DecompressionStream", "HTMLDialogElement"];
var isSupported =
  needed.every(function (name) {
    return name in window;
  }) && CSS.supports("container-type", "size");
var message = document.getElementById("waiting");

// The user's own choice is in storage, which answers too late for the first paint.
var isDark = matchMedia("(prefers-color-scheme: dark)").matches;
document.documentElement.setAttribute("data-theme", isDark ? "dark" : "light");

if (isSupported) {
  document.documentElement.setAttribute("data-supported", "");
} else if (message) {
  message.textContent =
    "This browser is too old to run hanoi, or has WebAssembly switched off. " +
    "Try Chrome or Edge 111, Firefox 114, Safari 16.4, or anything newer.";
}
