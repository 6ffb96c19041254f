// Runs before the app, in syntax that any browser reads, to tell one that is too old.
/* eslint-disable no-var */

var needed = ["WebAssembly", "Worker", "BigInt", "DecompressionStream", "HTMLDialogElement"];
var isSupported =
  needed.every(function (name) {
    return name in window;
  }) && CSS.supports("container-type", "size");
var message = document.getElementById("waiting");

if (isSupported) {
  document.documentElement.setAttribute("data-supported", "");
} else if (message) {
  message.textContent =
    "This browser is too old to run hanoi, or has WebAssembly switched off. " +
    "Try Chrome or Edge 111, Firefox 114, Safari 16.4, or anything newer.";
}
